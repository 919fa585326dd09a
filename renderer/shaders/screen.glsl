// What the passes that make a picture read, one thread a pixel. Include after frame.glsl.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = kScreenGroupSide, local_size_y = kScreenGroupSide) in;

layout(binding = 1) uniform texture2D depthImage;
layout(binding = 2) uniform texture2D triangleNormalImage;
layout(binding = 3) uniform texture2D maskImage;

bool inViewport(ivec2 pixel) { return all(lessThan(uvec2(pixel), uvec2(frame.viewportSize))); }

vec4 fetch(texture2D image, ivec2 pixel) { return texelFetch(image, frame.viewportOrigin + pixel, 0); }

vec3 triangleNormalAt(ivec2 pixel) { return normalize(fetch(triangleNormalImage, pixel).xyz * 2.0 - 1.0); }

// A line, dotted where the scene hides it.
#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform texture2D reversedDepth;
layout(location = 0) in vec2 depthAndPixels;
layout(location = 1) in vec3 tint;
layout(location = 0) out vec4 color;

void main() {
    const bool hidden = depthAndPixels.x < texelFetch(reversedDepth, ivec2(gl_FragCoord.xy), 0).r;
    if (hidden && mod(depthAndPixels.y, 8.0) > 2.5) discard;
    color = vec4(tint, 1);
}

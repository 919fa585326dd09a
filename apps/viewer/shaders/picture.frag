// Copies a picture, or a mask as grey, pixel for pixel.
#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(constant_id = 0) const bool kIsMask = false;
layout(binding = 0) uniform texture2D picture;
layout(location = 0) in vec2 share;
layout(location = 0) out vec4 color;

void main() {
    const vec3 texel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    color = vec4(kIsMask ? texel.rrr : texel, 1);
}

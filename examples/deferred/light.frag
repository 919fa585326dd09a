#version 450
// Lights the G-buffer. The shadows are one more image of it.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require

#include "../common/light.glsl"

layout(push_constant) uniform SunBlock { vec3 towardSun; };
layout(binding = 0) uniform texture2D albedos;
layout(binding = 1) uniform texture2D normals;
layout(binding = 2) uniform texture2D mask;

layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(albedos, pixel, 0);
    if (albedo.a == 0.0) discard;
    vec3 normal = 2.0 * texelFetch(normals, pixel, 0).xyz - 1.0;
    color = shade(albedo.rgb, normal, normalize(towardSun), texelFetch(mask, pixel, 0).r);
}

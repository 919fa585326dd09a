// The maxima that pieces.glsl found, part of the way to being one texel a layer.
#ifndef GATHER_MAXIMA_GLSL
#define GATHER_MAXIMA_GLSL

#include "common/keys.glsl"
#include "gather/square.glsl"

layout(binding = 1) uniform texture2DArray source;

vec4 maximaOf(uvec2 square, uint layer) {
    vec4 maxima = vec4(-kHuge);
    FOR_TEXELS(texel, square) maxima = max(maxima, texelFetch(source, ivec3(texel, layer), 0));
    return maxima;
}

// Of the whole of a source that is one square. Where there was no value, the key is zero.
uvec4 keysOfLayer(uint layer) {
    vec4 maxima = maximaOf(uvec2(0u), layer);
    uvec4 keys = uvec4(keyOf(maxima.x), keyOf(maxima.y), keyOf(maxima.z), keyOf(maxima.w));
    return keys * uvec4(greaterThan(maxima, vec4(-kHuge)));
}

#endif

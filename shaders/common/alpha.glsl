// The alpha test, the same for both rasterisers. A "coat" is a point's texture coordinates and vertex alpha.
#ifndef ALPHA_GLSL
#define ALPHA_GLSL

#include "common/page.glsl"

const uint kWrapClamp = 1u;
const uint kWrapMirror = 2u;

AlphaTest loadAlphaTest(uint offset) {
    return AlphaTest(loadVec2(offset), loadVec2(offset + 2u), loadVec2(offset + 4u), loadUvec2(offset + 6u),
                     loadUvec2(offset + 8u), uintBitsToFloat(words[offset + 10u]), words[offset + 11u],
                     words[offset + 12u], words[offset + 13u], uvec2(0u));
}

vec3 coatOfVertex(AlphaTest test, uint vertex) {
    vec2 uv = test.uvs != kAbsent ? loadVec2(test.uvs + 2u * vertex) : vec2(0.0);
    float alpha = test.alphas != kAbsent ? uintBitsToFloat(words[test.alphas + vertex]) : 1.0;
    return vec3(test.uvAxisU * uv.x + test.uvAxisV * uv.y + test.uvOffset, alpha);
}

uvec2 wrappedTexel(AlphaTest test, vec2 texel) {
    vec2 size = vec2(test.size);
    vec2 inPair = texel - 2.0 * size * floor((texel + 0.5) / (2.0 * size));
    vec2 second = mix(inPair - size, 2.0 * size - 1.0 - inPair, equal(test.wrap, uvec2(kWrapMirror)));
    vec2 wrapped = mix(mix(inPair, second, greaterThanEqual(inPair, size)), texel, equal(test.wrap, uvec2(kWrapClamp)));
    return min(uvec2(max(wrapped, 0.0)), test.size - 1u);
}

float alphaOfTexel(AlphaTest test, uint x, uint y) {
    uint index = y * test.size.x + x;
    return float(words[test.texels + index / 4u] >> (index % 4u * 8u) & 255u);
}

bool passesAlphaTest(AlphaTest test, vec3 coat) {
    float alpha = 255.0;
    if (test.texels != kAbsent) {
        vec2 place = coat.xy * vec2(test.size) - 0.5;
        vec2 shares = fract(place);
        uvec2 low = uvec2(max(place, 0.0));
        uvec2 high = low + 1u;
        if (!(all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place + 1.0, vec2(test.size))))) {
            low = wrappedTexel(test, floor(place));
            high = wrappedTexel(test, floor(place) + 1.0);
        }
        vec2 top = vec2(alphaOfTexel(test, low.x, low.y), alphaOfTexel(test, high.x, low.y));
        vec2 column =
            top + shares.y * (vec2(alphaOfTexel(test, low.x, high.y), alphaOfTexel(test, high.x, high.y)) - top);
        alpha = column.x + shares.x * (column.y - column.x);
    }
    // Interpolation can leave a vertex alpha of one just short of it.
    return alpha * coat.z >= 254.999 * test.cutoff;
}

#endif

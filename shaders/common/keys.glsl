// Floats as integers of the same order, for atomic maxima. No float has the key zero, so zero is "nothing yet".
#ifndef KEYS_GLSL
#define KEYS_GLSL

const float kHuge = 3.0e38;

uint keyOf(float value) {
    uint bits = floatBitsToUint(value);
    return bits ^ ((bits >> 31) == 0u ? 0x80000000u : 0xFFFFFFFFu);
}

float valueOf(uint key) {
    return key == 0u ? -kHuge : uintBitsToFloat(key ^ ((key >> 31) == 0u ? 0xFFFFFFFFu : 0x80000000u));
}

// Tested on the bits, since compilers may assume that no float is NaN.
bool isFinite(vec3 values) { return all(lessThan(floatBitsToUint(values) & 0x7FFFFFFFu, uvec3(0x7E000000u))); }

// A rectangle is (low X, low Y, high X, high Y), and empty when low is above high.
const vec4 kEmptyRect = vec4(kHuge, kHuge, -kHuge, -kHuge);

bool isEmpty(vec4 rect) { return rect.x > rect.z; }
vec4 unionOf(vec4 a, vec4 b) { return vec4(min(a.xy, b.xy), max(a.zw, b.zw)); }
uvec4 keysOfRect(vec4 rect) { return uvec4(keyOf(-rect.x), keyOf(-rect.y), keyOf(rect.z), keyOf(rect.w)); }
vec4 rectOfKeys(uvec4 keys) { return vec4(-valueOf(keys.x), -valueOf(keys.y), valueOf(keys.z), valueOf(keys.w)); }

#endif

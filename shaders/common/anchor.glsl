// World positions as the sum of a high and a low float.
#ifndef ANCHOR_GLSL
#define ANCHOR_GLSL

// The high parts of nearby positions cancel exactly, so the order of the sums matters.
vec3 difference(vec3 high, vec3 low, vec3 originHigh, vec3 originLow) {
    precise vec3 result = (high - originHigh) + (low - originLow);
    return result;
}

#endif

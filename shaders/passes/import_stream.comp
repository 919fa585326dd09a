#version 450
// Copies positions, indices, texture coordinates or alphas from a buffer of the host's into a page.
#extension GL_GOOGLE_include_directive : require

#define PAGE_BINDING 2
#define PAGE_WRITABLE
#include "common/import.glsl"
#include "common/page.glsl"

void main() {
    uint element = elementIndex();
    for (uint i = 0u; element < stream.count && i < stream.components; ++i) {
        words[stream.destination + element * stream.components + i] = readComponent(element, i);
    }
}

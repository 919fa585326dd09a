// Reads a stream from a buffer of the host's, at binding 1, as binding 0 describes it.
#ifndef IMPORT_GLSL
#define IMPORT_GLSL

#include "common/casters.glsl"

layout(local_size_x = 64) in;

layout(binding = 0, std140) uniform ImportBlock { Import stream; };
layout(binding = 1, std430) readonly buffer SourceBlock { uint source[]; };

// sunfit_format.
const uint kFloat32 = 1u;
const uint kUint32 = 2u;
const uint kUint16 = 3u;
const uint kFloat16 = 4u;
const uint kSnorm16 = 5u;

uint elementIndex() { return linearGroup() * kTaskSize + gl_LocalInvocationIndex; }

// The bits of a float, or an index that stays within its mesh.
uint readComponent(uint element, uint component) {
    uint offsetBytes =
        stream.offsetBytes + element * stream.strideBytes + component * (stream.format <= kUint32 ? 4u : 2u);
    uint bits = source[offsetBytes / 4u] >> (offsetBytes % 4u * 8u);
    switch (stream.format) {
        case kFloat32:
            return bits;
        case kUint32:
            return min(bits, stream.greatestIndex);
        case kUint16:
            return min(bits & 0xFFFFu, stream.greatestIndex);
        case kFloat16:
            return floatBitsToUint(unpackHalf2x16(bits).x);
        case kSnorm16:
            return floatBitsToUint(unpackSnorm2x16(bits).x);
        default:
            return floatBitsToUint(unpackUnorm2x16(bits).x);
    }
}

#endif

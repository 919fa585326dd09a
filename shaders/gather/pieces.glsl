// The main() of a kernel that takes maxima over some receivers' pieces, a layer of four for each of kLayers. It follows
// the kernel's measure(), which raises them. With COVERS the receivers are the volumes that the host wants covered.
#pragma sunfit all_layers

#include "gather/layout.glsl"

layout(binding = 2, rgba32f) uniform writeonly image2DArray maximaImage;
#ifdef COVERS
layout(binding = 3, std430) readonly buffer CoverBlock { Cover covers[]; };
#else
layout(binding = 3) uniform texture2D blockImage;
layout(binding = 4) uniform texture2D depthImage;
#endif

void main() {
    [[unroll]] for (uint layer = 0u; layer <= kSunfitMaxCascades; ++layer) maxima[layer] = vec4(-kHuge);
#ifdef COVERS
    uint index = gl_GlobalInvocationID.y * kGatheredCovers + gl_GlobalInvocationID.x;
    if (index < frame.coverCount) measure(pieceOfCover(covers[index]));
#else
    for (uint i = 0u; i < kGatheredBlocks * kGatheredBlocks; ++i) {
        uvec2 index = gl_GlobalInvocationID.xy * kGatheredBlocks + uvec2(i % kGatheredBlocks, i / kGatheredBlocks);
        vec4 block = texelFetch(blockImage, ivec2(index), 0);
        for (uint pieces = piecesOf(block); pieces != 0u;) measure(takePiece(depthImage, index, block, pieces));
    }
#endif
    [[unroll]] for (uint layer = 0u; layer <= kSunfitMaxCascades; ++layer) {
        if (layer < kLayers) imageStore(maximaImage, ivec3(gl_GlobalInvocationID.xy, layer), maxima[layer]);
    }
}

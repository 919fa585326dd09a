#version 450
// Finds the tiles that lookups will read, and in each the lowest receiver: nothing below that can shade anything.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define SUNFIT_READ_FIT_FIRST
#define FRAME_BINDING 1
#include "common/pieces.glsl"
#include "common/tile_states.glsl"
#include "sunfit/bindings.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint kCascades = 4u;

layout(binding = 2) uniform texture2D blockImage;
layout(binding = 3) uniform texture2D depthImage;
layout(binding = 4, std430) buffer TileStateBlock { TileStates states; };

void markPiece(Piece piece) {
    float reach = sunfitReach(frame.lookup);
    uint next = 0u;
    // As in the lookup, the finest cascade is chosen first and worked on after.
    do {
        uint chosen = kCascades;
        vec4 rect = kEmptyRect;
        float depth = 0.0;
        [[unroll]] for (uint index = 0u; index < kCascades; ++index) {
            SunfitCascade cascade = sunfit.cascades[index];
            vec3 radius = piece.radiusMeters * vec3(1.0 / cascade.metersPerTexel, cascade.depthPerMeter);
            vec3 from = sunfitProject(cascade, piece.from);
            vec3 to = sunfitProject(cascade, piece.to);
            vec3 low = min(from, to) - radius;
            vec2 high = max(from, to).xy + radius.xy;
            bool read =
                all(greaterThan(high, vec2(reach))) && all(lessThan(low.xy, vec2(frame.lookup.resolution - reach)));
            if (all(bvec4(read, index >= next, index < sunfit.cascadeCount, chosen == kCascades))) {
                chosen = index;
                rect = vec4(low.xy, high);
                depth = low.z;
            }
        }
        // Every mark later spreads to the tiles around it, so most pieces make only one.
        vec2 middle = clamp(0.5 * rect.xy + 0.5 * rect.zw, 0.0, frame.lookup.resolution - 1.0);
        float inset = float(1u << frame.lookup.tileShift) - reach;
        ivec4 tiles = sunfitTilesUnder(frame.lookup, min(rect.xy + inset, middle), max(rect.zw - inset, middle));
        if (chosen == kCascades) break;
        for (ivec2 tile = tiles.xy; tile.y <= tiles.w;
             tile = tile.x < tiles.z ? tile + ivec2(1, 0) : ivec2(tiles.x, tile.y + 1)) {
            atomicMax(states.needed[frame.marks + stateIndex(chosen, uvec2(tile))], keyOf(-depth));
        }
        bool whole = min(sunfitCascadeWeight(frame.lookup, rect.xy), sunfitCascadeWeight(frame.lookup, rect.zw)) == 1.0;
        next = whole ? kCascades : chosen + 1u;
    } while (next < kCascades);
}

void main() {
    vec4 block = texelFetch(blockImage, ivec2(gl_GlobalInvocationID.xy), 0);
    for (uint pieces = piecesOf(block); pieces != 0u;)
        markPiece(takePiece(depthImage, gl_GlobalInvocationID.xy, block, pieces));
}

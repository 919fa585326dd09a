#version 450
// Occlusion from the sun's side, at the resolution of tiles. One group takes one very large triangle. It raises the
// floor of each tile that the triangle covers whole, since nothing beneath can change the map there. Run again with
// kDropHidden, it empties the triangles that are then beneath the floor everywhere, for the hardware, which cannot read
// floors.
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_READ_FIT_FIRST
#include "common/casters.glsl"
#include "common/scan.glsl"
#include "common/uniformly.glsl"
#include "sunfit/bindings.glsl"
#include "sunfit/tiles.glsl"

layout(local_size_x_id = 1, local_size_y_id = 2) in;
layout(constant_id = 0) const bool kDropHidden = false;

// Floors are not negative, so their bits order as they do.
layout(binding = 1, std430) buffer FloorBlock { uint floorBits[]; };
layout(binding = 2, std430) readonly buffer ListsBlock { Lists lists; };
layout(binding = 3, std430) buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 4, std430) readonly buffer OccluderBlock { uint occluders[]; };

shared uint anyVisible;

// The texels that the triangle covers in all of the rows, with one to spare each way: the hardware rounds in its own
// way.
ivec2 spanOfAll(Scan scan, ivec2 rows, int resolution) {
    rows = clamp(rows + ivec2(-1, 1), 0, resolution - 1);
    ivec2 top = spanOf(scan, rows.x);
    ivec2 bottom = spanOf(scan, rows.y);
    ivec2 span = ivec2(max(top.x, bottom.x), min(top.y, bottom.y));
    bool within = rows.x >= scan.texels.y && rows.y < scan.texels.w;
    return within ? span + ivec2(span.x > 0, -int(span.y < resolution)) : ivec2(0);
}

// The texels that it may cover in any of them.
ivec2 spanOfAny(Scan scan, ivec2 rows) {
    vec2 reach = reachBetween(scan, vec2(rows) + vec2(-1.0, 2.0));
    return ivec2(clamp(reach + vec2(-1.0, 2.0), 0.0, sunfit.lookup.resolution));
}

void main() {
    if (uniformly(linearGroup() >= min(lists.occluderGroups.count, occluders.length()))) return;
    uint index = occluders[linearGroup()];
    LargeTriangle triangle = largeTriangles[index];
    uint cascade = triangle.cascadeAndJob % kSunfitMaxCascades;
    if (kDropHidden) {
        anyVisible = 0u;
        barrier();
    }

    int resolution = int(sunfit.lookup.resolution);
    int shift = int(sunfit.lookup.tileShift);
    int size = 1 << shift;
    Scan scan = scanOf(triangle.a, triangle.b, triangle.c,
                       texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution));
    vec2 depthPerTexel = depthPerTexelOf(scan);
    float spread = (abs(depthPerTexel.x) + abs(depthPerTexel.y)) * (0.5 * float(size) + 1.0) +
                   1e-5 * (abs(triangle.a.z) + abs(triangle.b.z) + abs(triangle.c.z));

    bool visible = false;
    int endRow = min(scan.texels.w + 1, resolution);
    for (int y = (max(scan.texels.y - 1, 0) >> shift) + int(gl_LocalInvocationID.y); y << shift < endRow;
         y += int(gl_WorkGroupSize.y)) {
        ivec2 rows = ivec2(y << shift, (y << shift) + size - 1);
        ivec2 span = kDropHidden ? spanOfAny(scan, rows) : spanOfAll(scan, rows, resolution);
        ivec2 tiles =
            span + (kDropHidden ? ivec2(0, size - 1) : ivec2(size - 1, span.y == resolution ? size - 1 : 0)) >> shift;
        for (int x = tiles.x + int(gl_LocalInvocationID.x); x < tiles.y && !visible; x += int(gl_WorkGroupSize.x)) {
            float depth = triangle.a.z + dot((vec2(x, y) + 0.5) * float(size) - triangle.a.xy, depthPerTexel);
            uint tile = sunfitTileIndex(cascade, 0u, uvec2(x, y));
            if (kDropHidden) {
                visible = depth + spread > uintBitsToFloat(floorBits[tile]);
            } else if (depth > spread) {
                atomicMax(floorBits[tile], floatBitsToUint(depth - spread));
            }
        }
    }

    if (!kDropHidden) return;
    if (visible) anyVisible = 1u;
    barrier();
    if (gl_LocalInvocationIndex == 0u && anyVisible == 0u) largeTriangles[index].b = triangle.a;
}

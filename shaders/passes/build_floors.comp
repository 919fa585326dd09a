#version 450
// Decides, for each tile, whether it is kept, added to, or cleared and drawn again, and builds the pyramid of floors
// that culling reads. A kept tile has an infinite floor, so nothing is drawn for its sake.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 1
#include "common/casters.glsl"
#include "common/clears.glsl"
#include "common/floor_pyramid.glsl"
#include "common/frame.glsl"
#include "common/tile_states.glsl"
#include "sunfit/bindings.glsl"

layout(binding = 2, std430) buffer TileStateBlock { TileStates states; };
layout(binding = 4, std430) buffer ListsBlock { Lists lists; };
layout(binding = 5, std430) buffer ClearBlock { Clears clears; };

#include "common/penumbra_tiles.glsl"

layout(constant_id = 0) const bool kPenumbras = false;

shared uint clearBits[2];
shared uint drawnCount;
shared uint firstClear;

// Returns the floor to draw down to.
float updateTile(uint cascade, uvec2 tile, out bool clear) {
    uint index = stateIndex(cascade, tile);
    bool onMap = all(lessThan(vec2(tile << frame.lookup.tileShift), vec2(frame.lookup.resolution)));
    bool changed = (sunfit.changedCascades >> cascade & 1u) != 0u;
    bool frozen = (frame.frozenCascades >> cascade & 1u) != 0u && !changed;
    bool stale = !frozen && (frame.redrawAll != 0u || changed || states.touched[index] != 0u);
    float drawnFloor = -valueOf(states.drawn[index]);
    // The hardware also writes tiles that nobody asked for.
    clear = onMap && stale && (drawnFloor < kHuge || (frame.lookup.maps & kSunfitDepthMap) != 0u);
    if (stale) drawnFloor = kHuge;

    float needed = onMap ? neededFloor(cascade, tile, kPenumbras) : kHuge;
    if ((frame.flags & kCulling) == 0u && onMap && cascade < sunfit.cascadeCount) needed = 0.0;
    float floorDepth = kHuge;
    if (needed < drawnFloor && !frozen) {
        // A little deeper, so that a jittering camera does not ask again.
        SunfitCascade rows = sunfit.cascades[cascade];
        floorDepth =
            max(needed - ((frame.flags & kCaching) != 0u ? 4.0 * rows.rampMeters * rows.depthPerMeter : 0.0), 0.0);
    }
    states.needed[kTileStates - frame.marks + index] = 0u;
    states.touched[index] = 0u;
    states.drawn[index] = keyOf(-min(drawnFloor, floorDepth));
    return floorDepth;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint cascade = gl_WorkGroupID.z;
    uvec2 tile = gl_GlobalInvocationID.xy;
    if (thread == 0u) {
        clearBits[0] = 0u;
        clearBits[1] = 0u;
        drawnCount = 0u;
    }
    if (tile == uvec2(0u)) states.extents[1u - frame.marks / kTileStates][cascade] = uvec4(0u);
    barrier();

    bool clear;
    float floorDepth = updateTile(cascade, tile, clear);
    if (clear) atomicOr(clearBits[thread / 32u], 1u << thread % 32u);
    if (floorDepth < kHuge) atomicAdd(drawnCount, 1u);
    storeFloors(cascade, tile, floorDepth);

    uvec2 cleared = uvec2(clearBits[0], clearBits[1]);
    if (thread % 32u == 0u) clears.tileBits[bitOfTile(cascade, tile) / 32u] = cleared[thread / 32u];
    uint clearCount = uint(bitCount(cleared.x) + bitCount(cleared.y));
    uint place =
        uint(bitCount(cleared[thread / 32u] & ((1u << thread % 32u) - 1u)) + (thread < 32u ? 0 : bitCount(cleared.x)));
    bool wholePatch = clearCount == 64u;
    if (thread == 0u && drawnCount > 0u) atomicAdd(lists.tilesDrawn, drawnCount);
    if (thread == 0u && clearCount + drawnCount > 0u) {
        uint bins = (uint(frame.lookup.resolution) - 1u >> kBinShift) + 1u;
        atomicMax(clears.binGroups.x, bins);
        atomicMax(clears.binGroups.y, bins);
        atomicMax(clears.binGroups.z, cascade + 1u);
    }
    if (thread == 0u && clearCount > 0u) {
        uint entries = wholePatch ? 1u : clearCount;
        firstClear = atomicAdd(clears.draw.instanceCount, entries);
        COVER_GROUPS(clears.groups, firstClear, firstClear + entries);
    }
    barrier();
    if (wholePatch ? thread == 0u : clear) {
        clears.entries[firstClear + (wholePatch ? 0u : place)] =
            packClear(cascade, tile, wholePatch ? kPatchLevel : 0u);
    }
}

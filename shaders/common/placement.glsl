// An instance in one cascade. The grids are at GRIDS_BINDING.
#ifndef PLACEMENT_GLSL
#define PLACEMENT_GLSL

#include "common/anchor.glsl"
#include "common/casters.glsl"
#include "common/placed_vertex.glsl"
#include "common/view_layout.glsl"
#include "sunfit/rows.glsl"

layout(binding = GRIDS_BINDING, std140) uniform GridsBlock { History history; };

Placement placementOf(Instance instance, uint cascade) {
    SunfitCascade rows = history.grids[cascade].fromAnchor;
    mat3 placeFromWorld = transpose(mat3(rows.texelX.xyz, rows.texelY.xyz, rows.depth.xyz));
    mat3 worldFromMesh = transpose(mat3(instance.rows[0].xyz, instance.rows[1].xyz, instance.rows[2].xyz));
    vec3 translation =
        difference(vec3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w), instance.translationLow,
                   history.grids[cascade].anchorHigh.xyz, history.grids[cascade].anchorLow.xyz);

    Placement placement;
    for (uint axis = 0u; axis < 3u; ++axis)
        placement.axes[axis] = product(placeFromWorld, worldFromMesh[axis], vec3(0.0));
    float sink = kSunfitSinkPerMeter * rows.depthPerMeter;
    vec3 scales = max(max(abs(worldFromMesh[0]), abs(worldFromMesh[1])), abs(worldFromMesh[2]));
    placement.sinkPerUnit = sink * max(max(scales.x, scales.y), scales.z);
    vec3 offset = vec3(rows.texelX.w, rows.texelY.w, rows.depth.w - dot(abs(translation), vec3(sink)));
    placement.origin = product(placeFromWorld, translation, offset);
    return placement;
}

// The low and high corner around a placed box, widened by what rounding can add.
mat2x3 placeBox(Placement placement, vec3 center, vec3 halfSize) {
    vec3 middle = product(placement.axes, center, placement.origin);
    vec3 reach = reachOfBox(placement, center, halfSize) + vec3(0.1, 0.1, 0.0);
    return mat2x3(middle - reach, middle + reach);
}

#endif

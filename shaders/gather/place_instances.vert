#version 450
// Places each listed instance in each cascade or, with LIGHTS, in its own face of a light, for draw_placed.vert.
#extension GL_GOOGLE_include_directive : require

#define DRAWING
#ifdef LIGHTS
#include "lights/placement.glsl"
#else
#define GRIDS_BINDING 0
#include "common/placement.glsl"
layout(binding = 1, std430) readonly buffer InstanceBlock { Instance instances[]; };
#endif

// The instance, and for a light kSunfitLightFaces * light + face.
layout(binding = 2, std430) readonly buffer ListBlock { uvec2 listed[]; };
layout(binding = 3, std140) uniform PlacingBlock {
    SunfitLookup lookup;
    uint listedCount;
};

// With the origin in their W.
layout(location = 0) out vec4 axisX;
layout(location = 1) out vec4 axisY;
layout(location = 2) out vec4 axisZ;
// For a cascade: the sink, the step to snap to, and clip space for each texel. For a light: 0, its clearance, and clip
// space for each unit of tangent.
layout(location = 3) out vec4 lens;

void main() {
    uvec2 entry = listed[uint(gl_VertexIndex) % listedCount];
    Instance instance = instances[entry.x];
#ifdef LIGHTS
    uint light = entry.y / kSunfitLightFaces;
    uint face = entry.y % kSunfitLightFaces;
    Placement placement = placementOf(instance, light);
    for (uint axis = 0u; axis < 3u; ++axis) placement.axes[axis] = sunfitInFace(placement.axes[axis], face);
    placement.origin = sunfitInFace(placement.origin, face);
    lens = vec4(0.0, lights[light].light.lens.clearance, 1.0 / lights[light].light.lens.edgeTangent, 0.0);
#else
    Placement placement = placementOf(instance, uint(gl_VertexIndex) / listedCount);
    lens = vec4(placement.sinkPerUnit, lookup.snapError, 2.0 / lookup.resolution, 0.0);
#endif
    axisX = vec4(placement.axes[0], placement.origin.x);
    axisY = vec4(placement.axes[1], placement.origin.y);
    axisZ = vec4(placement.axes[2], placement.origin.z);
    gl_Position = vec4(0.0);
}

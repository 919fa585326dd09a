#version 450
// Whole clusters, indexed, straight from their page. The draw's one instance carries its DirectDraw's placement.
#extension GL_GOOGLE_include_directive : require

#include "common/draw_cascades.glsl"
// After the file that enables extensions.
#include "common/placed_vertex.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in float sinkPerUnit;
layout(location = 2) in mat3x4 axes;

void main() {
    Placement placement = Placement(mat3(axes), vec3(axes[0].w, axes[1].w, axes[2].w), sinkPerUnit);
    sunfitEmitTexel(firstCascade, snapVertex(placeVertex(placement, position), sunfit.lookup.snapError));
}

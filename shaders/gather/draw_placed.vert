#version 450
// A mesh's instances, as place_instances.vert left them.
#extension GL_GOOGLE_include_directive : require

#include "common/placed_vertex.glsl"

layout(constant_id = 0) const bool kPerspective = false;

layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 axes;
layout(location = 4) in vec4 lens;

#ifdef CUT_OUT
#include "gather/alpha_test.glsl"
layout(location = 0) out vec3 coat;
#endif

void main() {
    vec3 place = placeVertex(Placement(mat3(axes), vec3(axes[0].w, axes[1].w, axes[2].w), lens.x), position);
    gl_Position = kPerspective ? vec4(place.xy * lens.z, lens.y, place.z)
                               : vec4(snapVertex(place, lens.y).xy * lens.z - 1.0, place.z, 1.0);
#ifdef CUT_OUT
    coat = coatOfVertex(test, uint(gl_VertexIndex));
#endif
}

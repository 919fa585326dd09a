// Instances in a light's space, and what culling and drawing both bind.
#ifndef LIGHTS_PLACEMENT_GLSL
#define LIGHTS_PLACEMENT_GLSL

#include "common/anchor.glsl"
#include "common/casters.glsl"
#include "common/placed_vertex.glsl"
#include "sunfit/light_faces.glsl"
// After the layouts that it uses.
#include "lights/layout.glsl"

layout(binding = 0, std430) readonly buffer LightBlock { DrawnLight lights[]; };
layout(binding = 1, std430) readonly buffer InstanceBlock { Instance instances[]; };

// Into metres along the light's axes.
Placement placementOf(Instance instance, uint light) {
    SunfitLightLens lens = lights[light].light.lens;
    mat3 lightFromWorld = transpose(mat3(lens.axisX, lens.axisY, lens.axisZ));
    mat3 worldFromMesh = transpose(mat3(instance.rows[0].xyz, instance.rows[1].xyz, instance.rows[2].xyz));
    vec3 translation =
        difference(vec3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w), instance.translationLow,
                   lights[light].positionHigh.xyz, lights[light].positionLow.xyz);
    return Placement(lightFromWorld * worldFromMesh, lightFromWorld * translation, 0.0);
}

#endif

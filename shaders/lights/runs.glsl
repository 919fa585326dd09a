// The runs of one page of casters.
#ifndef LIGHTS_RUNS_GLSL
#define LIGHTS_RUNS_GLSL

#include "lights/placement.glsl"

// Not a uniform buffer, since lavapipe compiles a shader anew for each uniform value that it branches on.
layout(binding = 3, std430) readonly buffer BatchBlock { LightBatch batch; };
layout(binding = 4, std430) buffer RunBlock {
    LightTotals totals;
    LightRun runs[];
};

#endif

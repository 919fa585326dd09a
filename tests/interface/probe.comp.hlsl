// probe.comp, through the HLSL include.
#define SUNFIT_FIRST_BINDING 1
#include "sunfit/sunfit.hlsl"

[[vk::binding(0)]] RWStructuredBuffer<float4> probes;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
    float3 position = probes[group.x].xyz;
    float lit = sunfitVisibilityWithin(position, float3(0.0, 0.0, 1.0), 0.01);
    probes[group.x] = float4(lit, sunfitCascadeAt(position), sunfitCascadesShadedBy(position, (float3)0.1), position.z);
}

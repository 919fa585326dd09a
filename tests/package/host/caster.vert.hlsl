// A host-drawn caster, with sunfit's fit in a set and binding of the host's choice.
#define SUNFIT_SET 2
#define SUNFIT_FIRST_BINDING 7
#include "sunfit/sunfit.hlsl"

float4 main(float3 position : POSITION, uint cascade : SV_InstanceID) : SV_Position {
    sunfitEmitCaster(cascade, position);
    return sunfitClipPosition;
}

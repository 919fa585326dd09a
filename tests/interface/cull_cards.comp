#version 450
// The host's own culling: one group a card.
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_TILES_BINDING 2
#include "host_cards.glsl"
#include "sunfit/cull.glsl"

layout(local_size_x = 1) in;

layout(binding = 1, std430) buffer CardBlock { HostCard cards[]; };

void main() {
    mat4 placement = cards[gl_WorkGroupID.x].positionFromCard;
    cards[gl_WorkGroupID.x].cascades =
        sunfitCascadesShadedBy(placement[3].xyz, abs(placement[0].xyz) + abs(placement[1].xyz));
}

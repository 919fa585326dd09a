#version 450
// Morphs and skins one card into one cascade for each instance.
#extension GL_GOOGLE_include_directive : require

#include "sunfit/caster.glsl"

#include "host_cards.glsl"

layout(binding = 1, std430) readonly buffer CardBlock { HostCard cards[]; };
layout(push_constant) uniform CascadeBlock {
    uint firstCascade;
    uint cascadeCount;
};

layout(location = 0) in vec3 vertex;
layout(location = 0) out vec2 onDisc;

void main() {
    HostCard card = cards[uint(gl_InstanceIndex) / cascadeCount];
    uint cascade = firstCascade + uint(gl_InstanceIndex) % cascadeCount;
    vec4 posed = vec4(vertex.x, vertex.y * (1.0 + card.morphWeight), vertex.z, 1.0);
    if (vertex.x > 0.0) posed = card.rightJoint * posed;
    bool drawn = (card.cascades >> cascade & 1u) != 0u;
    sunfitEmitCaster(cascade, drawn ? (card.positionFromCard * posed).xyz : vec3(0.0));
    onDisc = vertex.xy * float(card.isDisc);
}

// The casters' layout, and dispatches of any length.
#ifndef CASTERS_GLSL
#define CASTERS_GLSL

#include "common/keys.glsl"
#include "sunfit/layout.glsl"
// After the fit's layout, which it uses.
#include "common/caster_layout.glsl"

#ifndef DRAWING
uint linearGroup() { return gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x; }

// Raises indirect dispatch arguments that cover `before` groups to cover `after`, touching only what changes. A macro,
// since atomics cannot work on a parameter.
#define COVER_GROUPS(arguments, before, after)                                       \
    if ((before) < kGroupsPerRow) atomicMax(arguments.x, min(after, kGroupsPerRow)); \
    if (rowsOfGroups(after) > rowsOfGroups(before)) atomicMax(arguments.y, rowsOfGroups(after))

uint rowsOfGroups(uint groups) { return (groups + kGroupsPerRow - 1u) / kGroupsPerRow; }
#endif

#endif

// The casters' layout, and dispatches of any length.
#ifndef CASTERS_GLSL
#define CASTERS_GLSL

#include "common/keys.glsl"
#include "sunfit/layout.glsl"
// After the fit's layout, which it uses.
#include "common/caster_layout.glsl"

#ifndef DRAWING
uint linearGroup() { return gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x; }

// Raises indirect dispatch arguments to cover `groups`. A macro, since atomics cannot work on a parameter.
#define COVER_GROUPS(arguments, groups)                 \
    atomicMax(arguments.x, min(groups, kGroupsPerRow)); \
    atomicMax(arguments.y, ((groups) + kGroupsPerRow - 1u) / kGroupsPerRow)
#endif

#endif

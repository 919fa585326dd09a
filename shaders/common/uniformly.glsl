// WGSL allows a barrier only where it can prove that the whole group arrives. It can for branches on constants and
// uniforms; any other condition on the way to a barrier, even the group's number, goes through uniformly().
#ifndef UNIFORMLY_GLSL
#define UNIFORMLY_GLSL

#ifdef SUNFIT_WEBGPU
// The translator reads it with workgroupUniformLoad().
shared bool uniformCondition;

// All threads call this together, with the same condition.
bool uniformly(bool condition) {
    if (gl_LocalInvocationIndex == 0u) uniformCondition = condition;
    return uniformCondition;
}
#else
#define uniformly(condition) (condition)
#endif

#endif

// What a kernel with a compute and a fragment wrapper spells differently in each.
#ifndef PORTABLE_GLSL
#define PORTABLE_GLSL

// A loop over kCascades, a specialisation constant, that compilers unroll.
#ifdef SUNFIT_WEB
// Unrolled at build time, before the constant is known.
#define FOR_CASCADES(index) [[unroll]] for (uint index = 0u; index < kSunfitMaxCascades; ++index) if (index < kCascades)
#else
#define FOR_CASCADES(index) [[unroll]] for (uint index = 0u; index < kCascades; ++index)
#endif

// For what a group works out together. Without compute, each thread has its own.
#ifdef SUNFIT_WEBGL2
#define OF_GROUP
#else
#define OF_GROUP shared
#endif

#endif

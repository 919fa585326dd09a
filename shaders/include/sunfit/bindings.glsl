// Where the resources of sunfit_vk_resources are bound. Define SUNFIT_SET and SUNFIT_FIRST_BINDING, or any single
// binding, before including. A shader needs only those that the files it includes use.
#ifndef SUNFIT_BINDINGS_GLSL
#define SUNFIT_BINDINGS_GLSL

#include "layout.glsl"

#ifndef SUNFIT_SET
#define SUNFIT_SET 0
#endif
#ifndef SUNFIT_FIRST_BINDING
#define SUNFIT_FIRST_BINDING 0
#endif
#ifndef SUNFIT_FIT_BINDING
#define SUNFIT_FIT_BINDING SUNFIT_FIRST_BINDING  // All files.
#endif
#ifndef SUNFIT_DEPTH_MAP_BINDING
#define SUNFIT_DEPTH_MAP_BINDING (SUNFIT_FIRST_BINDING + 1)  // This and the next two: lookup.glsl.
#endif
#ifndef SUNFIT_WORD_MAP_BINDING
#define SUNFIT_WORD_MAP_BINDING (SUNFIT_FIRST_BINDING + 2)
#endif
#ifndef SUNFIT_SAMPLER_BINDING
#define SUNFIT_SAMPLER_BINDING (SUNFIT_FIRST_BINDING + 3)
#endif
#ifndef SUNFIT_TILES_BINDING
#define SUNFIT_TILES_BINDING (SUNFIT_FIRST_BINDING + 4)  // cull.glsl.
#endif
#ifndef SUNFIT_SOFT_MAP_BINDING
#define SUNFIT_SOFT_MAP_BINDING (SUNFIT_FIRST_BINDING + 5)  // soft.glsl.
#endif

#if defined(SUNFIT_READ_FIT_FIRST) && (!defined(SUNFIT_WEB) || defined(SUNFIT_IN_RUNS))
// Faster on lavapipe, which loads a uniform for each thread once it is within a branch. Only for shaders that index the
// cascades by constants.
layout(set = SUNFIT_SET, binding = SUNFIT_FIT_BINDING, std140) uniform SunfitFitBlock { SunfitFit sunfitBound; };
SunfitFit sunfit = sunfitBound;
#else
layout(set = SUNFIT_SET, binding = SUNFIT_FIT_BINDING, std140) uniform SunfitFitBlock { SunfitFit sunfit; };
#endif

#endif

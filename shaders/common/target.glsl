// What triangles are drawn into, from TARGET_BINDING on: the word map or, with EXACT, the visible samples.
#ifdef EXACT
#include "common/trace.glsl"
#else
#include "common/rasterize.glsl"
#endif

// A draw is of one mesh, so its alpha test is a uniform.
#define DRAWING
#define PAGE_BINDING 0
#include "common/alpha.glsl"

layout(binding = 1, std140) uniform AlphaTestBlock { AlphaTest test; };

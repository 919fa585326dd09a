// Comes before the shader include when it is translated, and stands in for what SPIRV-Cross cannot put into HLSL.
#extension GL_GOOGLE_include_directive : require

// HLSL has no output variables, so the host's entry point returns these.
#define SUNFIT_LAYERED
#define gl_Position sunfitClipPosition
#define gl_Layer sunfitLayer
vec4 sunfitClipPosition;
int sunfitLayer;

// SPIRV-Cross refuses to gather integers, which HLSL can do. Translate.cmake routes such gathers here, and writes
// the bodies.
uvec4 sunfitGatherWords(utexture2DArray words, sampler state, vec3 coordinates) { return uvec4(0u); }
uvec4 sunfitGatherWords(utexture2D words, sampler state, vec2 coordinates) { return uvec4(0u); }

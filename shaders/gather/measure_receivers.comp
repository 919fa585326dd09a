#version 450
// For the soft filters: what each cascade's receivers span, as in TileStates::extents.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define FRAME_BINDING 0
#define SUNFIT_FIT_BINDING 1
#include "common/marking.glsl"

const uint kLayers = kCascades;
vec4 maxima[kSunfitMaxCascades + 1u];

void raiseExtent(uint cascade, uint which, float value) { maxima[cascade][which] = max(maxima[cascade][which], value); }

// There are no tiles, so a cascade's lowest receiver stands for each one's floor.
void markTiles(uint cascade, mat2x3 around) { raiseExtent(cascade, 0u, -around[0].z); }

#define measure markPiece
#include "gather/pieces.glsl"

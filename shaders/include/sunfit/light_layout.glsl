// Spot and point lights as lookups read them. Both GLSL (std430) and C++.
//
// A light has up to six square faces, in the order +Z, -Z, +X, -X, +Y, -Y of its own axes. A face's depth is the
// clearance over the distance along its axis: it grows toward the light, and is linear across a plane's texels.
#ifndef SUNFIT_LIGHT_LAYOUT_GLSL
#define SUNFIT_LIGHT_LAYOUT_GLSL

const uint kSunfitLightFaces = 6u;
const uint kSunfitNoTile = 0xFFFFFFFFu;

struct SunfitLightLens {
    vec3 position;  // From the camera.
    float range;
    vec3 axisX;
    float clearance;
    vec3 axisY;
    float edgeTangent;  // From a face's axis to its tile's edge, which lies a filter's reach past the face's own.
    vec3 axisZ;
    float tileTexels;
};

struct SunfitLight {
    SunfitLightLens lens;
    uint tiles[kSunfitLightFaces];  // The first texel, as X + Y * 65536, or kSunfitNoTile.
    uint narrow;                    // 1 if the first face holds the whole cone.
    uint unused;
};

#endif

// Some rows of a triangle, ready for the compute rasteriser.
#ifndef STRIPS_GLSL
#define STRIPS_GLSL

#include "common/scan.glsl"

// Kept small, since shared memory limits how many groups run at once.
struct Strip {
    vec4 corners;  // X and Y of the top corner, then of the middle one.
    vec3 slopes;
    float highest;  // A sliver's plane is ill defined, but never rises above its corners.
    vec3 plane;     // Depth at the top corner, for each column and for each row.
    int rows;       // Which rows, packed as suits the kernel.
};

Strip stripOf(Scan scan) {
    return Strip(vec4(scan.top.xy, scan.middle.xy), scan.slopes, max(max(scan.top.z, scan.middle.z), scan.bottom.z),
                 vec3(scan.top.z, depthPerTexelOf(scan)), 0);
}

ivec2 spanAt(Strip strip, float y, vec2 columns) {
    return spanAt(Scan(strip.corners.xyxy, strip.corners.zwzw, vec4(0.0), strip.slopes, ivec4(0)), y, columns);
}

// The same bits in every shader, and never lower at a texel that is further up the slope.
float planeAt(Strip strip, vec2 center) {
    precise float depth =
        fma(center.x - strip.corners.x, strip.plane.y, fma(center.y - strip.corners.y, strip.plane.z, strip.plane.x));
    return depth;
}

float depthAt(Strip strip, vec2 center) { return min(planeAt(strip, center), strip.highest); }

// The least and greatest depth of the plane over a rectangle of centres.
vec2 depthsOver(Strip strip, vec2 low, vec2 high) {
    bvec2 rises = greaterThan(strip.plane.yz, vec2(0.0));
    return vec2(depthAt(strip, mix(high, low, rises)), depthAt(strip, mix(low, high, rises)));
}

#endif

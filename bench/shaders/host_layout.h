// What the host-drawn technique's culling reads and writes. Both GLSL (std430) and C++.
#ifndef HOST_LAYOUT_H
#define HOST_LAYOUT_H

// One chunk of one placement, from the camera.
struct HostItem {
    vec4 rows[3];
    vec3 center;
    uint draw;  // Within one cascade's.
    vec3 halfSize;
    uint unused;
};

// The arguments of an indexed draw.
struct HostDraw {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    uint baseVertex;
    uint firstInstance;
};

#endif

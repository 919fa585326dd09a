// The lights at LIGHTS_BINDING, and where each cluster's bits are. Include after frame.glsl.
#include "light_blocks.h"

layout(binding = LIGHTS_BINDING, std430) readonly buffer Lights {
    LightsHeader lightsHeader;
    LightBlock lights[];
};

// Slices are thinner near the camera. The whole part is the slice's number.
float sliceAt(float viewMeters) {
    return kLightSlices * sqrt(max(viewMeters - lightsHeader.nearestMeters, 0.0) / lightsHeader.spanMeters);
}

uint firstWordOf(uvec3 cluster) {
    return ((cluster.z * kLightRows + cluster.y) * kLightColumns + cluster.x) * lightsHeader.wordsPerCluster;
}

// A thread takes a region.
layout(local_size_x = 4) in;

void main() {
    uvec2 region = gl_GlobalInvocationID.xy;
    if (region.x >= frame.regions.x) return;
    const uint count = kRegionBlocks * kRegionBlocks;
    vec4 summary = kEmptySummary;
    uint next = 0u;
    do {
        uvec2 block;
        float nearest;
        do {
            block = region * kRegionBlocks + uvec2(next % kRegionBlocks, next / kRegionBlocks);
            ++next;
            nearest = readBlock(block * kBlockPixels);
            if (nearest == 0.0) imageStore(blockImage, ivec2(block), vec4(0.0));
        } while (nearest == 0.0 && next < count);
        summary = merged(summary, analyseBlock(block, nearest));
    } while (next < count);
    imageStore(regionImage, ivec2(region), summary);
    RAISE_NEARNESS(state, summary);
}

// Reads the depth buffer, once: blocks of receivers, summaries of regions, and the visible depth range.
#pragma once

#include "src/shadows/frame.h"
#include "src/shadows/resources.h"

namespace sunfit::shadows {

class Analysis {
public:
    /// Raises the nearness keys of `fitState`, a glsl::FitState, which must start at zero.
    void record(gpu::Device& device, gpu::Commands& commands, const glsl::Frame& frame, gpu::BufferRange constants,
                const Surfaces& surfaces, gpu::BufferRange fitState);

    /// Of the last frame that was recorded.
    const gpu::Image& depth() const { return *depth_; }
    const gpu::Image& blocks() const { return *blocks_; }
    const gpu::Image& regions() const { return *regions_; }
    bool inRuns() const { return inRuns_; }
    /// For a kernel that reads the blocks, and whose groups, unless they work in runs, are so many regions wide.
    gpu::Groups groupsOverBlocks(uint32_t regionsPerGroup) const;
    uint64_t bytes() const;

private:
    void reduceRegions(gpu::Device& device, gpu::Commands& commands, glsl::uvec2 size, gpu::BufferRange fitState);

    const gpu::Image* depth_ = nullptr;
    uint32_t slices_ = 1;
    bool inRuns_ = false;
    ImagePointer blocks_;
    ImagePointer blockSummaries_;  ///< Only without compute, where no group can sum them up.
    ImagePointer regions_;
    std::array<ImagePointer, 2> pingPong_;
};

}  // namespace sunfit::shadows

// One camera's depth buffer on its way into a fit. A view has one eye, or two for stereo.
#pragma once

#include "src/shadows/analysis.h"

namespace sunfit::shadows {

class Eye {
public:
    /// Records the analysis, which raises the nearness keys of `fitState`. With no depth, there are no receivers.
    void analyse(gpu::Device& device, gpu::Commands& commands, const glsl::Frame& frame, const Surfaces& surfaces,
                 gpu::BufferRange fitState);

    const Analysis& analysis() const { return analysis_; }
    /// The frame as the analysis saw it: with a pixel for each sample.
    const glsl::Frame& analysedFrame() const { return analysedFrame_; }
    gpu::BufferRange analysedConstants() const { return analysedConstants_; }

    /// The frame and the images for the mask, which has the first sample of each pixel.
    const glsl::Frame& maskFrame() const { return maskFrame_; }
    const Surfaces& maskSurfaces() const { return maskSurfaces_; }

    uint64_t bytes() const;

private:
    void spreadSamples(gpu::Device& device, gpu::Commands& commands, const Surfaces& surfaces);

    Analysis analysis_;
    glsl::Frame analysedFrame_{};
    gpu::BufferRange analysedConstants_;
    glsl::Frame maskFrame_{};
    Surfaces maskSurfaces_;
    ImagePointer allSamples_;
    ImagePointer firstSamples_;
};

}  // namespace sunfit::shadows

// The pictures of one scene, refined a sample at a time.
#pragma once

#include "apps/viewer/frozen_fit.h"
#include "apps/viewer/state.h"
#include "renderer/headless.h"
#include "renderer/renderer.h"

namespace sunfit::viewer {

/// One technique's side of the wipe.
struct Side {
    const gpu::Image& image() const { return isMask ? *targets.mask : *targets.picture; }

    renderer::Targets targets;
    bool isMask = false;
    /// Of the picture's first sample: later ones find the maps cached.
    renderer::Statistics statistics;
};

class Viewport {
public:
    Viewport(renderer::Headless& headless, const scene::Scene& scene, std::shared_ptr<sunfit_context> context);

    /// Adds a sample to the picture of `shot`, unless it has them all. After a failure the viewport is unusable.
    void refine(const Shot& shot);
    /// The next picture starts over.
    void restart() { pictureKey_.clear(); }
    /// Makes the picture of `shot` start from a fit without history, as that of `render` does.
    void forgetHistory(const Shot& shot);
    bool isRefined(const Shot& shot) const;
    uint32_t samplesDone() const { return samplesDone_; }

    const renderer::Model& model() const { return renderer_.model(); }
    const Side& sunfit() const { return sunfit_; }
    const Side& classic() const { return classic_; }
    /// Of the last sample.
    const BorrowedMaps& maps() const { return renderer_.shadows().maps(); }
    /// Reads it back, once a sample at most.
    const Fit& fit();

private:
    renderer::Statistics fitAndDraw(const scene::View& view, renderer::Settings settings);
    void sampleSunfit(const Shot& shot);
    void sampleClassic(const Shot& shot);

    renderer::Headless& headless_;
    renderer::Renderer renderer_;
    Side sunfit_;
    Side classic_;
    std::optional<bench::Baseline> baseline_;
    Fit fit_;
    bool fitIsRead_ = false;

    std::string pictureKey_;
    std::string frozenKey_;
    uint32_t samplesDone_ = 0;
    bool forgetNext_ = true;
    bool startedAfresh_ = false;
};

}  // namespace sunfit::viewer

#include "apps/viewer/viewport.h"

#include <fmt/core.h>

#include "apps/viewer/command.h"
#include "src/shadows/settings.h"

namespace sunfit::viewer {
namespace {

using renderer::Show;

renderer::Settings sunfitSettings(const Shot& shot) {
    renderer::Settings settings = shot.settings;
    // sunfit names only the tiles that it has to draw, which with the cache on is next to none.
    settings.shadows.disable_caching |= shot.withTiles;
    const bool readsMaps = shot.withMaps || shot.withTiles || shot.frozenCamera;
    if (readsMaps && settings.shadows.filter == SUNFIT_FILTER_EXACT) settings.shadows.mask_only = false;
    return settings;
}

std::string frozenKeyOf(const Shot& shot) {
    return shot.frozenCamera ? pictureOptions(shot.seenFrom(*shot.frozenCamera), sunfitSettings(shot)) : "";
}

std::string pictureKeyOf(const Shot& shot) {
    return fmt::format("{} {} {} {} {}", pictureOptions(shot.view, sunfitSettings(shot)), frozenKeyOf(shot),
                       shot.wipes(), shot.classicTuning.logWeight, shot.classicTuning.biasTexels);
}

}  // namespace

Viewport::Viewport(renderer::Headless& headless, const scene::Scene& scene, std::shared_ptr<sunfit_context> context)
    : headless_(headless), renderer_(headless, scene, std::move(context)) {}

bool Viewport::isRefined(const Shot& shot) const {
    return samplesDone_ == renderer::sampleCountOf(shot.settings) && pictureKey_ == pictureKeyOf(shot);
}

void Viewport::forgetHistory(const Shot& shot) {
    // A frozen fit is kept for the very sake of looking at it.
    if (shot.frozenCamera || (startedAfresh_ && pictureKey_ == pictureKeyOf(shot))) return;
    forgetNext_ = true;
    restart();
}

void Viewport::refine(const Shot& shot) {
    if (isRefined(shot)) return;
    if (std::string key = pictureKeyOf(shot); key != pictureKey_) {
        pictureKey_ = std::move(key);
        samplesDone_ = 0;
        startedAfresh_ = forgetNext_;
    }
    sampleSunfit(shot);
    if (shot.wipes()) sampleClassic(shot);
    ++samplesDone_;
}

renderer::Statistics Viewport::fitAndDraw(const scene::View& view, renderer::Settings settings) {
    settings.forgetHistory = std::exchange(forgetNext_, false);
    renderer::Statistics statistics = renderer_.renderSample(view, settings, samplesDone_, sunfit_.targets);
    fit_.camera = view;
    fitIsRead_ = false;
    return statistics;
}

void Viewport::sampleSunfit(const Shot& shot) {
    renderer::Settings settings = sunfitSettings(shot);
    sunfit_.isMask = settings.show == Show::Mask;
    const std::string lastFrozenKey = std::exchange(frozenKey_, frozenKeyOf(shot));
    if (!shot.frozenCamera) {
        renderer::Statistics statistics = fitAndDraw(shot.view, settings);
        if (samplesDone_ == 0) sunfit_.statistics = std::move(statistics);
        return;
    }
    if (frozenKey_ != lastFrozenKey) {
        settings.show = Show::Nothing;
        sunfit_.statistics = fitAndDraw(shot.seenFrom(*shot.frozenCamera), settings);
    }
    FrozenShadows frozen(fit(), maps());
    renderer_.renderSample(shot.view, shot.settings, samplesDone_, sunfit_.targets, &frozen);
}

void Viewport::sampleClassic(const Shot& shot) {
    const shadows::Settings size(shot.settings.shadows, headless_.device().capabilities());
    if (!baseline_ || baseline_->layout().cascadeCount != size.cascadeCount ||
        baseline_->layout().resolution != size.resolution) {
        baseline_.emplace(headless_, model(), bench::Technique::Classic, size.cascadeCount, size.resolution);
    }
    baseline_->tuning = shot.classicTuning;
    renderer::Settings settings = shot.settings;
    if (settings.show == Show::Cascades) settings.show = Show::Mask;
    classic_.isMask = settings.show == Show::Mask;
    renderer::Statistics statistics =
        renderer_.renderSample(shot.view, settings, samplesDone_, classic_.targets, &*baseline_);
    if (samplesDone_ == 0) classic_.statistics = std::move(statistics);
}

const Fit& Viewport::fit() {
    if (!std::exchange(fitIsRead_, true)) fit_.block = headless_.read<glsl::SunfitFit>(maps().fit.range()).at(0);
    return fit_;
}

}  // namespace sunfit::viewer

#include "renderer/renderer.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "renderer/fog.h"
#include "renderer/gbuffer.h"
#include "renderer/lighting.h"
#include "renderer/see_through.h"

namespace sunfit::renderer {
namespace {

constexpr const char* kCastersStage = "casters";
constexpr const char* kGBufferStage = "gbuffer";
constexpr const char* kFogStage = "fog";
constexpr const char* kSeeThroughStage = "see_through";
constexpr const char* kLightingStage = "lighting";

template <typename Action>
double millisecondsOf(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// A rank-1 lattice: every sample has a column and a row of its own, and their mean is the pixel's centre.
glm::dvec2 jitterOf(uint32_t sample, uint32_t count) {
    auto step = static_cast<uint32_t>(std::lround(0.382 * count));
    while (std::gcd(step, count) != 1) ++step;
    return (glm::dvec2(sample, sample * step % count) + 0.5) / static_cast<double>(count) - 0.5;
}

void addStageTimes(Statistics& statistics, std::span<const Timestamp> timestamps) {
    double previousMs = 0;
    bool afterGBuffer = false;
    for (const Timestamp& timestamp : timestamps) {
        const double milliseconds = timestamp.milliseconds - std::exchange(previousMs, timestamp.milliseconds);
        auto stage = std::find_if(statistics.stages.begin(), statistics.stages.end(),
                                  [&](const StageTime& known) { return known.name == timestamp.stage; });
        if (stage == statistics.stages.end()) stage = statistics.stages.insert(stage, {timestamp.stage});
        stage->milliseconds += milliseconds;
        afterGBuffer &= timestamp.stage != kFogStage && timestamp.stage != kSeeThroughStage;
        const bool lighting = timestamp.stage == kLightingStage || timestamp.stage.starts_with(Lights::kStagePrefix);
        if (afterGBuffer && !lighting) statistics.shadowsGpuMs += milliseconds;
        afterGBuffer |= timestamp.stage == kGBufferStage;
    }
}

}  // namespace

std::vector<uint8_t> pixelsWithin(std::span<const uint8_t> texels, uint32_t rowTexels, uint32_t texelBytes,
                                  const gpu::Rect& part, uint32_t channels) {
    std::vector<uint8_t> pixels(size_t{part.width} * part.height * channels);
    uint8_t* to = pixels.data();
    for (size_t y = part.y; y < part.y + part.height; ++y) {
        const uint8_t* row = &texels[(y * rowTexels + part.x) * texelBytes];
        for (size_t x = 0; x < part.width; ++x) to = std::copy_n(row + x * texelBytes, channels, to);
    }
    return pixels;
}

Renderer::Renderer(Backend& backend, const scene::Scene& scene, std::shared_ptr<sunfit_context> context)
    : backend_(backend),
      model_(scene),
      context_(context ? std::move(context) : createContext(backend)),
      casters_(backend, *context_, model_),
      shadows_(backend, *context_),
      assets_(backend, model_) {
    if (!scene.lights.empty()) lights_ = std::make_unique<Lights>(backend, *context_);
}

Frame Renderer::render(const scene::View& view, const Settings& settings, ShadowTechnique* technique) {
    if (technique != nullptr && settings.show == Show::Cascades) {
        throw std::runtime_error("only sunfit's cascades can be shown");
    }
    Frame frame{.width = settings.width, .height = settings.height};
    for (uint32_t sample = 0; sample < sampleCountOf(settings); ++sample) {
        Statistics statistics = renderSample(view, settings, sample, targets_, technique);
        if (sample == 0) frame.statistics = std::move(statistics);
    }
    if (settings.show != Show::Nothing) readPixels(frame, settings.show);
    return frame;
}

Statistics Renderer::renderSample(const scene::View& view, const Settings& settings, uint32_t sample, Targets& targets,
                                  ShadowTechnique* technique) {
    if (settings.depthPrecision == SUNFIT_DEPTH_UNORM24 && !backend_.hasDepthFormat(gpu::Format::Depth24)) {
        throw std::runtime_error("the device has no 24-bit depth format");
    }
    if (settings.show == Show::Color) assets_.prepareForColor();
    Settings jittered = settings;
    jittered.jitterPixels += jitterOf(sample, sampleCountOf(settings));
    return runFrame(view, jittered, sample, targets, technique != nullptr ? *technique : shadows_);
}

Statistics Renderer::runFrame(const scene::View& view, const Settings& settings, uint32_t sample, Targets& targets,
                              ShadowTechnique& technique) {
    const std::vector<uint32_t> changed = model_.setTime(view.seconds);
    const Camera camera(view, settings, model_.bounds());
    FrameInputs frame{model_, assets_, casters_, targets, view, camera, settings, !backend_.hasExactDepth()};
    const bool color = settings.show == Show::Color;
    if (color) frame.seeThroughBoxes = seeThroughBoxesOf(model_, camera);
    if (color || &technique == &shadows_) frame.shaftMeters = shaftMetersOf(settings, camera, model_.bounds());
    targets.prepare(backend_.device(), settings,
                    {color && view.towardSecondSun, frame.shaftMeters > 0, !frame.seeThroughBoxes.empty()});
    Statistics statistics;
    const std::vector<Timestamp> timestamps = backend_.runFrame([&](gpu::Commands& commands) {
        const double updateMs = millisecondsOf([&] {
            require(sunfit_context_begin_frame(context_.get(), backend_.frame(), backend_.frame() - 1));
            casters_.update(commands, changed);
        });
        commands.endStage(kCastersStage);
        const gpu::BufferRange frameBlock = commands.uploadValue(frameBlockOf(frame, sample, sampleCountOf(settings)));
        // The technique finds the mask in its layout, and a pixel that it misses shows.
        commands.clear(*targets.mask, {0.5F});
        drawGBuffer(commands, frame, frameBlock);
        commands.endStage(kGBufferStage);

        statistics.shadowsCpuMs = millisecondsOf([&] { technique.record(commands, frame); });
        if (&technique == &shadows_) statistics.shadowsCpuMs += updateMs;

        if (lights_ && (settings.show == Show::Color || settings.show == Show::Nothing)) {
            lights_->record(commands, frame, frameBlock);
        }
        shadowTheRest(commands, frame, frameBlock, &technique == &shadows_);
        if (settings.show == Show::Color) {
            lightScene(commands, targets, frameBlock, sample, lights_.get());
            commands.endStage(kLightingStage);
        } else if (settings.show == Show::Cascades) {
            tintCascades(commands, targets, frameBlock, technique.fitBuffer());
        }
    });
    statistics.work = technique.work();
    addStageTimes(statistics, timestamps);
    return statistics;
}

void Renderer::shadowTheRest(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                             bool mapsAreDrawn) {
    const Targets& targets = frame.targets;
    const auto created = [&](std::optional<SunfitShadows>& shadows) -> SunfitShadows& {
        return shadows ? *shadows : shadows.emplace(backend_, *context_);
    };
    const BorrowedMaps* second = nullptr;
    if (const auto& toward = frame.view.towardSecondSun; toward && frame.settings.show == Show::Color) {
        SunfitShadows& shadows = created(secondShadows_);
        sunfit_frame declared = frame.declared();
        std::copy_n(&toward->x, 3, declared.toward_sun);
        commands.clear(*targets.secondMask, {});
        shadows.drawMaps(commands, frame, declared, *targets.depth);
        shadows.resolve(commands, *targets.secondMask);
        second = &shadows.maps();
    }
    if (!frame.needsMaps()) return;

    SunfitShadows& shadows = mapsAreDrawn ? shadows_ : created(spareShadows_);
    if (!mapsAreDrawn) shadows.drawMaps(commands, frame, frame.declared(), *targets.depth);
    std::vector suns = {&shadows.maps()};
    if (second != nullptr) suns.push_back(second);
    if (frame.shaftMeters > 0) {
        traceShafts(commands, targets, frameBlock, suns);
        commands.endStage(kFogStage);
    }
    if (!frame.seeThroughBoxes.empty()) {
        drawSeeThrough(commands, frame, frameBlock, suns, lights_.get());
        commands.endStage(kSeeThroughStage);
    }
}

void Renderer::readPixels(Frame& frame, Show show) {
    const bool mask = show == Show::Mask;
    const gpu::Image& image = mask ? *targets_.mask : *targets_.picture;
    const gpu::Rect part = mask ? targets_.viewport : gpu::Rect{0, 0, frame.width, frame.height};
    frame.channels = channelsOf(show);
    frame.pixels = pixelsWithin(backend_.readTexels(image), image.desc().width, mask ? 1 : 4, part, frame.channels);
}

}  // namespace sunfit::renderer

// What a frame is asked for, and what it gives back.
#pragma once

#include <string>
#include <vector>

#include <sunfit/sunfit.h>
#include <glm/glm.hpp>

namespace sunfit::renderer {

/// `Nothing` does the work of `Mask`, and draws the shadows of spot and point lights; it reads no pixels back.
enum class Show { Color, Mask, Cascades, Nothing };

struct Settings {
    uint32_t width = 1280;
    uint32_t height = 720;
    Show show = Show::Mask;
    sunfit_settings shadows{};
    /// A colour picture is the average of this many jittered frames.
    uint32_t samples = 8;
    /// False: sunfit gets no normals, and rebuilds planes from depth.
    bool giveNormals = true;
    bool reversedDepth = true;
    sunfit_depth_precision depthPrecision = SUNFIT_DEPTH_FLOAT32;
    /// Moves the projection right and down.
    glm::dvec2 jitterPixels{0};
    /// Pixels left of and above the viewport, and right of and below it, in larger images. Their depth is a surface
    /// just behind the near plane, which sunfit must ignore.
    glm::uvec2 marginBefore{0};
    glm::uvec2 marginAfter{0};
    bool forgetHistory = false;
    /// The side of the atlas for spot and point lights. Zero: sunfit's default.
    uint32_t lightAtlasResolution = 0;
    /// The extinction of fog in a colour picture. With `Show::Nothing` its shafts are traced, for timing.
    float fogPerMeter = 0;
};

/// What a shadow technique asked of the GPU.
struct ShadowWork {
    sunfit_view_info info{};
    sunfit_counters counters{};
};

struct StageTime {
    std::string name;
    double milliseconds = 0;
};

/// Of a colour picture's first sample.
struct Statistics {
    ShadowWork work;
    /// From before the fit to the finished mask.
    double shadowsGpuMs = 0;
    /// Updating the technique's casters and recording its commands.
    double shadowsCpuMs = 0;
    /// Every stage on the GPU, in order, each name once.
    std::vector<StageTime> stages;
};

struct Frame {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t channels = 0;        ///< 1 for the mask, else 3.
    std::vector<uint8_t> pixels;  ///< Of the viewport, top row first.
    Statistics statistics;

    uint8_t at(uint32_t x, uint32_t y, uint32_t channel = 0) const {
        return pixels[(size_t{y} * width + x) * channels + channel];
    }
};

}  // namespace sunfit::renderer

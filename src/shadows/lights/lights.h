// The shadows of one viewport's spot and point lights.
#pragma once

#include <sunfit/lights.h>

#include "src/shadows/lights/atlas.h"
#include "src/shadows/lights/atlas_draw.h"

namespace sunfit::shadows {

/// Every call throws Misuse for bad arguments.
class Lights {
public:
    Lights(gpu::Device& device, const sunfit_lights_settings& settings, uint32_t maxListEntries);

    void configure(const sunfit_lights_settings& settings);
    /// `casters` is optional.
    void draw(gpu::Commands& commands, const sunfit_lights_frame& frame, const CasterBuffers* casters);

    /// Refuses before the first draw.
    const gpu::Image& atlas() const;
    const gpu::Image& words() const { return *words_; }
    /// A glsl::SunfitLookup, then a glsl::SunfitLight for each light.
    const gpu::Buffer& table() const { return *table_; }
    gpu::BufferRange counters() const { return {draw_.runs(), 0, sizeof(sunfit_lights_counters)}; }
    uint64_t resourceVersion() const { return resourceVersion_; }
    const sunfit_lights_info& info() const { return info_; }

private:
    void prepareImages(gpu::Commands& commands);
    void writeTable(gpu::Commands& commands, const glsl::SunfitLookup& lookup,
                    const std::vector<glsl::SunfitLight>& lights) const;
    void summarize(const std::vector<glsl::DrawnLight>& drawn, uint32_t renderPasses);

    gpu::Device& device_;
    sunfit_lights_settings settings_{};  ///< With no zeros left for defaults.
    AtlasPlan plan_;
    AtlasDraw draw_;
    BufferPointer table_;
    ImagePointer atlas_;
    /// One texel, never read: the filter takes a word map, and only the hardware draws the atlas.
    ImagePointer words_;
    gpu::Fate cleared_;  ///< Of the frame that first cleared the images.
    uint64_t resourceVersion_ = 0;
    sunfit_lights_info info_{};
};

}  // namespace sunfit::shadows

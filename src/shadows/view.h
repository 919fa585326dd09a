// One viewport's shadows: the frame's stages in their order, and all that is kept between frames.
#pragma once

#include "src/shadows/caster_draw.h"
#include "src/shadows/exact.h"
#include "src/shadows/gather/draws.h"
#include "src/shadows/gather/softening.h"

namespace sunfit::shadows {

class View {
public:
    View(gpu::Device& device, ImagePool& pool, const sunfit_settings& settings, uint32_t maxListEntries);

    void configure(const sunfit_settings& settings);

    /// `surfaces` has one entry for each eye. Their images must last until the resolve, and `casters` too.
    void fit(gpu::Commands& commands, const sunfit_frame& given, std::span<const Surfaces> surfaces,
             std::shared_ptr<const CasterBuffers> casters);
    void draw(gpu::Commands& commands, const HostDraw& drawHostCasters);
    /// With no `mask`, into the view's own.
    void resolve(gpu::Commands& commands, size_t eye, const gpu::Image* mask);

    /// Throws Misuse before the first fit.
    const Maps& maps() const;
    const gpu::Buffer& cascades() const { return fit_.cascades(); }
    /// This and the next: only with compute.
    const gpu::Buffer& floors() const { return culling_->tiles.floors(); }
    const gpu::Buffer& counters() const { return culling_->lists.header(); }
    const gpu::Image* mask() const { return mask_.get(); }
    uint64_t resourceVersion() const { return resourceVersion_; }
    sunfit_view_info info() const;

private:
    enum class Progress { Unknown, Fitted, Drawn };
    struct Culling {
        Tiles tiles;
        Lists lists;
    };
    /// What takes its place without compute.
    struct Plain {
        PlainDraw draw;
        PlainSoftening softening;
    };

    Rasterizers rasterizers(bool hostCasters) const;
    uint32_t stores(bool hostCasters) const;
    void requireProgress(Progress needed, const char* otherwise) const;
    CasterPasses passes(gpu::Commands& commands) const;
    glsl::Frame describe(const sunfit_frame& frame, sunfit_normal_encoding normals, std::vector<glsl::Cover>& covers);
    void requireSameCasters() const;
    void drawCulled(gpu::Commands& commands, const HostDraw& drawHostCasters);
    bool prepareStorage(gpu::Commands& commands, const glsl::Frame& constants);
    bool keepsNothing(const sunfit_frame& frame, const glsl::Frame& constants, const CasterBuffers* casters) const;

    gpu::Device& device_;
    ImagePool& pool_;
    uint32_t maxListEntries_;
    Settings nextSettings_;
    Settings settings_;
    Motion motion_;
    std::array<Eye, 2> eyes_;
    Fit fit_;
    std::unique_ptr<Culling> culling_;
    std::unique_ptr<Plain> plain_;
    std::unique_ptr<Maps> maps_;
    std::optional<Exact> exact_;
    ImagePointer mask_;

    uint64_t resourceVersion_ = 0;

    // The frame that was fitted last.
    Progress progress_ = Progress::Unknown;
    glsl::Frame constants_{};
    size_t eyeCount_ = 0;
    gpu::Fate fate_;
    std::shared_ptr<const CasterBuffers> casters_;
    CasterVersion casterVersion_;
    bool hostCasters_ = false;
    uint32_t renderPasses_ = 0;
};

}  // namespace sunfit::shadows

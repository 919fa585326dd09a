// The constants that the CPU works out for a frame: only what the camera, the sun and the settings say.
#pragma once

#include "src/shadows/math.h"
#include "src/shadows/settings.h"

namespace sunfit::shadows {

/// The host's images.
struct Surfaces {
    const gpu::Image* depth = nullptr;
    const gpu::Image* normals = nullptr;  ///< Optional.
    sunfit_normal_encoding normalEncoding = SUNFIT_NORMALS_UNORM10;
    uint32_t depthSamples = 1;

    /// Shaders that take no normals still need something bound.
    const gpu::Image& normalsOrDepth() const { return normals != nullptr ? *normals : *depth; }
};

/// The constants of a frame with no history, whose maps are in a depth image. Throws Misuse.
glsl::Frame describeFrame(const sunfit_frame& frame, sunfit_normal_encoding normals, const Settings& settings,
                          const gpu::Capabilities& device);

/// `first` as the frame's second eye sees it, with positions that still count from the first. Throws Misuse.
glsl::Frame describeSecondEye(const sunfit_frame& frame, sunfit_normal_encoding normals, const Settings& settings,
                              const gpu::Capabilities& device, const glsl::Frame& first);

/// Also sets the regions that follow from it.
void setViewport(glsl::Frame& constants, const sunfit_rect& viewport);

/// Tells a frame how camera and sun have moved since the last one.
class Motion {
public:
    void describe(const sunfit_frame& frame, glsl::Frame& constants) const;
    void remember(const sunfit_frame& frame, const glsl::Frame& constants);
    void forget() { last_.reset(); }

private:
    struct Moment {
        Matrix worldFromView;
        glsl::vec4 towardSun;
        double pictureHeight;
    };
    std::optional<Moment> last_;
};

}  // namespace sunfit::shadows

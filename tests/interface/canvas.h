// For frames that View::record cannot make: any depth, any size, a mask for each eye, and lookups at any point.
#pragma once

#include "tests/interface/host.h"

namespace sunfit::test {

/// A depth image and a mask.
class Canvas {
public:
    explicit Canvas(Context& context, glm::uvec2 size = {kWidth, kHeight});

    sunfit_vk_surfaces upload(Commands& commands, const std::vector<float>& depths) const;
    /// Turns it grey first, so that a pixel that is not written shows.
    VkImageView freshMask(Commands& commands) const;
    /// The canvas must last until the picture is asked for.
    View::Pending read(Commands& commands, const Eye& eye) const;

private:
    std::unique_ptr<gpu::Image> depth_;
    std::unique_ptr<gpu::Image> mask_;
    std::unique_ptr<gpu::Buffer> readback_;
};

/// The ground's depth, this many of the kHeight rows down from the picture's top edge.
float groundDepthAt(float rows);

/// The ground itself, to be added as a caster where acne is looked for.
inline Card groundCard() { return cardOver({0, 0}, 30, 0); }

/// The update, the fit and the draw.
void recordMaps(Commands& commands, const View& view, const sunfit_frame& frame, const sunfit_vk_surfaces* surfaces);

/// Begins a frame, records it into a command buffer that is never submitted, and says so.
void recordAndDiscard(Context& context, const renderer::Headless::Recorder& record);

/// What probe.comp, or its like, answers for each camera-relative position: visibility, cascade, cascades shaded, and
/// the height after those calls.
std::vector<glm::vec4> probe(Context& context, const View& view, const gpu::Shader& shader,
                             const std::vector<glm::vec4>& positions);

/// With nearly black made black and nearly white white, as the soft filters need.
Picture hardened(Picture picture);

}  // namespace sunfit::test

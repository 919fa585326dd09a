#include "renderer/targets.h"

namespace sunfit::renderer {

void Targets::prepare(gpu::Device& device, const Settings& settings) {
    using gpu::Format;
    using gpu::ImageUse;
    const auto fit = [&](std::unique_ptr<gpu::Image>& image, Format format, glm::uvec2 size, ImageUse use) {
        const gpu::ImageDesc desc{.format = format, .width = size.x, .height = size.y, .use = use};
        if (!image || image->desc() != desc) image = device.createImage(desc);
    };
    const glm::uvec2 inner(settings.width, settings.height);
    const glm::uvec2 outer = settings.marginBefore + inner + settings.marginAfter;
    viewport = {settings.marginBefore.x, settings.marginBefore.y, inner.x, inner.y};

    constexpr std::array kDepthFormats = {Format::Depth32, Format::Depth24, Format::Depth16};
    fit(depth, kDepthFormats.at(settings.depthPrecision), outer, ImageUse::Target);
    fit(triangleNormals, Format::Rgb10A2Unorm, outer, ImageUse::Target);
    fit(mask, Format::R8Unorm, outer, ImageUse::Storage);
    if (settings.show == Show::Color || settings.show == Show::Cascades) {
        fit(picture, Format::Rgba8Unorm, inner, ImageUse::Storage);
    }
    if (settings.show != Show::Color) return;
    fit(colorOcclusion, Format::Rgba8Srgb, outer, ImageUse::Target);
    fit(normalRoughness, Format::Rgba16Float, outer, ImageUse::Target);
    fit(emissiveMetallic, Format::Rgba16Float, outer, ImageUse::Target);
    fit(sums, Format::Rgba32Float, inner, ImageUse::Storage);
}

}  // namespace sunfit::renderer

#include "renderer/targets.h"

#include "renderer/fog.h"

namespace sunfit::renderer {

gpu::Groups groupsOver(const gpu::Image& image) {
    return {gpu::groupsFor(image.desc().width, kScreenGroupSide),
            gpu::groupsFor(image.desc().height, kScreenGroupSide)};
}

void Targets::prepare(gpu::Device& device, const Settings& settings, Extras extras) {
    using gpu::Format;
    using gpu::ImageUse;
    const auto fit = [&](std::unique_ptr<gpu::Image>& image, Format format, glm::uvec2 size, ImageUse use,
                         uint32_t layerCount = 0) {
        const gpu::ImageDesc desc{
            .format = format, .width = size.x, .height = size.y, .layers = layerCount, .use = use};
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
    const auto sizeIf = [](bool used, glm::uvec2 size) { return used ? size : glm::uvec2(1); };
    if (settings.show == Show::Color || extras.fog) {
        fit(shafts, Format::Rgba8Unorm, sizeIf(extras.fog, shaftColumnsFor(inner)), ImageUse::Storage,
            extras.secondSun ? 2 * kShaftLayers : kShaftLayers);
    }
    if (extras.fog && !device.capabilities().compute) {
        for (uint32_t sun = 0; sun < (extras.secondSun ? 2 : 1); ++sun) {
            fit(shaftSteps[sun], Format::Rgba8Unorm, shaftColumnsFor(inner), ImageUse::Storage, kShaftLayers);
        }
    }
    if (settings.show != Show::Color) return;
    fit(secondMask, Format::R8Unorm, sizeIf(extras.secondSun, outer), ImageUse::Storage);
    fit(nearestLayerDepth, Format::Depth32, sizeIf(extras.seeThrough, outer), ImageUse::Target);
    for (auto& layer : layers) fit(layer, Format::Rgba16Float, sizeIf(extras.seeThrough, outer), ImageUse::Target);
    fit(colorOcclusion, Format::Rgba8Srgb, outer, ImageUse::Target);
    fit(normalRoughness, Format::Rgba16Float, outer, ImageUse::Target);
    fit(emissiveMetallic, Format::Rgba16Float, outer, ImageUse::Target);
    fit(opaque, Format::Rgba16Float, inner, ImageUse::Storage);
    for (auto& sum : sums) fit(sum, Format::Rgba32Float, inner, ImageUse::Storage);
}

}  // namespace sunfit::renderer

#include "tests/shadows/viewport.h"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "tests/support/validated.h"

namespace sunfit::test {
namespace {

/// Destroys the devices while gtest can still report what they leak.
struct Devices : testing::Environment {
    void TearDown() override {
        shared.reset();
        plain.reset();
    }

    std::optional<Device> shared;
    std::optional<Device> plain;
};

Devices& devices = *static_cast<Devices*>(testing::AddGlobalTestEnvironment(new Devices));

bool isFinite(const glsl::SunfitFit& fit) {
    std::array<float, sizeof fit / sizeof(float)> words{};
    std::memcpy(words.data(), &fit, sizeof fit);
    // The fit's integers are small, so as floats they are finite too.
    return std::all_of(words.begin(), words.end(), [](float word) { return std::isfinite(word); });
}

}  // namespace

Device::Device(renderer::HeadlessOptions options)
    : headless(validated(std::move(options))), context(renderer::createContext(headless)) {}

Device& Device::shared() { return devices.shared ? *devices.shared : devices.shared.emplace(); }

Device& Device::plain() {
    const renderer::HeadlessOptions options{
        .withheld = {.depth_clamp = true, .layer_output = true, .indirect_count = true, .subgroup_arithmetic = true}};
    return devices.plain ? *devices.plain : devices.plain.emplace(options);
}

glm::dvec2 Shot::pixelOf(const glm::dvec3& point) const {
    const glm::dvec4 clip = camera.clipFromRelative * glm::dvec4(point - camera.eye, 1);
    return (0.5 + 0.5 * glm::dvec2(clip) / clip.w) * glm::dvec2(mask.width, mask.height);
}

std::vector<glm::dvec3> Shot::visiblePoints() const {
    const glm::dmat4 relativeFromClip = glm::inverse(camera.clipFromRelative);
    std::vector<glm::dvec3> points;
    for (size_t i = 0; i < depths.size(); ++i) {
        if (depths[i] == 0) continue;
        const glm::dvec2 share =
            (glm::dvec2(i % mask.width, i / mask.width) + 0.5) / glm::dvec2(mask.width, mask.height);
        const glm::dvec4 relative = relativeFromClip * glm::dvec4(2.0 * share - 1.0, depths[i], 1);
        points.push_back(camera.eye + glm::dvec3(relative) / relative.w);
    }
    return points;
}

glm::vec3 Shot::normalAt(glm::uvec2 pixel) const {
    const glm::uvec2 inImage = settings.marginBefore + pixel;
    const size_t imageWidth = settings.marginBefore.x + settings.width + settings.marginAfter.x;
    return 2.0F * glm::vec3(glm::unpackUnorm3x10_1x2(normals[inImage.y * imageWidth + inImage.x])) - 1.0F;
}

bool Shot::shows(const glm::dvec3& point) const {
    const glm::dvec2 pixel = pixelOf(point);
    return distanceOf(point) > 0 && pixel.x >= 0.5 && pixel.y >= 0.5 && pixel.x < mask.width - 0.5 &&
           pixel.y < mask.height - 0.5;
}

double Shot::visibilityAt(const glm::dvec3& point) const {
    if (!shows(point)) throw std::runtime_error("the point is outside the picture");
    const glm::dvec2 fromFirstCenter = pixelOf(point) - 0.5;
    const glm::uvec2 corner(fromFirstCenter);
    const glm::dvec2 share = glm::fract(fromFirstCenter);
    const auto alongRow = [&](uint32_t y) {
        return std::lerp(mask.at(corner.x, y) / 255.0, mask.at(corner.x + 1, y) / 255.0, share.x);
    };
    return std::lerp(alongRow(corner.y), alongRow(corner.y + 1), share.y);
}

glm::dvec2 Shot::texelOf(const glsl::SunfitCascade& cascade, const glm::dvec3& point) const {
    const glm::dvec4 position(point - camera.eye, 1);
    return position * glm::dmat2x4(glm::make_vec4(cascade.texelX.data()), glm::make_vec4(cascade.texelY.data()));
}

bool Shot::holds(const glsl::SunfitCascade& cascade, const glm::dvec3& point) const {
    const double half = 0.5 * fit.lookup.resolution;
    const glm::dvec2 fromCenter = glm::abs(texelOf(cascade, point) - half);
    return std::max(fromCenter.x, fromCenter.y) < half - fit.lookup.filterRadius;
}

const glsl::SunfitCascade* Shot::cascadeAt(const glm::dvec3& point) const {
    for (const glsl::SunfitCascade& cascade : cascades()) {
        if (holds(cascade, point)) return &cascade;
    }
    return nullptr;
}

double Shot::texelSidesMetersAt(const glm::dvec3& point) const {
    const glsl::SunfitCascade* cascade = cascadeAt(point);
    return cascade != nullptr ? cascade->metersPerTexel[0] + cascade->metersPerTexel[1] : INFINITY;
}

Viewport::Viewport(const scene::Scene& scene, Device& device)
    : headless_(device.headless), renderer_(headless_, scene, device.context), shadows_(headless_, *device.context) {}

Shot Viewport::render(const scene::View& view, const renderer::Settings& settings, Substitutes substitutes) {
    substitutes_ = std::move(substitutes);
    renderer::Frame mask = renderer_.render(view, settings, this);
    Shot shot{view, settings, renderer::Camera(view, settings, renderer_.model().bounds()), std::move(mask)};
    const renderer::BorrowedRange& fit = shadows_.maps().fit;
    shot.fit = headless_.read<glsl::SunfitFit>(fit.range()).front();
    if (settings.depthPrecision == SUNFIT_DEPTH_FLOAT32) shot.depths = headless_.read<float>(*targets_->depth);
    shot.normals = headless_.read<uint32_t>(*targets_->triangleNormals);
    EXPECT_TRUE(isFinite(shot.fit));
    return shot;
}

void Viewport::record(gpu::Commands& commands, const renderer::FrameInputs& frame) {
    targets_ = &frame.targets;
    const gpu::Image& drawn = *frame.targets.depth;
    sunfit_frame declared = frame.declared();
    if (substitutes_.editFrame) substitutes_.editFrame(declared);
    if (substitutes_.depths.empty()) return shadows_.record(commands, frame, declared, drawn);

    const auto depth = headless_.device().createImage(
        {.format = gpu::Format::R32Float, .width = drawn.desc().width, .height = drawn.desc().height});
    commands.copy(commands.upload(std::as_bytes(std::span(substitutes_.depths))), *depth);
    shadows_.record(commands, frame, declared, *depth);
}

}  // namespace sunfit::test

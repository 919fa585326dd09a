#include "reference/ray_tracer.h"

#include <atomic>
#include <numbers>
#include <thread>

#include "reference/ray_caster.h"

namespace sunfit::reference {
namespace {

constexpr double kLeastScoredCosine = 0.1;
constexpr double kShiftPixels = 0.02;
// Two hits are on one surface unless a step or a crease lies between them.
constexpr double kLeastStepShare = 0.005;
constexpr double kCreaseCosine = 0.5;
// Enough to find the share on one side of a straight edge to within a hundredth, on average.
constexpr uint32_t kDiscRays = 128;

/// Rays from an eye at zero, whose `t` is the depth along the view.
class CameraRays {
public:
    CameraRays(const scene::View& view, uint32_t width, uint32_t height)
        : view_(view), axes_(worldFromCameraAxes(view)), centerPixels_(glm::dvec2(width, height) / 2.0) {
        pixelSize_ = view.orthoHeightMeters.value_or(2 * std::tan(glm::radians(view.fovDegrees) / 2)) / height;
    }

    Ray through(const glm::dvec2& pixel) const {
        const glm::dvec2 offset = (pixel - centerPixels_) * pixelSize_;
        const glm::dvec3 across = axes_[0] * offset.x - axes_[1] * offset.y;
        if (view_.orthoHeightMeters) return {across, -axes_[2], view_.nearMeters, view_.farMeters};
        return {glm::dvec3(0), across - axes_[2], view_.nearMeters, view_.farMeters};
    }

    /// Depth says nothing about scale in an orthographic view, so its height stands in.
    double leastStepMeters(double depth) const { return kLeastStepShare * view_.orthoHeightMeters.value_or(depth); }

private:
    const scene::View& view_;
    glm::dmat3 axes_;
    glm::dvec2 centerPixels_;
    double pixelSize_;  ///< In metres, at a depth of one metre.
};

/// Rasterisers snap vertices to a fraction of a pixel, so at such a place either surface is a right answer.
bool nearAnotherSurface(const RayCaster& caster, const CameraRays& camera, const glm::dvec2& pixel, const Hit& hit) {
    for (const glm::dvec2 shift : {glm::dvec2(1, 1), glm::dvec2(-1, -1), glm::dvec2(1, -1), glm::dvec2(-1, 1)}) {
        const std::optional<Hit> other = caster.firstVisible(camera.through(pixel + shift * kShiftPixels));
        if (!other || std::abs(other->t - hit.t) > camera.leastStepMeters(hit.t)) return true;
        if (glm::dot(other->normal, hit.normal) < kCreaseCosine) return true;
    }
    return false;
}

/// One ray through each of many equal parts of the sun's disc, on Vogel's spiral.
class SunDisc {
public:
    SunDisc(const glm::dvec3& towardSun, double degrees) : towardSun_(towardSun) {
        const glm::dvec3 aside = std::abs(towardSun.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
        const glm::dvec3 across = glm::normalize(glm::cross(towardSun, aside));
        for (uint32_t ray = 0; ray < kDiscRays; ++ray) {
            const double radius = std::tan(glm::radians(degrees) / 2) * std::sqrt((ray + 0.5) / kDiscRays);
            const double angle = 2 * std::numbers::pi * std::numbers::phi * ray;
            offsets_[ray] = radius * (std::cos(angle) * across + std::sin(angle) * glm::cross(towardSun, across));
        }
    }

    /// From 0 to 255. The surface itself hides what is below its plane.
    uint8_t shareSeenFrom(const RayCaster& caster, const Hit& hit) const {
        uint32_t open = 0;
        for (const glm::dvec3& offset : offsets_) {
            const glm::dvec3 direction = towardSun_ + offset;
            if (glm::dot(hit.normal, direction) > 0 && !caster.blocked(hit, direction)) ++open;
        }
        return static_cast<uint8_t>((open * kLit + kDiscRays / 2) / kDiscRays);
    }

private:
    glm::dvec3 towardSun_;
    std::array<glm::dvec3, kDiscRays> offsets_{};
};

uint8_t classify(const RayCaster& caster, const CameraRays& camera, const glm::dvec2& pixel,
                 const std::optional<Hit>& hit, const std::optional<glm::dvec3>& towardSun) {
    if (!hit) return kNotScored;
    if (!towardSun) return kLit;
    if (glm::dot(hit->normal, *towardSun) < kLeastScoredCosine) return kNotScored;
    if (nearAnotherSurface(caster, camera, pixel, *hit)) return kNotScored;
    return caster.blocked(*hit, *towardSun) ? kShadowed : kLit;
}

}  // namespace

RayTracer::RayTracer(const scene::Scene& scene, const scene::Pose& pose)
    : geometry_(std::make_shared<Geometry>(scene, pose)) {}

Truth RayTracer::trace(const scene::View& view, uint32_t width, uint32_t height,
                       std::optional<double> sunDegrees) const {
    // Around the eye, rounding grows with distance just as a pixel does, wherever in the world the eye is.
    const RayCaster caster(*geometry_, view.eye);
    const CameraRays camera(view, width, height);
    Truth truth{width, height, std::vector<uint8_t>(size_t{width} * height)};
    if (sunDegrees) truth.discShares.resize(truth.bytes.size(), kLit);
    std::optional<SunDisc> disc;
    if (sunDegrees && view.towardSun) disc.emplace(*view.towardSun, *sunDegrees);

    std::atomic<uint32_t> nextRow = 0;
    const auto traceRows = [&] {
        for (uint32_t y = nextRow++; y < height; y = nextRow++) {
            for (uint32_t x = 0; x < width; ++x) {
                const size_t index = size_t{y} * width + x;
                const glm::dvec2 pixel = glm::dvec2(x, y) + 0.5;
                const std::optional<Hit> hit = caster.firstVisible(camera.through(pixel));
                truth.bytes[index] = classify(caster, camera, pixel, hit, view.towardSun);
                if (disc && hit && truth.bytes[index] != kNotScored) {
                    truth.discShares[index] = disc->shareSeenFrom(caster, *hit);
                }
            }
        }
    };
    std::vector<std::jthread> workers;
    for (unsigned core = 1; core < std::thread::hardware_concurrency(); ++core) workers.emplace_back(traceRows);
    traceRows();
    workers.clear();
    return truth;
}

}  // namespace sunfit::reference

// Fog and its light shafts.
#include <algorithm>

#include "reference/point_tracer.h"
#include "tests/receivers/fixture.h"

namespace sunfit::test {
namespace {

/// Undoes sRGB and, by bisection, the tone curve; up to the exposure.
double radianceOf(uint8_t byte) {
    const double shown = std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
    glm::dvec2 range(0, 16);
    while (range.y - range.x > 1e-6) {
        const double x = (range.x + range.y) / 2;
        range[x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14) < shown ? 0 : 1] = x;
    }
    return range.x;
}

class Fog : public ReceiverTest {
protected:
    Fog() {
        settings.fogPerMeter = 0.1F;
        addFarWall();
    }

    /// Radiance is linear in the lit share, between that under a roof and that in the open.
    void expectTracedShafts(const glm::dvec3& towardSun) {
        const scene::Scene shadowed = underSlats(scene);
        const reference::PointTracer tracer(shadowed, scene::poseAt(shadowed, {}));
        const Picture open = render(scene);
        const Picture dark = render(underRoof(scene));
        const Picture picture = render(shadowed);
        std::vector<double> truths;
        double errorSum = 0;
        for (uint32_t i = 0; i < picture.width * picture.height; i += 7) {
            const glm::uvec2 at(i % picture.width, i / picture.width);
            const auto seen = [&](const Picture& one) { return radianceOf(one.at(at.x, at.y)); };
            const glm::dvec3 ray = rayThrough(at.x, at.y);
            const double meters = ray.x < 0 ? -30 / ray.z : std::numeric_limits<double>::infinity();
            truths.push_back(tracer.litShareOfFog(view.eye, ray, meters, settings.fogPerMeter, towardSun));
            errorSum += std::abs((seen(picture) - seen(dark)) / (seen(open) - seen(dark)) - truths.back());
        }
        const double meanError = errorSum / static_cast<double>(truths.size());
        RecordProperty("mean_error", std::to_string(meanError));
        const auto [least, most] = std::minmax_element(truths.begin(), truths.end());
        EXPECT_GT(*most - *least, 0.3);
        EXPECT_LT(meanError, 0.025);
    }
};

TEST_F(Fog, ShaftsMatchTracedRaysBeforeAWallAndTheSky) { expectTracedShafts(*view.towardSun); }

TEST_F(Fog, ASecondSunMakesShaftsUnderTheExactFilter) {
    settings.shadows.filter = SUNFIT_FILTER_EXACT;
    settings.shadows.mask_only = true;
    view.towardSecondSun = std::exchange(view.towardSun, std::nullopt);
    scene.secondSun = scene::Sun{};
    expectTracedShafts(view.towardSecondSun.value());
}

TEST_F(Fog, ItHidesWhatBeersLawSays) {
    settings.fogPerMeter = 0.02F;
    view.towardSun.reset();
    const double black = radianceOf(render(scene).at(44, 32));
    scene.materials[0].baseColor = glm::vec4(0.5F);
    const double grey = radianceOf(render(scene).at(44, 32));
    settings.fogPerMeter = 0;
    const double clear = radianceOf(render(scene).at(44, 32));
    EXPECT_NEAR((grey - black) / clear, std::exp(0.02 * 30 / rayThrough(44, 32).z), 0.03);
}

TEST_F(Fog, ItIsAStageOfItsOwnAndOnlyWhenOn) {
    const auto hasStage = [&] {
        const std::vector<renderer::StageTime> stages = render(scene).statistics.stages;
        return std::any_of(stages.begin(), stages.end(), [](const auto& stage) { return stage.name == "fog"; });
    };
    settings.show = renderer::Show::Nothing;
    EXPECT_TRUE(hasStage());
    settings.fogPerMeter = 0;
    EXPECT_FALSE(hasStage());
}

}  // namespace
}  // namespace sunfit::test

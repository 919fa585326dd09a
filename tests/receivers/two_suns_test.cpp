// Two directional lights.
#include "reference/ray_tracer.h"
#include "tests/receivers/fixture.h"

namespace sunfit::test {
namespace {

using TwoSuns = ReceiverTest;

TEST_F(TwoSuns, EachCastsItsOwnShadowInItsOwnColour) {
    scene::addObject(scene, scene::planeMesh(100, -3));
    scene = underSlats(scene);
    scene.sun = scene::Sun{.color = {1, 0, 0}};
    scene.secondSun = scene::Sun{.color = {0, 1, 0}};
    view.target.y = -7;
    view.towardSecondSun = glm::normalize(glm::dvec3(-0.5, 1, 0.2));
    const Picture picture = render(scene);
    const Picture dark = render(underRoof(scene));

    const reference::RayTracer tracer(scene, scene::poseAt(scene, {}));
    for (const uint32_t channel : {0, 1}) {
        std::vector<uint8_t> mask;
        for (size_t i = channel; i < picture.pixels.size(); i += 3) {
            mask.push_back(picture.pixels[i] > dark.pixels[i] + 45 ? reference::kLit : reference::kShadowed);
        }
        scene::View traced = view;
        if (channel == 1) traced.towardSun = view.towardSecondSun;
        const reference::Score score = reference::score(tracer.trace(traced, picture.width, picture.height), mask);
        RecordProperty("wrong_percent_" + std::to_string(channel), std::to_string(100 * score.wrongShare()));
        EXPECT_GT(score.scored, mask.size() / 2);
        EXPECT_LT(score.wrongShare(), 0.015);
    }
}

}  // namespace
}  // namespace sunfit::test

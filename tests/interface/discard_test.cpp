// Frames that are recorded and never submitted.
#include "tests/interface/canvas.h"

namespace sunfit::test {
namespace {

class Discard : public RasterTest {
protected:
    void discardFrame() {
        const Canvas canvas(context);
        recordAndDiscard(context, [&](Commands& commands) {
            const sunfit_vk_surfaces surfaces = canvas.upload(commands, Eye().depths());
            recordMaps(commands, view, Shot{&casters}.frame(), &surfaces);
            sunfit_vk_view_resolve(view.handle, commands.handle(), VK_NULL_HANDLE);
        });
    }

    const Card first = cardOver({-3, 0});
    const Card second = cardOver({3, 1});
    const sunfit_mesh mesh = casters.addMesh(Grid().desc());
    const sunfit_instance instance = casters.add(mesh, first);
};

TEST_P(Discard, OfTheVeryFirstFramesLosesNothing) {
    discardFrame();
    discardFrame();
    EXPECT_TRUE(showsShadowsOf(view.shoot({.casters = &casters, .intoOwnMask = true}), {first}));
}

TEST_P(Discard, OfAFrameThatGrewTheSetKeepsTheOldCastersAndTheNew) {
    EXPECT_TRUE(shows({first}));
    const sunfit_instance added = casters.add(casters.addMesh(Grid(60).desc()), second);
    discardFrame();
    EXPECT_TRUE(shows({first, second}));
    sunfit_instance_remove(casters.handle, added);
    discardFrame();
    casters.update(instance, mesh, cardOver({0, -1}));
    EXPECT_TRUE(shows({cardOver({0, -1})}));
}

TEST_P(Discard, RefusesCallsThatBuildOnTheLostFrame) {
    discardFrame();
    context.run([&](Commands& commands) {
        const sunfit_vk_surfaces surfaces = view.uploadDepth(commands, {});
        const sunfit_frame frame = Shot{&casters}.frame();
        const auto fit = [&] { return sunfit_vk_view_fit(view.handle, commands.handle(), &frame, &surfaces); };
        const auto resolve = [&] { return sunfit_vk_view_resolve(view.handle, commands.handle(), VK_NULL_HANDLE); };
        EXPECT_TRUE(context.refuses(fit, SUNFIT_INVALID_ORDER, "discarded"));
        EXPECT_TRUE(context.refuses(resolve, SUNFIT_INVALID_ORDER, "discarded"));
    });
    EXPECT_EQ(sunfit_context_discard_frame(nullptr), SUNFIT_INVALID_ARGUMENT);
    EXPECT_TRUE(shows({first}));
}

INSTANTIATE_TEST_SUITE_P(, Discard, kRasters, rasterName);

}  // namespace
}  // namespace sunfit::test

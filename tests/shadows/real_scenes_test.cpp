// Wrong pixels on five real scenes, against those of other engines with as many texels.
#include "reference/truth.h"
#include "scene/gltf/load.h"
#include "scene/png.h"
#include "scene/views_file.h"
#include "tests/shadows/fixture.h"
#include "tests/support/data.h"

namespace sunfit::test {
namespace {

/// The fewest that Babylon.js, three.js or PlayCanvas gets wrong, each tuned for the scene.
struct BestPeer {
    const char* scene;
    double wrongPercent;
};
constexpr std::array<BestPeer, 5> kBestPeers{
    {{"bistro", 1.96}, {"issum", 0.97}, {"ship", 0.56}, {"terrain", 0.39}, {"tokyo", 0.64}}};
/// The geometric mean of Babylon.js with its depth fit.
constexpr double kLeadingPeerPercent = 0.89;

double wrongPercentOf(const std::filesystem::path& data, const std::string& name, sunfit_filter filter) {
    const scene::Scene scene = scene::loadGltf(data / "scenes" / (name + ".glb"));
    const scene::View view = scene::loadViews(data / "views" / (name + ".json"), {}).front();
    const scene::Image image = scene::readImage(data / "views" / (name + "." + view.name + ".png"));
    reference::Truth truth{image.width, image.height};
    for (size_t i = 0; i < image.rgba.size(); i += 4) truth.bytes.push_back(image.rgba[i]);

    const sunfit_settings shadows{.cascade_count = 4, .resolution = 1024, .filter = filter, .mask_only = true};
    const Shot shot = Viewport(scene).render(view, {.width = truth.width, .height = truth.height, .shadows = shadows});
    const reference::Score score = reference::score(truth, shot.mask.pixels);
    EXPECT_GT(score.scored, 250'000);
    return 100 * score.wrongShare();
}

TEST(RealScenes, HaveAtMostHalfTheLeadingPeersWrongPixelsAndNoneHasMoreThanAnyPeer) {
    const auto data = dataFolder();
    if (!data) GTEST_SKIP() << "SUNFIT_DATA_DIR does not hold the scenes";
    double product = 1;
    for (const BestPeer& peer : kBestPeers) {
        const double wrongPercent = wrongPercentOf(*data, peer.scene, SUNFIT_FILTER_PCF1);
        RecordProperty(peer.scene, std::to_string(wrongPercent));
        EXPECT_LE(wrongPercent, peer.wrongPercent) << peer.scene;
        product *= wrongPercent;
    }
    EXPECT_LE(std::pow(product, 1.0 / kBestPeers.size()), kLeadingPeerPercent / 2);
}

TEST(RealScenes, HaveAtMostATwentiethOfTheLeadingPeersWrongPixelsWithTheExactFilter) {
    const auto data = dataFolder();
    if (!data) GTEST_SKIP() << "SUNFIT_DATA_DIR does not hold the scenes";
    double product = 1;
    for (const BestPeer& peer : kBestPeers) {
        const double wrongPercent = wrongPercentOf(*data, peer.scene, SUNFIT_FILTER_EXACT);
        RecordProperty(peer.scene, std::to_string(wrongPercent));
        EXPECT_LE(wrongPercent, 0.2) << peer.scene;
        product *= wrongPercent;
    }
    EXPECT_LE(std::pow(product, 1.0 / kBestPeers.size()), kLeadingPeerPercent / 20);
}

}  // namespace
}  // namespace sunfit::test

// A cached frame equals the same fit redrawn, and costs only what has changed.
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

sunfit_settings withoutCaching(sunfit_raster raster) {
    sunfit_settings settings = smallMaps(raster);
    settings.disable_caching = true;
    return settings;
}

class Caching : public RasterTest {
protected:
    struct Pair {
        Picture cached;
        Picture redrawn;
    };

    Pair shootBoth(const Eye& eye = {}) { return {view.shoot({&casters, eye}), uncached.shoot({&casters, eye})}; }

    /// Cards all over the picture.
    std::vector<Card> addStillCards() {
        std::vector<Card> cards;
        for (const double y : {-3.0, 0.0, 3.0}) {
            for (const double x : {-4.5, -1.5, 1.5, 4.5}) casters.add(fine, cards.emplace_back(cardOver({x, y}, 1)));
        }
        return cards;
    }

    View uncached{context, withoutCaching(GetParam())};
    const Grid fineGrid{16};
    const sunfit_mesh fine = casters.addMesh(OneJoint(fineGrid).desc);
    const sunfit_mesh coarse = casters.addMesh(OneJoint(Grid()).desc);
};

TEST_P(Caching, AStillFrameDrawsNothing) {
    const std::vector<Card> cards = addStillCards();
    const Pair first = shootBoth();
    const Pair second = shootBoth();
    EXPECT_TRUE(showsShadowsOf(second.cached, cards));
    EXPECT_TRUE(sameMask(second.cached, second.redrawn));
    EXPECT_GE(first.cached.counters.triangles_rasterized, cards.size() * fineGrid.desc().triangle_count);
    EXPECT_EQ(second.cached.counters.triangles_rasterized, 0U);
    EXPECT_EQ(second.cached.counters.tiles_drawn, 0U);
    EXPECT_EQ(second.redrawn.counters.triangles_rasterized, first.redrawn.counters.triangles_rasterized);
}

TEST_P(Caching, ASmallMoverRedrawsASmallShare) {
    addStillCards();
    const sunfit_instance mover = casters.add(coarse, cardOver({0, 1}, 0.3, 1));
    const Picture before = shootBoth().cached;
    casters.update(mover, coarse, cardOver({0, 1.5}, 0.3, 1));
    const auto [cached, redrawn] = shootBoth();
    EXPECT_FALSE(sameMask(cached, before));
    EXPECT_TRUE(sameMask(cached, redrawn));
    EXPECT_LT(cached.counters.triangles_rasterized, redrawn.counters.triangles_rasterized / 4);
    EXPECT_LT(cached.counters.tiles_drawn, redrawn.counters.tiles_drawn / 8);
}

TEST_P(Caching, AViewThatSkipsUpdatesCatchesUp) {
    std::vector<Card> cards = {cardOver({-3, 0}), cardOver({3, 0})};
    const std::array instances = {casters.add(coarse, cards[0]), casters.add(fine, cards[1])};
    EXPECT_TRUE(shows(cards));
    for (size_t i = 0; i < 2; ++i) {
        cards[i].worldFromCard[3].y += 3;
        casters.update(instances[i], fine, cards[i]);
        uncached.shoot({&casters});
    }
    EXPECT_TRUE(shows(cards));
}

/// Makes one random change at a time to the casters near the camera, or to the camera.
class Wanderer {
public:
    Wanderer(Casters& casters, std::array<sunfit_mesh, 2> meshes) : casters_(casters), meshes_(meshes) {
        for (int i = 0; i < 12; ++i) add();
    }

    void change() {
        const size_t pick = random_() % instances_.size();
        switch (random_() % 8) {
            case 0:
                add();
                break;
            case 1:
                if (instances_.size() == 1) break;
                sunfit_instance_remove(casters_.handle, instances_[pick]);
                instances_.erase(instances_.begin() + static_cast<ptrdiff_t>(pick));
                break;
            case 2:
                replace(instances_[pick]);
                break;
            case 3:
                casters_.pose(instances_[pick], glm::translate(glm::dmat4(1), {within(2), within(2), within(0.5)}));
                break;
            case 4:
                eye.target += glm::dvec2{within(1.5), within(1.5)};
                break;
            default:
                eye.target += glm::dvec2{0.1, within(0.1)};
        }
    }

    Eye eye;

private:
    /// The standard's distributions differ between libraries, but its engines do not.
    double within(double most) { return most * (static_cast<double>(random_() % 2001) / 1000 - 1); }
    sunfit_mesh anyMesh() { return meshes_[random_() % 2]; }
    Card anyCard() {
        const std::array numbers = {within(9), within(7), within(0.7), within(2)};
        return cardOver(eye.target + glm::dvec2(numbers[0], numbers[1]), 1 + numbers[2], 3 + numbers[3]);
    }
    void replace(sunfit_instance instance) {
        const sunfit_mesh mesh = anyMesh();
        const Card card = anyCard();
        casters_.update(instance, mesh, card, random_() % 5 == 0 ? 1 : 0);
    }
    void add() {
        const sunfit_mesh mesh = anyMesh();
        instances_.push_back(casters_.add(mesh, anyCard()));
    }

    Casters& casters_;
    std::array<sunfit_mesh, 2> meshes_;
    std::vector<sunfit_instance> instances_;
    std::mt19937 random_{1};
};

TEST_P(Caching, EveryFrameOfARandomWalkEqualsTheSameFitRedrawn) {
    constexpr int kFrames = 80;
    Wanderer wanderer(casters, {fine, coarse});
    int framesPartlyKept = 0;
    for (int frame = 0; frame < kFrames; ++frame) {
        for (int changes = 0; changes <= frame % 3; ++changes) wanderer.change();
        const auto [cached, redrawn] = shootBoth(wanderer.eye);
        ASSERT_TRUE(sameMask(cached, redrawn)) << "frame " << frame;
        ASSERT_FALSE(showsShadowsOf(redrawn, {})) << "frame " << frame << " has no shadow to compare";
        if (cached.counters.tiles_drawn > 0 && cached.counters.tiles_drawn < redrawn.counters.tiles_drawn) {
            ++framesPartlyKept;
        }
    }
    EXPECT_GT(framesPartlyKept, kFrames / 4);
}

INSTANTIATE_TEST_SUITE_P(Rasters, Caching, kRasters, rasterName);

}  // namespace
}  // namespace sunfit::test

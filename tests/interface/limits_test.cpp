// Lowered limits split the work, and leave the mask as it is.
#include <glm/gtc/matrix_transform.hpp>

#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

sunfit_vk_context_desc limitedTo(const sunfit_vk_limits& limits) {
    sunfit_vk_context_desc desc = sharedContext().headless.contextDesc();
    desc.limits = limits;
    return desc;
}

/// Twelve cards, each a mesh of its own: fine and coarse, opaque and cut out, rigid and posed, from arrays and buffers.
class Mixture {
public:
    explicit Mixture(Context& context) : casters(context) {
        const std::array<uint8_t, 2> halves = {255, 0};
        const sunfit_alpha_image image = casters.addImage({halves.data(), 2, 1});
        for (uint32_t i = 0; i < 12; ++i) {
            const Grid grid(i % 4 == 3 ? 1 : 24);
            const OneJoint rigged(grid);
            sunfit_mesh_desc desc = i % 4 == 1 ? rigged.desc : grid.desc();
            Card card = cardOver(glm::dvec2(glm::uvec2(i % 4, i / 4)) * 2.8 - glm::dvec2(4.2, 2.5), 1);
            if (i % 4 == 2) {
                // With this stride, the positions span more than the largest buffer that may be bound.
                std::vector<std::array<glm::vec3, 32>> sparse(grid.positions.size());
                for (size_t vertex = 0; vertex < sparse.size(); ++vertex) sparse[vertex][0] = grid.positions[vertex];
                desc.positions = {.buffer = nameOf(*buffers_.emplace_back(context.bufferOf(sparse))),
                                  .stride = sizeof sparse[0]};
            }
            if (i % 3 == 0) {
                desc.alpha = {.cutoff = 0.5F,
                              .image = image,
                              .uvs = {.data = grid.positions.data(), .stride = sizeof(glm::vec3)},
                              .wrap_u = SUNFIT_WRAP_CLAMP};
                card = cutOut(card, [](glm::dvec2 point) { return point.x < 0.5; });
            }
            instances.push_back(casters.add(casters.addMesh(desc), card));
            if (i % 4 == 1) {
                const glm::dmat4 shrink = glm::scale(glm::dmat4(1), glm::dvec3(0.75));
                casters.pose(instances.back(), shrink);
                card.worldFromCard *= shrink;
            }
            cards.push_back(card);
        }
    }

    void removeCard(ptrdiff_t index) {
        sunfit_instance_remove(casters.handle, instances[index]);
        instances.erase(instances.begin() + index);
        cards.erase(cards.begin() + index);
    }

    Casters casters;
    std::vector<sunfit_instance> instances;
    std::vector<Card> cards;

private:
    std::vector<std::unique_ptr<gpu::Buffer>> buffers_;
};

class Limits : public testing::TestWithParam<sunfit_raster> {
protected:
    /// Compares a first frame, and a cached one with a caster gone. Returns the limited context's first.
    Picture expectSameMixture(Context& limited) {
        Mixture freeMixture(unlimited);
        Mixture limitedMixture(limited);
        View freeView(unlimited, settings);
        View limitedView(limited, settings);
        std::vector<Picture> pictures;
        for (const ptrdiff_t card : {10, 0}) {
            const Picture& picture = pictures.emplace_back(limitedView.shoot({&limitedMixture.casters}));
            const Picture expected = freeView.shoot({&freeMixture.casters});
            EXPECT_TRUE(showsShadowsOf(picture, limitedMixture.cards));
            EXPECT_TRUE(sameMask(picture, expected));
            EXPECT_EQ(expected.counters.clusters_spilled, 0U);
            freeMixture.removeCard(card);
            limitedMixture.removeCard(card);
        }
        return pictures[0];
    }

    Context& unlimited = sharedContext();
    sunfit_settings settings = smallMaps(GetParam());
};

TEST_P(Limits, GeometrySpreadsOverSeveralBuffers) {
    Context limited(unlimited.headless, limitedTo({.max_buffer_bytes = 128 << 10}));
    expectSameMixture(limited);

    Mixture mixture(limited);
    limited.run([&](Commands& commands) { sunfit_vk_casters_update(mixture.casters.handle, commands.handle()); });
    std::array<sunfit_vk_posed_vertices, 2> posed{};
    sunfit_vk_instance_posed_vertices(mixture.casters.handle, mixture.instances[1], &posed[0]);
    sunfit_vk_instance_posed_vertices(mixture.casters.handle, mixture.instances[9], &posed[1]);
    EXPECT_NE(posed[0].positions.buffer, posed[1].positions.buffer);
}

TEST_P(Limits, FullListsSpillAndDropNothing) {
    // The shorter lists overflow with clusters, and the longer only with triangles or their jobs.
    for (const uint32_t entries : {1U, 200U}) {
        SCOPED_TRACE(testing::Message() << entries << " entries");
        Context limited(unlimited.headless, limitedTo({.max_list_entries = entries}));
        const Picture picture = expectSameMixture(limited);
        if (entries == 1 || GetParam() == SUNFIT_RASTER_HARDWARE) {
            EXPECT_GT(picture.counters.clusters_spilled, 0U);
        }
    }
}

TEST_P(Limits, WorkOfMoreGroupsThanOneAxisAllowsIsAllDone) {
    // Over 256 groups of 64 instances, which tile one card, so that any that is missed leaves a hole.
    constexpr uint32_t kAcross = 132;
    const Card card = cardOver({0, 0}, 3.5);
    const auto shoot = [&](Context& context) {
        Casters casters(context);
        const sunfit_mesh mesh = casters.addMesh(Grid().desc());
        for (uint32_t i = 0; i < kAcross * kAcross; ++i) {
            const glm::dvec2 middle =
                (2.0 * glm::dvec2(glm::uvec2(i % kAcross, i / kAcross)) + 1.0) / double{kAcross} - 1.0;
            casters.add(mesh, {glm::scale(glm::translate(card.worldFromCard, {middle, 0}), glm::dvec3(1.5 / kAcross))});
        }
        return View(context, settings).shoot({&casters});
    };
    Context limited(unlimited.headless, limitedTo({.max_dispatch_groups = 256}));
    const Picture picture = shoot(limited);
    EXPECT_TRUE(showsShadowsOf(picture, {card}));
    EXPECT_TRUE(sameMask(picture, shoot(unlimited)));
    EXPECT_GE(picture.counters.triangles_rasterized, 2 * kAcross * kAcross);
}

INSTANTIATE_TEST_SUITE_P(Rasters, Limits, kRasters, rasterName);

class ExactLimits : public Limits {
protected:
    ExactLimits() { settings.filter = SUNFIT_FILTER_EXACT; }
};

TEST_P(ExactLimits, ThePictureIsTracedInBandsOfRows) {
    // A sample takes 16 bytes, so this buffer holds two thirds of the picture's.
    Context limited(unlimited.headless, limitedTo({.max_buffer_bytes = 128 << 10}));
    expectSameMixture(limited);
    settings.edge_samples = 3;
    expectSameMixture(limited);
}

TEST_P(ExactLimits, FullListsSpillAndDropNothing) {
    settings.mask_only = true;
    for (const uint32_t entries : {1U, 200U}) {
        SCOPED_TRACE(testing::Message() << entries << " entries");
        Context limited(unlimited.headless, limitedTo({.max_list_entries = entries}));
        const Picture picture = expectSameMixture(limited);
        EXPECT_TRUE(entries > 1 || picture.counters.clusters_spilled > 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Rasters, ExactLimits, testing::Values(SUNFIT_RASTER_HARDWARE), rasterName);

TEST(LimitsExceeded, WhatCannotFitIsRefusedAndTheRestStillCasts) {
    Context context(sharedContext().headless, limitedTo({.max_buffer_bytes = 16 << 10}));
    Casters casters(context);
    uint64_t name = 0;
    const Grid large(40);
    const sunfit_mesh_desc largeDesc = large.desc();
    EXPECT_TRUE(context.refuses([&] { return sunfit_mesh_add(casters.handle, &largeDesc, &name); },
                                SUNFIT_LIMIT_EXCEEDED, "largest buffer"));
    const std::vector<uint8_t> texels(size_t{200} * 200);
    const sunfit_alpha_image_desc image{texels.data(), 200, 200};
    EXPECT_TRUE(context.refuses([&] { return sunfit_alpha_image_add(casters.handle, &image, &name); },
                                SUNFIT_LIMIT_EXCEEDED, "alpha image"));

    const Card card = cardOver({0, 0});
    const Grid small(8);
    const OneJoint rigged(small);
    const auto addUntilRefused = [&](const sunfit_mesh_desc& mesh) {
        const sunfit_instance_desc desc = instanceOf(casters.addMesh(mesh), card);
        sunfit_status status = SUNFIT_OK;
        for (int i = 0; i < 1000 && status == SUNFIT_OK; ++i)
            status = sunfit_instance_add(casters.handle, &desc, &name);
        return status;
    };
    EXPECT_TRUE(context.refuses([&] { return addUntilRefused(rigged.desc); }, SUNFIT_LIMIT_EXCEEDED, "posed copy"));
    EXPECT_TRUE(context.refuses([&] { return addUntilRefused(small.desc()); }, SUNFIT_LIMIT_EXCEEDED, "instances"));
    EXPECT_TRUE(showsShadowsOf(View(context, smallMaps()).shoot({&casters}), {card}));
}

}  // namespace
}  // namespace sunfit::test

// Multisampled depth, a weapon before the lens, several viewports, and two eyes.
#include <gmock/gmock.h>

#include "examples/common/draw.h"
#include "interface_shaders.h"
#include "src/shadows/layouts.h"
#include "tests/interface/canvas.h"

namespace sunfit::test {
namespace {

/// The ground casts too, so a surface that is rebuilt in the wrong place shows as acne.
class Eyes : public InterfaceTest {
protected:
    Eyes() { casters.add(square, groundCard()); }

    void configure(const std::function<void(sunfit_settings&)>& change) {
        sunfit_settings settings = smallMaps();
        change(settings);
        sunfit_view_configure(view.handle, &settings);
    }

    Picture shoot(const std::function<sunfit_vk_surfaces(Commands&)>& makeDepth) {
        View::Pending pending;
        context.run([&](Commands& commands) {
            const sunfit_vk_surfaces surfaces = makeDepth(commands);
            recordMaps(commands, view, Shot{&casters}.frame(), &surfaces);
            sunfit_vk_view_resolve(view.handle, commands.handle(), canvas.freshMask(commands));
            pending = canvas.read(commands, {});
        });
        return pending();
    }

    const sunfit_mesh square = casters.addMesh(Grid().desc());
    const Canvas canvas{context};
};

class Multisampled : public Eyes {
protected:
    static constexpr uint32_t kWireRow = 4;

    /// Draws level bands of the ground's plane, each between two rows, with four samples.
    Picture shootBands(const std::vector<glm::vec2>& bands) {
        const sunfit_vk_context_desc& desc = context.headless.contextDesc();
        example::Objects objects(desc.device, desc.physical_device);
        std::vector<example::Vector> vertices;
        const auto corner = [](float x, float rows) {
            return example::Vector{x, 2 * rows / kHeight - 1, groundDepthAt(rows)};
        };
        for (const glm::vec2 rows : bands)
            example::appendQuad(vertices,
                                {corner(-1, rows.x), corner(1, rows.x), corner(1, rows.y), corner(-1, rows.y)});
        const example::Mesh mesh = example::makeMesh(objects, vertices);
        const example::Image depth =
            objects.makeImage({kWidth, kHeight}, VK_FORMAT_D32_SFLOAT, example::kDepthUsage, VK_SAMPLE_COUNT_4_BIT);
        const example::Pass pass = objects.makeDepthPass(depth);
        VkPipeline pipeline =
            objects.makePipeline({.layout = objects.makeBindings({VK_DESCRIPTOR_TYPE_SAMPLER}, 4).layout,
                                  .renderPass = pass.handle,
                                  .vertexCode = kScreenVertex.code,
                                  .samples = depth.samples});
        return shoot([&](Commands& commands) {
            pass.begin(commands.handle());
            vkCmdBindPipeline(commands.handle(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            mesh.draw(commands.handle());
            vkCmdEndRenderPass(commands.handle());
            return sunfit_vk_surfaces{.depth = {depth.view, example::kDepthLayout}, .depth_samples = depth.samples};
        });
    }

    /// At the sample of each pixel that the wire covers, five eighths across it and seven eighths down.
    std::vector<glm::vec4> probeWire() {
        const Eye eye;
        std::vector<glm::vec4> positions;
        for (uint32_t pixel = kWireRow * kWidth; positions.size() < kWidth; ++pixel) {
            const glm::dvec3 across = eye.groundAt(kWireRow * kWidth + 1) - eye.groundAt(kWireRow * kWidth);
            const glm::dvec3 sample = glm::mix(eye.groundAt(pixel), eye.groundAt(pixel + kWidth), 0.375) + across / 8.0;
            positions.emplace_back(sample - eye.position(), 0);
        }
        return probe(context, view, kProbeGlsl, positions);
    }

    const glm::vec2 ground{40, kHeight};
    // It misses the pixels' centres, and their first three samples.
    const glm::vec2 wire{kWireRow + 0.75, kWireRow + 1};
};

TEST_F(Multisampled, AWireThinnerThanAPixelAgainstTheSkyIsInsideACascadeAndShadowed) {
    casters.add(square, cardOver(Eye().groundAt(kWireRow * kWidth + 32)));
    const auto inNoCascade = testing::Truly([](glm::vec4 answers) { return answers.y == SUNFIT_MAX_CASCADES; });
    shootBands({ground});
    ASSERT_THAT(probeWire(), testing::Contains(inNoCascade)) << "the ground's own fit holds the wire";

    shootBands({ground, wire});
    const std::vector<glm::vec4> answers = probeWire();
    EXPECT_THAT(answers, testing::Each(testing::Not(inNoCascade)));
    for (uint32_t x = 24; x < 40; ++x) EXPECT_NEAR(answers[x].x, 0, 1e-6) << "column " << x;
    for (uint32_t x = 56; x < kWidth; ++x) EXPECT_GT(answers[x].x, 0.99) << "column " << x;
}

TEST_F(Multisampled, TheMaskHasNoAcne) {
    const Card card = cardOver({1, -1.5}, 1.2);
    casters.add(square, card);
    for (const sunfit_filter filter : {SUNFIT_FILTER_PCF3, SUNFIT_FILTER_EXACT}) {
        configure([&](sunfit_settings& settings) { settings.filter = filter; });
        EXPECT_TRUE(showsShadowsOf(shootBands({ground, wire}), {card})) << "filter " << filter;
    }
}

/// A level plate, 20 cm from the lens, fills the picture's lower right corner.
class Weapon : public testing::WithParamInterface<sunfit_fit>, public Eyes {
protected:
    static bool holds(uint32_t pixel) { return pixel % kWidth >= 96 && pixel / kWidth >= 72; }

    /// Takes the weapon's pixels out of the picture, and leaves lit ground in their place. A `groundNearness` of zero
    /// makes the ground sky.
    std::vector<uint8_t> shootWeapon(float nearMeters, float groundNearness = 1) {
        configure([&](sunfit_settings& settings) {
            settings.fit = GetParam();
            settings.near_distance = nearMeters;
        });
        std::vector<float> depths = Eye().depths();
        for (uint32_t pixel = 0; pixel < depths.size(); ++pixel) depths[pixel] *= holds(pixel) ? 55 : groundNearness;
        picture = shoot([&](Commands& commands) { return canvas.upload(commands, depths); });
        std::vector<uint8_t> weapon;
        for (uint32_t pixel = 0; pixel < depths.size(); ++pixel) {
            if (holds(pixel)) weapon.push_back(std::exchange(picture.mask[pixel], 255));
        }
        return weapon;
    }

    void roofOverCamera() {
        const glm::dvec3 eye = Eye().position();
        casters.add(square, cardOver(eye - kTowardSun * eye.z, 1, eye.z + 2));
    }

    float narrowestCascadeMeters() {
        const glsl::SunfitFit fit = context.read<glsl::SunfitFit>(view.resources().fit).front();
        float narrowest = INFINITY;
        for (const glsl::SunfitCascade& cascade : std::span(fit.cascades).first(fit.cascadeCount))
            narrowest = std::min(narrowest, std::ranges::max(cascade.metersPerTexel) * fit.lookup.resolution);
        return narrowest;
    }

    Picture picture;
};

TEST_P(Weapon, TakesNoCascadeAndStillReceivesShadows) {
    const Card card = cardOver({-2, 1});
    casters.add(square, card);
    shootWeapon(0);
    ASSERT_LT(narrowestCascadeMeters(), 2) << "unasked, the weapon has a cascade to itself";

    EXPECT_THAT(shootWeapon(1), testing::Each(255));
    EXPECT_GT(narrowestCascadeMeters(), 4);
    EXPECT_TRUE(showsShadowsOf(picture, {card}));

    roofOverCamera();
    EXPECT_THAT(shootWeapon(1), testing::Each(0));
    EXPECT_TRUE(showsShadowsOf(picture, {card}));
}

TEST_P(Weapon, IsShadowedWhenNothingElseIsSeen) {
    roofOverCamera();
    EXPECT_THAT(shootWeapon(1, 0), testing::Each(0));
}

INSTANTIATE_TEST_SUITE_P(, Weapon, testing::Values(SUNFIT_FIT_TIGHT, SUNFIT_FIT_SPHERE),
                         [](const auto& test) { return test.param == SUNFIT_FIT_TIGHT ? "Tight" : "Sphere"; });

TEST_F(Eyes, FourViewportsKeepTheirOwnSunsAndCaches) {
    constexpr double kHeightMeters = 2;
    casters.add(square, cardOver({0, 0}, 1.5, kHeightMeters));
    struct Viewport {
        Eye eye;
        glm::dvec2 towardSun;
        View view;
        View::Pending picture;
    };
    std::array<Viewport, 4> viewports = {{{{{1, 0}}, {1, 0}, {context, smallMaps()}},
                                          {{{0, 1}}, {-1, 0.5}, {context, smallMaps()}},
                                          {{{-1, 0}}, {0, 0}, {context, smallMaps()}},
                                          {{{0, -1}}, {0.2, 1}, {context, smallMaps()}}}};
    for (const bool first : {true, false}) {
        context.run([&](Commands& commands) {
            // All are drawn before any is resolved, so maps that they shared would show.
            for (Viewport& port : viewports) {
                sunfit_frame frame = Shot{&casters, port.eye}.frame();
                std::copy_n(&port.towardSun.x, 2, frame.toward_sun);
                const sunfit_vk_surfaces surfaces = port.view.uploadDepth(commands, port.eye);
                recordMaps(commands, port.view, frame, &surfaces);
            }
            for (Viewport& port : viewports) port.picture = port.view.resolve(commands, {.eye = port.eye});
        });
        for (const Viewport& port : viewports) {
            const glm::dvec2 shadow = (glm::dvec2(kTowardSun) - port.towardSun) * kHeightMeters;
            EXPECT_TRUE(showsShadowsOf(port.picture(), {cardOver(shadow)}));
            EXPECT_EQ(port.picture().counters.tiles_drawn > 0, first);
        }
    }
}

TEST_F(Eyes, TwoShareOneFit) {
    // So far apart that neither's own fit would hold the other's shadow.
    const Eye left;
    const Eye right{{12, 1}};
    const std::vector cards = {cardOver({-2, 0}), cardOver({6, 1}), cardOver({14, 2})};
    for (const Card& card : cards) casters.add(square, card);
    const Canvas second(context);
    const sunfit_camera secondCamera = right.camera();
    sunfit_frame frame = Shot{&casters, left}.frame();
    frame.second_eye = &secondCamera;

    for (const sunfit_filter filter : {SUNFIT_FILTER_PCF3, SUNFIT_FILTER_EXACT}) {
        configure([&](sunfit_settings& settings) { settings.filter = filter; });
        std::array<View::Pending, 2> pictures;
        context.run([&](Commands& commands) {
            const std::array surfaces = {canvas.upload(commands, left.depths()),
                                         second.upload(commands, right.depths())};
            recordMaps(commands, view, frame, surfaces.data());
            sunfit_vk_view_resolve(view.handle, commands.handle(), canvas.freshMask(commands));
            sunfit_vk_view_resolve_second_eye(view.handle, commands.handle(), second.freshMask(commands));
            pictures = {canvas.read(commands, left), second.read(commands, right)};
        });
        EXPECT_TRUE(showsShadowsOf(pictures[0](), cards)) << "first eye, filter " << filter;
        EXPECT_TRUE(showsShadowsOf(pictures[1](), cards)) << "second eye, filter " << filter;
    }
}

}  // namespace
}  // namespace sunfit::test

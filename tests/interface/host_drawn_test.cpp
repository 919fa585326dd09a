// Casters that the host draws itself, inside sunfit's passes.
#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "examples/common/vulkan_objects.h"
#include "interface_shaders.h"
#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

struct HostCard {
    glm::mat4 positionFromCard{1};
    glm::mat4 rightJoint{1};
    float morphWeight = 0;
    uint32_t isDisc = 0;
    uint32_t cascades = UINT32_MAX;
    uint32_t unused = 0;
};

constexpr sunfit_box kBox{{-20, -20, 0}, {20, 20, 4}};

/// Draws cards in one instanced draw, with a pipeline made from the context's pass info alone.
class CardDrawer {
public:
    explicit CardDrawer(Context& context, const sunfit_settings* settings = nullptr)
        : context_(context), objects_(context.headless.contextDesc().device) {
        sunfit_vk_context_pass_info(context.handle, settings, &pass);
        bindings_ = objects_.makeBindings({VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                                          sizeof(glm::uvec2));
        const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                      .depthAttachmentFormat = pass.depth_format};
        pipeline_ = objects_.makePipeline({.layout = bindings_.layout,
                                           .renderPass = pass.render_pass,
                                           .vertexCode = (pass.layered ? kLayeredCardVertex : kCardVertex).code,
                                           .fragmentCode = kCardFragment.code,
                                           .depthCompare = pass.depth_compare,
                                           .depthClamp = pass.depth_clamp,
                                           .next = pass.render_pass == VK_NULL_HANDLE ? &rendering : nullptr});
        const Grid square;
        std::vector<glm::vec3> corners(square.indices.size());
        for (size_t i = 0; i < corners.size(); ++i) corners[i] = square.positions[square.indices[i]];
        corners_ = context.bufferOf(corners);
    }

    /// `shot`, with these cards drawn in it.
    Shot with(const std::vector<Card>& cards, Shot shot = {}, bool culled = false) {
        const glm::dmat4 positionFromWorld = glm::translate(glm::dmat4(1), -shot.eye.position());
        std::vector<HostCard> placed(cards.size(), style);
        for (size_t i = 0; i < cards.size(); ++i)
            placed[i].positionFromCard = positionFromWorld * cards[i].worldFromCard;
        cards_ = context_.bufferOf(placed);
        cardCount_ = static_cast<uint32_t>(cards.size());
        calls.clear();

        shot.hostBox = kBox;
        shot.afterFit = [this, culled](Commands& commands, const sunfit_vk_resources& resources) {
            bindings_.write(0, resources.fit);
            bindings_.write(1, gpu::vulkan::descriptor(*cards_));
            if (culled) cull(commands, resources);
        };
        shot.drawHostCasters = [this](VkCommandBuffer commands, uint32_t first, uint32_t count) {
            draw(commands, {first, count});
        };
        return shot;
    }

    /// As the last frame's culling left them.
    uint32_t cascadesOf(size_t card) { return context_.headless.read<HostCard>(*cards_)[card].cascades; }

    sunfit_vk_pass_info pass{};
    HostCard style;
    /// The first cascade and the count of each call in the last frame.
    std::vector<glm::uvec2> calls;

private:
    void cull(Commands& commands, const sunfit_vk_resources& resources) const {
        const gpu::vulkan::VulkanBuffer fit(resources.fit.buffer);
        const gpu::vulkan::VulkanBuffer tiles(resources.tiles.buffer);
        commands.dispatch({&kCullCards},
                          {gpu::uniform({fit, resources.fit.offset, resources.fit.range}), gpu::storage(*cards_),
                           gpu::storage({tiles, resources.tiles.offset, resources.tiles.range})},
                          {cardCount_});
    }

    void draw(VkCommandBuffer commands, glm::uvec2 cascades) {
        calls.push_back(cascades);
        VkBuffer corners = gpu::vulkan::native(*corners_);
        const VkDeviceSize offset = 0;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        bindings_.bind(commands);
        vkCmdBindVertexBuffers(commands, 0, 1, &corners, &offset);
        vkCmdPushConstants(commands, bindings_.layout, example::Bindings::kStages, 0, sizeof cascades, &cascades);
        vkCmdDraw(commands, 6, cardCount_ * cascades.y, 0, 0);
    }

    Context& context_;
    example::Objects objects_;
    example::Bindings bindings_;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    std::unique_ptr<gpu::Buffer> corners_;
    std::unique_ptr<gpu::Buffer> cards_;
    uint32_t cardCount_ = 0;
};

using Variant = std::tuple<Device, sunfit_raster>;

class HostDrawn : public testing::TestWithParam<Variant> {
protected:
    testing::AssertionResult draws(const std::vector<Card>& cards, const std::vector<Card>& expected) {
        return showsShadowsOf(view.shoot(drawer.with(cards)), expected);
    }

    Context& context = sharedContext(std::get<Device>(GetParam()));
    sunfit_settings settings = smallMaps(std::get<sunfit_raster>(GetParam()));
    View view{context, settings};
    CardDrawer drawer{context};
    // Between them they reach into every cascade.
    const std::vector<Card> spread = {cardOver({-4, -3}), cardOver({4, -3}, 1, 3), cardOver({0, 0}, 1.5, 0.5),
                                      cardOver({-5, 5}), cardOver({5, 5})};
};

TEST_P(HostDrawn, InstancesCastAlone) { EXPECT_TRUE(draws(spread, spread)); }

TEST_P(HostDrawn, LayerOutputTakesOnePassAndOtherwiseEachCascadeHasItsOwn) {
    const sunfit_vk_features enabled = context.headless.contextDesc().enabled;
    EXPECT_EQ(drawer.pass.layered, enabled.layer_output);
    EXPECT_EQ(drawer.pass.render_pass == VK_NULL_HANDLE, enabled.dynamic_rendering);

    const Picture picture = view.shoot(drawer.with(spread));
    using Calls = std::vector<glm::uvec2>;
    const Calls expected = enabled.layer_output ? Calls{{0, 3}} : Calls{{0, 1}, {1, 1}, {2, 1}};
    EXPECT_EQ(drawer.calls, expected);
    EXPECT_EQ(picture.info.render_passes, expected.size());
}

TEST_P(HostDrawn, TheyShareTheMapWithManagedCastersAndLeaveNothingBehind) {
    Casters casters(context);
    // One overlaps the host's first card from above, and one its second from below.
    const std::vector<Card> managed = {cardOver({-2, 0}, 1.5, 6), cardOver({3, 1}, 1.5, 1)};
    casters.add(casters.addMesh(Grid(1).desc()), managed[0]);
    casters.add(casters.addMesh(Grid(32).desc()), managed[1]);
    const std::vector<Card> own = {cardOver({-3, -1}), cardOver({2, 2})};

    EXPECT_TRUE(showsShadowsOf(view.shoot(drawer.with(own, {&casters})), {managed[0], managed[1], own[0], own[1]}));
    EXPECT_TRUE(showsShadowsOf(view.shoot(drawer.with({own[1]}, {&casters})), {managed[0], managed[1], own[1]}));

    Shot withoutBox = drawer.with(own, {&casters});
    withoutBox.hostBox.reset();
    EXPECT_TRUE(showsShadowsOf(view.shoot(withoutBox), managed));
    EXPECT_THAT(drawer.calls, testing::IsEmpty());
}

TEST_P(HostDrawn, TheHostsFragmentShaderCutsThemOut) {
    drawer.style.isDisc = 1;
    const Card card = cardOver({0, 0}, 3);
    EXPECT_TRUE(draws({card}, {cutOut(card, [](glm::dvec2 point) { return glm::length(point) <= 1; })}));
}

TEST_P(HostDrawn, TheHostsVertexShaderMorphsAndSkinsThem) {
    drawer.style.morphWeight = 0.5F;
    drawer.style.rightJoint = glm::translate(glm::mat4(1), {1, 1, 0});
    const Card card = cardOver({0, 0});
    const auto inParallelogram = [](glm::dvec2 point) {
        const double across = (point.x + 1) / 3;
        return across >= 0 && across <= 1 && std::abs(point.y - across) <= 1.5;
    };
    EXPECT_TRUE(draws({card}, {{card.worldFromCard, inParallelogram}}));
}

TEST_P(HostDrawn, ACasterHighInItsBoxCastsWithOrWithoutDepthClamp) {
    const Card high = cardOver({1, 1}, 2, 500);
    Shot shot = drawer.with({high});
    shot.hostBox = {{190, 140, 0}, {210, 160, 500}};
    EXPECT_TRUE(showsShadowsOf(view.shoot(shot), {high}));
}

TEST_P(HostDrawn, ACasterFarAboveItsBoxCastsOnlyWithDepthClamp) {
    const std::vector<Card> high = {cardOver({1, 1}, 2, 5000)};
    EXPECT_TRUE(draws(high, drawer.pass.depth_clamp ? high : std::vector<Card>{}));
}

TEST_P(HostDrawn, UnchangedCastersStayInTheMapAndReachNewGround) {
    const Picture first = view.shoot(drawer.with(spread));
    // Only one card is drawn in this frame, so the other shadows can only be cached ones.
    const Picture kept = view.shoot(drawer.with({spread[0]}, {.hostCastersUnchanged = true}));
    EXPECT_TRUE(sameMask(kept, first));
    EXPECT_EQ(kept.counters.tiles_drawn, 0U);

    for (const double x : {0.3, 0.6, 0.9, 4.0}) {
        const Shot moved = drawer.with(spread, {.eye = {{x, x}}, .hostCastersUnchanged = true}, true);
        EXPECT_TRUE(showsShadowsOf(view.shoot(moved), spread)) << x;
    }
}

TEST_P(HostDrawn, UnchangedCastersSurviveAManagedOneMovingOverThem) {
    Casters casters(context);
    const sunfit_mesh mesh = casters.addMesh(Grid(1).desc());
    const Card own = cardOver({0, 0}, 2);
    const sunfit_instance mover = casters.add(mesh, cardOver({0, 0}, 1, 3));
    view.shoot(drawer.with({own}, {&casters}));

    const Card moved = cardOver({-4, 0}, 1, 3);
    casters.update(mover, mesh, moved);
    const Shot shot = drawer.with({own}, {.casters = &casters, .hostCastersUnchanged = true}, true);
    EXPECT_TRUE(showsShadowsOf(view.shoot(shot), {own, moved}));
}

TEST_P(HostDrawn, TheHostsCullingRejectsWhatCannotShadeAndKeepsTheMask) {
    std::vector<Card> cards = spread;
    // Far to the side, beside the near corner of the picture, and under the ground.
    cards.insert(cards.end(), {cardOver({18, 0}), cardOver({-9, -4}, 0.3), cardOver({0, 2}, 0.5, -6)});
    const Picture whole = View(context, settings).shoot(drawer.with(cards));
    const Picture culled = view.shoot(drawer.with(cards, {}, true));

    EXPECT_TRUE(showsShadowsOf(culled, cards));
    EXPECT_TRUE(sameMask(culled, whole));
    for (size_t card = 0; card < cards.size(); ++card) {
        EXPECT_EQ(drawer.cascadesOf(card) != 0, card < spread.size()) << "card " << card;
    }
    EXPECT_LT(std::popcount(drawer.cascadesOf(0)), 3) << "a card in one corner is drawn into every cascade";
}

TEST_P(HostDrawn, AnAtlasTakesOnePassAndGivesTheArraysMask) {
    for (const uint32_t cascadeCount : {3U, 4U}) {
        settings.cascade_count = cascadeCount;
        settings.layout = SUNFIT_LAYOUT_ARRAY;
        const Picture array = View(context, settings).shoot(drawer.with(spread));
        settings.layout = SUNFIT_LAYOUT_ATLAS;
        const Picture atlas = View(context, settings).shoot(drawer.with(spread));
        EXPECT_TRUE(showsShadowsOf(atlas, spread));
        EXPECT_TRUE(sameMask(atlas, array));
        EXPECT_EQ(atlas.info.render_passes, 1U);
    }
}

TEST_P(HostDrawn, TheyCastIntoSixteenBitMaps) {
    settings.raster = SUNFIT_RASTER_AUTO;
    settings.sixteen_bit_maps = true;
    CardDrawer narrow(context, &settings);
    EXPECT_EQ(narrow.pass.depth_format, VK_FORMAT_D16_UNORM);
    EXPECT_TRUE(showsShadowsOf(View(context, settings).shoot(narrow.with(spread)), spread));
}

TEST_P(HostDrawn, TheyCombineWithTheExactFilterAndLeaveItsEdgesSharp) {
    Casters casters(context);
    const Card managed = cardOver({-3, 0});
    const Card own = cardOver({3, 0});
    casters.add(casters.addMesh(Grid().desc()), managed);
    settings.filter = SUNFIT_FILTER_EXACT;
    for (const bool maskOnly : {false, true}) {
        settings.mask_only = maskOnly;
        View exact(context, settings);
        const Picture alone = exact.shoot({&casters});
        const Picture both = exact.shoot(drawer.with({own}, {&casters}));
        EXPECT_TRUE(showsShadowsOf(both, {managed, own}));
        for (size_t pixel = 0; pixel < both.mask.size(); ++pixel) {
            if (pixel % kWidth >= kWidth / 2) continue;
            ASSERT_EQ(both.mask[pixel], alone.mask[pixel]) << "pixel " << pixel;
        }
    }
}

TEST_P(HostDrawn, TheyCastThroughTheSoftFilters) {
    for (const sunfit_filter filter : {SUNFIT_FILTER_VSM32, SUNFIT_FILTER_PCSS}) {
        settings.filter = filter;
        settings.sun_degrees = 2;
        EXPECT_TRUE(showsShadowsOf(View(context, settings).shoot(drawer.with(spread, {}, true)), spread)) << filter;
    }
}

TEST_P(HostDrawn, TheyAreNotDrawnIntoAFrozenCascade) {
    const Picture first = view.shoot(drawer.with(spread));
    Shot shot = drawer.with(spread);
    shot.frozenCascades = 0b010;
    EXPECT_TRUE(sameMask(view.shoot(shot), first));
    EXPECT_EQ(drawer.calls, (std::vector<glm::uvec2>{{0, 1}, {2, 1}}));
}

std::string variantName(const testing::TestParamInfo<Variant>& info) {
    return (std::get<Device>(info.param) == Device::Full ? "Full" : "Plain") +
           rasterName({std::get<sunfit_raster>(info.param), info.index});
}

INSTANTIATE_TEST_SUITE_P(Paths, HostDrawn, testing::Combine(testing::Values(Device::Full, Device::Plain), kRasters),
                         variantName);

}  // namespace
}  // namespace sunfit::test

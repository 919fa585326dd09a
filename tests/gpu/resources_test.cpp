// The lifetime of buffers and images, copies, and the headless device that runs them.
#include <numeric>

#include <gmock/gmock.h>

#include "tests/support/validated.h"

namespace sunfit::test {
namespace {

using Resources = DeviceTest;

struct Tracked : gpu::vulkan::Retirable {
    explicit Tracked(std::shared_ptr<int> held) : token(std::move(held)) {}
    std::shared_ptr<int> token;
};

TEST(Graveyard, FreesObjectsWhenTheirFrameHasCompletedAndNoSooner) {
    const auto token = std::make_shared<int>();
    gpu::vulkan::Graveyard graveyard;
    for (uint64_t frame = 1; frame <= 3; ++frame) {
        graveyard.beginFrame(frame, 0);
        graveyard.retire(std::make_unique<Tracked>(token));
    }
    EXPECT_EQ(token.use_count(), 4);
    graveyard.beginFrame(4, 2);
    EXPECT_EQ(token.use_count(), 2);
    graveyard.beginFrame(5, 3);
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Resources, OutliveTheirOwnersUntilTheFrameHasRun) {
    const auto result = headless.device().createBuffer(16);
    headless.run([&](gpu::Commands& commands) {
        const auto buffer = headless.device().createBuffer(16);
        const auto image = headless.device().createImage({.format = gpu::Format::R32Uint, .width = 2, .height = 2});
        commands.fill(*buffer, 7);
        commands.barrier(gpu::kTransfer, gpu::kTransfer);
        commands.copy(*buffer, *image);
        commands.copy(*image, *result);
    });
    EXPECT_THAT(headless.read<uint32_t>(*result), testing::ElementsAre(7, 7, 7, 7));
}

TEST_F(Resources, UploadsOfAnySizeArriveFrameAfterFrame) {
    for (const size_t count : {4, 200'000, 200'000, 1'000'000, 4}) {
        std::vector<uint32_t> words(count);
        std::iota(words.begin(), words.end(), static_cast<uint32_t>(headless.frame()));
        const auto buffer = headless.device().createBuffer(count * 4);
        headless.run([&](gpu::Commands& commands) {
            commands.copy(commands.upload(std::as_bytes(std::span(words))), *buffer, 0);
        });
        EXPECT_TRUE(headless.read<uint32_t>(*buffer) == words) << count << " words";
    }
}

TEST_F(Resources, AnImagePastTheDevicesLimitIsRefused) {
    const uint32_t width = headless.device().capabilities().maxImageSize + 1;
    EXPECT_THROW(headless.device().createImage({.format = gpu::Format::R8Unorm, .width = width}), gpu::Error);
}

TEST_F(Resources, StagesAreTimedInOrder) {
    const auto buffer = headless.device().createBuffer(1 << 24);
    const std::vector<renderer::Timestamp> timestamps = headless.run([&](gpu::Commands& commands) {
        commands.endStage("nothing");
        commands.fill(*buffer, 1);
        commands.endStage("fill");
    });
    ASSERT_EQ(timestamps.size(), 2);
    EXPECT_EQ(timestamps[0].stage, "nothing");
    EXPECT_EQ(timestamps[1].stage, "fill");
    EXPECT_GT(timestamps[1].milliseconds, timestamps[0].milliseconds);
}

TEST(Headless, ReportsAMissingBarrier) {
    std::string messages;
    renderer::HeadlessOptions options = validated();
    options.onValidationMessage = [&](const std::string& message) { messages += message; };
    renderer::Headless headless(options);
    const auto from = headless.device().createBuffer(16);
    const auto to = headless.device().createBuffer(16);
    headless.run([&](gpu::Commands& commands) {
        commands.fill(*from, 1);
        commands.copy(*from, *to, 0);
    });
    EXPECT_THAT(messages, testing::HasSubstr("SYNC-HAZARD"));
}

TEST(Headless, WithheldFeaturesAndLoweredLimitsReachTheDevice) {
    renderer::Headless headless(
        validated({.withheld = {.depth_clamp = true, .layer_output = true, .subgroup_arithmetic = true},
                   .limits = {.max_buffer_bytes = 4096}}));
    const gpu::Capabilities& capabilities = headless.device().capabilities();
    EXPECT_FALSE(capabilities.depthClamp || capabilities.layerOutput || capabilities.subgroupArithmetic);
    EXPECT_EQ(capabilities.maxBufferBytes, 4096);
}

}  // namespace
}  // namespace sunfit::test

// The host's allocator and pipeline cache, and frames in flight.
#include <gmock/gmock.h>

#include "tests/interface/host_memory.h"

namespace sunfit::test {
namespace {

TEST_F(HostMemory, MapsComeBackFromThePoolAndLeaveItWhenLongIdle) {
    Casters casters(*context);
    const Card card = cardOver({0, 0});
    casters.add(casters.addMesh(Grid().desc()), card);
    const sunfit_settings plain = smallMaps();
    sunfit_settings atlas = plain;
    atlas.layout = SUNFIT_LAYOUT_ATLAS;
    sunfit_settings soft = plain;
    soft.filter = SUNFIT_FILTER_VSM32;
    soft.sixteen_bit_maps = true;
    View view(*context, plain);
    const auto switchThroughAll = [&] {
        for (const sunfit_settings& settings : {atlas, soft, plain}) {
            sunfit_view_configure(view.handle, &settings);
            EXPECT_TRUE(showsShadowsOf(view.shoot({&casters}), {card}));
        }
    };
    for (int round = 0; round < 2; ++round) switchThroughAll();
    const uint64_t bytesWithAll = allocator.liveBytes;
    allocator.allocationsBeforeFailure = 0;
    for (int round = 0; round < 3; ++round) switchThroughAll();
    EXPECT_EQ(allocator.liveBytes, bytesWithAll);

    allocator.allocationsBeforeFailure = -1;
    for (int frame = 0; frame < 125; ++frame) runIdleFrame();
    EXPECT_LE(allocator.liveBytes, bytesWithAll - uint64_t{3} * 256 * 256 * (4 + 2 + 16));
}

TEST_F(HostMemory, NothingIsFreedOrReusedWhileFramesAreInFlight) {
    auto casters = std::make_unique<Casters>(*context);
    auto view = std::make_unique<View>(*context, smallMaps());
    std::vector<std::pair<View::Pending, Card>> frames;
    // Frames that share a command buffer are all in flight until it is submitted. Each replaces the caster with a
    // larger one and the maps with larger ones.
    context->run([&](Commands& commands) {
        for (uint32_t frame = 0; frame < 5; ++frame) {
            const Card card = cardOver({2.0 * frame - 4, 1});
            const sunfit_mesh mesh = casters->addMesh(Grid(10 + 20 * frame).desc());
            const sunfit_instance instance = casters->add(mesh, card);
            sunfit_settings settings = smallMaps();
            settings.resolution += 32 * frame;
            sunfit_view_configure(view->handle, &settings);
            frames.emplace_back(view->record(commands, {casters.get(), {{0, 0.2 * frame}}}), card);
            sunfit_instance_remove(casters->handle, instance);
            sunfit_mesh_remove(casters->handle, mesh);
            context->beginFrame();
        }
        view.reset();
        casters.reset();
        context->beginFrame();
        EXPECT_EQ(allocator.releases, 0U);
    });
    for (const auto& [picture, card] : frames) EXPECT_TRUE(showsShadowsOf(picture(), {card}));

    const uint64_t inFlightBytes = allocator.liveBytes;
    runIdleFrame();
    uint64_t mapBytes = 0;
    for (const auto& frame : frames) mapBytes += frame.first().info.map_bytes;
    EXPECT_GE(inFlightBytes - allocator.liveBytes, mapBytes);
}

TEST_F(HostMemory, EachCascadeAllocatesOneMoreMapAndSteadyFramesAllocateNoMore) {
    View view(*context, smallMaps());
    constexpr double kMapBytes = 512 * 512 * 4;
    double firstBytes = 0;
    for (uint32_t count = 1; count <= SUNFIT_MAX_CASCADES; ++count) {
        const sunfit_settings settings{.cascade_count = count, .resolution = 512, .raster = SUNFIT_RASTER_HARDWARE};
        sunfit_view_configure(view.handle, &settings);
        view.shoot({});
        // Long enough for the pool to let go of the last maps.
        for (int frame = 0; frame < 125; ++frame) runIdleFrame();
        const auto bytes = static_cast<double>(allocator.liveBytes);
        if (count == 1) firstBytes = bytes;
        // Drivers pad images.
        EXPECT_NEAR(bytes - firstBytes, (count - 1) * kMapBytes, 0.25 * kMapBytes * count) << count << " cascades";
    }
    const uint64_t settledBytes = allocator.liveBytes;
    for (int frame = 0; frame < 10; ++frame) view.shoot({.eye = {{0.1 * frame, 0}}});
    EXPECT_EQ(allocator.liveBytes, settledBytes);
}

// What the loader below saw; Vulkan's entry points take no pointer of the caller's.
std::vector<VkPipelineCache> cachesUsed;

template <auto Create, typename Info>
VKAPI_ATTR VkResult VKAPI_CALL createNotingCache(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                 const Info* infos, const VkAllocationCallbacks* allocator,
                                                 VkPipeline* pipelines) {
    cachesUsed.push_back(cache);
    return Create(device, cache, count, infos, allocator, pipelines);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL deviceFunction(VkDevice device, const char* name) {
    if (std::string_view(name) == "vkCreateComputePipelines") {
        return reinterpret_cast<PFN_vkVoidFunction>(
            &createNotingCache<vkCreateComputePipelines, VkComputePipelineCreateInfo>);
    }
    if (std::string_view(name) == "vkCreateGraphicsPipelines") {
        return reinterpret_cast<PFN_vkVoidFunction>(
            &createNotingCache<vkCreateGraphicsPipelines, VkGraphicsPipelineCreateInfo>);
    }
    return vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instanceFunction(VkInstance instance, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(&deviceFunction);
    return vkGetInstanceProcAddr(instance, name);
}

TEST(PipelineCache, EveryPipelineGoesThroughTheHostsLoaderAndCacheOnce) {
    renderer::Headless& headless = sharedContext().headless;
    sunfit_vk_context_desc desc = headless.contextDesc();
    example::Objects objects(desc.device);
    desc.get_instance_proc_addr = instanceFunction;
    desc.pipeline_cache = objects.make(vkCreatePipelineCache, vkDestroyPipelineCache,
                                       VkPipelineCacheCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO});
    Context context(headless, desc);
    Casters casters(context);
    const Card card = cardOver({0, 0});
    casters.add(casters.addMesh(Grid().desc()), card);

    EXPECT_TRUE(showsShadowsOf(View(context, smallMaps()).shoot({&casters}), {card}));
    EXPECT_THAT(std::exchange(cachesUsed, {}),
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(desc.pipeline_cache)));
    View(context, smallMaps()).shoot({&casters});
    EXPECT_THAT(cachesUsed, testing::IsEmpty()) << "views share the context's pipelines";
}

}  // namespace
}  // namespace sunfit::test

// The host's allocator and pipeline cache, and frames in flight.
#include <gmock/gmock.h>

#include "examples/common/vulkan_objects.h"
#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

/// Puts each allocation at an offset in memory of its own, and keeps account of them.
class HostAllocator {
public:
    explicit HostAllocator(const sunfit_vk_context_desc& desc) : device_(desc.device) {
        vkGetPhysicalDeviceMemoryProperties(desc.physical_device, &types_);
    }

    sunfit_vk_allocator callbacks() {
        return {[](void* self, const VkMemoryRequirements* requirements, VkMemoryPropertyFlags required,
                   VkMemoryPropertyFlags, sunfit_vk_allocation* allocation) {
                    return static_cast<HostAllocator*>(self)->allocate(*requirements, required, *allocation);
                },
                [](void* self, const sunfit_vk_allocation* allocation) {
                    static_cast<HostAllocator*>(self)->release(*allocation);
                },
                this};
    }

    uint64_t liveBytes = 0;
    uint64_t releases = 0;
    /// So many more succeed, and then one fails.
    int64_t allocationsBeforeFailure = -1;

private:
    VkResult allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                      sunfit_vk_allocation& allocation) {
        if (allocationsBeforeFailure-- == 0) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        allocation = {.offset = requirements.alignment, .user = this};
        VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .allocationSize = allocation.offset + requirements.size};
        while ((requirements.memoryTypeBits >> info.memoryTypeIndex & 1U) == 0 ||
               (required & ~types_.memoryTypes[info.memoryTypeIndex].propertyFlags) != 0) {
            ++info.memoryTypeIndex;
        }
        example::check(vkAllocateMemory(device_, &info, nullptr, &allocation.memory));
        if ((required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
            example::check(
                vkMapMemory(device_, allocation.memory, allocation.offset, VK_WHOLE_SIZE, 0, &allocation.mapped));
        }
        liveBytes += bytesOf_[allocation.memory] = requirements.size;
        return VK_SUCCESS;
    }

    void release(const sunfit_vk_allocation& allocation) {
        EXPECT_EQ(allocation.user, this);
        const auto entry = bytesOf_.extract(allocation.memory);
        ASSERT_FALSE(entry.empty()) << "released twice, or never allocated";
        liveBytes -= entry.mapped();
        ++releases;
        vkFreeMemory(device_, allocation.memory, nullptr);
    }

    VkDevice device_;
    VkPhysicalDeviceMemoryProperties types_{};
    std::map<VkDeviceMemory, uint64_t> bytesOf_;
};

class HostMemory : public testing::Test {
protected:
    HostMemory() {
        sunfit_vk_context_desc desc = headless.contextDesc();
        desc.allocator = allocator.callbacks();
        context.emplace(headless, desc);
    }

    void TearDown() override {
        context.reset();
        EXPECT_EQ(allocator.liveBytes, 0U);
    }

    void runIdleFrame() {
        context->run([](Commands&) {});
    }

    renderer::Headless& headless = sharedContext().headless;
    HostAllocator allocator{headless.contextDesc()};
    std::optional<Context> context;
};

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

TEST_F(HostMemory, AnyAllocationMayFailAndTheCallBeMadeAgain) {
    const Card card = cardOver({0, 0});
    for (int64_t successes = 0; allocator.allocationsBeforeFailure < 0; ++successes) {
        SCOPED_TRACE(testing::Message() << "after " << successes << " allocations");
        ASSERT_LT(successes, 100);
        Casters casters(*context);
        casters.add(casters.addMesh(Grid().desc()), card);
        View view(*context, smallMaps());
        const Shot shot{&casters};
        const sunfit_frame frame = shot.frame();
        allocator.allocationsBeforeFailure = successes;
        View::Pending picture;
        context->run([&](Commands& commands) {
            const sunfit_vk_surfaces surfaces = view.uploadDepth(commands, shot.eye);
            const auto persist = [&](const std::function<sunfit_status()>& call) {
                const bool armed = allocator.allocationsBeforeFailure >= 0;
                const testing::AssertionResult refused = context->refuses(call, SUNFIT_OUT_OF_MEMORY, "allocator");
                EXPECT_EQ(static_cast<bool>(refused), armed && allocator.allocationsBeforeFailure < 0)
                    << refused.message();
                if (refused) call();
            };
            persist([&] { return sunfit_vk_casters_update(casters.handle, commands.handle()); });
            persist([&] { return sunfit_vk_view_fit(view.handle, commands.handle(), &frame, &surfaces); });
            sunfit_vk_view_draw(view.handle, commands.handle(), nullptr, nullptr);
            picture = view.resolve(commands, shot);
        });
        EXPECT_TRUE(showsShadowsOf(picture(), {card}));
    }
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

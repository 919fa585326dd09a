// <sunfit/vulkan.h>: turns the host's handles into the GPU layer's, and back.
#include <sunfit/vulkan.h>

#include "src/api/objects.h"
#include "src/gpu/vulkan/commands.h"

namespace {

namespace gpu = sunfit::gpu;
namespace shadows = sunfit::shadows;
using gpu::vulkan::descriptor;
using gpu::vulkan::VulkanCommands;
using gpu::vulkan::VulkanDevice;
using gpu::vulkan::VulkanImage;
using shadows::require;
using shadows::required;
using sunfit::api::guarded;
using sunfit::api::output;

VulkanDevice& deviceOf(const sunfit_context& context) { return static_cast<VulkanDevice&>(*context.device); }

VulkanCommands recordInto(const sunfit_context& context, VkCommandBuffer commands, const char* label) {
    require(commands != VK_NULL_HANDLE, "commands is null");
    sunfit::api::requireFrame(context);
    return {deviceOf(context), commands, label};
}

shadows::ImagePointer borrow(const sunfit_vk_image& image, const char* name) {
    if (image.view == VK_NULL_HANDLE) return nullptr;
    require(image.layout != VK_IMAGE_LAYOUT_UNDEFINED, name, ".layout is not set");
    return std::make_unique<VulkanImage>(image.view, image.layout);
}

void validate(const sunfit_vk_context_desc& desc) {
    require(desc.get_instance_proc_addr != nullptr && desc.instance != VK_NULL_HANDLE &&
                desc.physical_device != VK_NULL_HANDLE && desc.device != VK_NULL_HANDLE,
            "get_instance_proc_addr, instance, physical_device and device are all needed");
    require((desc.allocator.allocate == nullptr) == (desc.allocator.release == nullptr),
            "the allocator needs both of its functions, or neither");
    require(desc.limits.max_dispatch_groups == 0 || desc.limits.max_dispatch_groups >= 256,
            "limits.max_dispatch_groups is ", desc.limits.max_dispatch_groups, "; the least is 256");
    require(desc.limits.max_buffer_bytes == 0 || desc.limits.max_buffer_bytes >= 4096, "limits.max_buffer_bytes is ",
            desc.limits.max_buffer_bytes, "; the least is 4096");
}

}  // namespace

sunfit_vk_features sunfit_vk_useful_features(PFN_vkGetInstanceProcAddr get_instance_proc_addr, VkInstance instance,
                                             VkPhysicalDevice physical_device) {
    if (get_instance_proc_addr == nullptr || instance == VK_NULL_HANDLE || physical_device == VK_NULL_HANDLE) return {};
    try {
        return gpu::vulkan::usefulFeatures({get_instance_proc_addr, instance}, physical_device);
    } catch (const std::exception&) {
        // No feature is needed, and creating the context will report the cause.
        return {};
    }
}

sunfit_status sunfit_vk_context_create(const sunfit_vk_context_desc* desc, sunfit_context** context) {
    if (desc == nullptr) return SUNFIT_INVALID_ARGUMENT;
    return sunfit::api::createContext(
        {.onError = desc->on_error, .user = desc->user, .maxListEntries = desc->limits.max_list_entries}, context, [&] {
            validate(*desc);
            return std::make_unique<VulkanDevice>(*desc);
        });
}

sunfit_buffer sunfit_vk_buffer(VkBuffer buffer) { return std::bit_cast<sunfit_buffer>(buffer); }

sunfit_status sunfit_vk_casters_update(sunfit_casters* casters, VkCommandBuffer commands) {
    return guarded(casters, [&] {
        VulkanCommands recorder = recordInto(*casters->context, commands, "casters update");
        casters->set.update(recorder);
    });
}

sunfit_status sunfit_vk_instance_posed_vertices(sunfit_casters* casters, sunfit_instance instance,
                                                sunfit_vk_posed_vertices* vertices) {
    return guarded(casters, [&] {
        sunfit_vk_posed_vertices& result = output(vertices, "vertices");
        const auto [positions, normals] = casters->set.posedVertices(instance);
        result.positions = descriptor(positions);
        if (normals.buffer != nullptr) result.normals = descriptor(normals);
    });
}

sunfit_status sunfit_vk_view_fit(sunfit_view* view, VkCommandBuffer commands, const sunfit_frame* frame,
                                 const sunfit_vk_surfaces* surfaces) {
    return guarded(view, [&] {
        VulkanCommands recorder = recordInto(*view->context, commands, "view fit");
        sunfit::api::fit(*view, recorder, frame, [&](size_t eye) {
            const sunfit_vk_surfaces& given = (&required(surfaces, "surfaces"))[eye];
            return sunfit::api::HostSurfaces{borrow(given.depth, "depth"), borrow(given.normals, "normals"),
                                             given.normal_encoding, given.depth_samples};
        });
    });
}

sunfit_status sunfit_vk_context_pass_info(sunfit_context* context, const sunfit_settings* settings,
                                          sunfit_vk_pass_info* info) {
    return guarded(context, [&] {
        VulkanDevice& device = deviceOf(*context);
        sunfit_vk_pass_info& result = output(info, "info");
        const gpu::Format format =
            shadows::Settings(settings != nullptr ? *settings : sunfit_settings{}, device.capabilities()).depthFormat;
        result = {.render_pass = device.pipelines().renderPass({.depth = format}, 0),
                  .depth_format = gpu::vulkan::vulkanFormat(format),
                  .depth_compare = VK_COMPARE_OP_GREATER,
                  .depth_clamp = device.capabilities().depthClamp,
                  .layered = device.capabilities().layerOutput};
    });
}

sunfit_status sunfit_vk_view_draw(sunfit_view* view, VkCommandBuffer commands,
                                  sunfit_vk_draw_callback draw_host_casters, void* user) {
    return guarded(view, [&] {
        VulkanCommands recorder = recordInto(*view->context, commands, "view draw");
        shadows::HostDraw hostDraw;
        if (draw_host_casters != nullptr) {
            hostDraw = [&](uint32_t first, uint32_t count) { draw_host_casters(user, commands, first, count); };
        }
        view->view.draw(recorder, hostDraw);
    });
}

sunfit_status sunfit_vk_view_resolve(sunfit_view* view, VkCommandBuffer commands, VkImageView mask) {
    return guarded(view, [&] {
        VulkanCommands recorder = recordInto(*view->context, commands, "view resolve");
        sunfit::api::resolve(*view, recorder, 0, borrow({mask, VK_IMAGE_LAYOUT_GENERAL}, "mask"));
    });
}

sunfit_status sunfit_vk_view_resolve_second_eye(sunfit_view* view, VkCommandBuffer commands, VkImageView mask) {
    return guarded(view, [&] {
        VulkanCommands recorder = recordInto(*view->context, commands, "view resolve");
        sunfit::api::resolve(*view, recorder, 1, borrow({mask, VK_IMAGE_LAYOUT_GENERAL}, "mask"));
    });
}

sunfit_status sunfit_vk_view_resources(const sunfit_view* view, sunfit_vk_resources* resources) {
    return guarded(view, [&] {
        sunfit_vk_resources& result = output(resources, "resources");
        const shadows::View& source = view->view;
        result = {.fit = descriptor(source.cascades()),
                  .depth_map = descriptor(source.maps().depths()),
                  .word_map = descriptor(source.maps().words()),
                  .sampler = {.sampler = deviceOf(*view->context).pipelines().sampler({})},
                  .tiles = descriptor(source.floors()),
                  .soft_map = descriptor(source.maps().soft()),
                  .counters = descriptor({source.counters(), 0, sizeof(sunfit_counters)}),
                  .version = source.resourceVersion()};
        if (source.mask() != nullptr) {
            result.mask = descriptor(*source.mask());
            result.mask.sampler = result.sampler.sampler;
        }
    });
}

sunfit_status sunfit_vk_lights_draw(sunfit_lights* lights, VkCommandBuffer commands, const sunfit_lights_frame* frame) {
    return guarded(lights, [&] {
        VulkanCommands recorder = recordInto(*lights->context, commands, "lights draw");
        sunfit::api::drawLights(*lights, recorder, frame);
    });
}

sunfit_status sunfit_vk_lights_get_resources(const sunfit_lights* lights, sunfit_vk_lights_resources* resources) {
    return guarded(lights, [&] {
        sunfit_vk_lights_resources& result = output(resources, "resources");
        const shadows::Lights& source = lights->lights;
        result = {.lights = descriptor(source.table()),
                  .atlas = descriptor(source.atlas()),
                  .words = descriptor(source.words()),
                  .sampler = {.sampler = deviceOf(*lights->context).pipelines().sampler({})},
                  .counters = descriptor(source.counters()),
                  .version = source.resourceVersion()};
    });
}

// All of the deferred renderer's calls to sunfit. A failure ends the program, so no status is checked.
#pragma once

#include <sunfit/vulkan.h>

#include "../common/draw.h"
#include "heap.h"

namespace example {

class Shadows {
public:
    Shadows(const Device& device, Heap& heap) {
        sunfit_vk_context_desc desc{vkGetInstanceProcAddr, device.instance.handle, device.instance.physicalDevice,
                                    device.handle()};
        desc.enabled.dynamic_rendering = true;
        desc.allocator.user = &heap;
        desc.allocator.allocate = [](void* user, auto* needs, auto required, auto preferred, auto* result) {
            const Allocation given = static_cast<Heap*>(user)->allocate(*needs, required, preferred);
            *result = {given.memory, given.offset, given.mapped};
            return given.memory != VK_NULL_HANDLE ? VK_SUCCESS : VK_ERROR_OUT_OF_DEVICE_MEMORY;
        };
        desc.allocator.release = [](void* user, auto* old) {
            static_cast<Heap*>(user)->release(old->memory, old->offset);
        };
        desc.on_error = [](void*, sunfit_status, const char* message) { fatal(message); };
        sunfit_vk_context_create(&desc, &context_);
        sunfit_casters_create(context_, &casters_);
        sunfit_view_create(context_, nullptr, &view_);
    }
    Shadows(const Shadows&) = delete;
    Shadows& operator=(const Shadows&) = delete;
    ~Shadows() {
        sunfit_view_destroy(view_);
        sunfit_casters_destroy(casters_);
        sunfit_context_destroy(context_);
    }

    /// `mesh` is in world space. Its buffer must last until the next frame has completed.
    uint64_t add(const Mesh& mesh) {
        const sunfit_mesh_desc desc{mesh.vertexCount, mesh.vertexCount / 3, {.buffer = sunfit_vk_buffer(mesh.buffer)}};
        sunfit_instance_desc placed{.world_from_mesh = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
        sunfit_instance instance = 0;
        sunfit_mesh_add(casters_, &desc, &placed.mesh);
        sunfit_instance_add(casters_, &placed, &instance);
        // The instance keeps the mesh for as long as it needs it.
        sunfit_mesh_remove(casters_, placed.mesh);
        return instance;
    }
    void remove(uint64_t caster) { sunfit_instance_remove(casters_, caster); }

    /// From the G-buffer's depth and normals to the sun's visibility in `mask`.
    void record(const Frame& now, const Camera& camera, VkImageView depth, VkImageView normals, VkImageView mask) {
        sunfit_frame frame{
            {.viewport = {0, 0, kWidth, kHeight}}, {kTowardSun[0], kTowardSun[1], kTowardSun[2]}, casters_};
        std::ranges::copy(camera.worldFromView, frame.camera.world_from_view);
        std::ranges::copy(camera.clipFromView, frame.camera.clip_from_view);
        const sunfit_vk_surfaces surfaces{{depth, kDepthLayout}, {normals, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
        sunfit_context_begin_frame(context_, now.number, now.completedNumber);
        sunfit_vk_casters_update(casters_, now.commands);
        sunfit_vk_view_fit(view_, now.commands, &frame, &surfaces);
        sunfit_vk_view_draw(view_, now.commands, nullptr, nullptr);
        sunfit_vk_view_resolve(view_, now.commands, mask);
    }

private:
    sunfit_context* context_ = nullptr;
    sunfit_casters* casters_ = nullptr;
    sunfit_view* view_ = nullptr;
};

}  // namespace example

// All of the forward renderer's calls to sunfit. A failure ends the program, so no status is checked.
#pragma once

#include <sunfit/vulkan.h>

#include "../common/draw.h"

namespace example {

class Shadows {
public:
    static constexpr uint32_t kMostCascades = SUNFIT_MAX_CASCADES;

    static Features usefulFeatures(const Instance& instance) {
        const auto useful = sunfit_vk_useful_features(vkGetInstanceProcAddr, instance.handle, instance.physicalDevice);
        return {.depthClamp = useful.depth_clamp, .layerOutput = useful.layer_output};
    }

    explicit Shadows(const Device& device) {
        sunfit_vk_context_desc desc{vkGetInstanceProcAddr, device.instance.handle, device.instance.physicalDevice,
                                    device.handle()};
        desc.enabled = {.depth_clamp = device.enabled.depthClamp, .layer_output = device.enabled.layerOutput};
        desc.on_error = [](void*, sunfit_status, const char* message) { fatal(message); };
        sunfit_vk_context_create(&desc, &context_);
        sunfit_view_create(context_, nullptr, &view_);
        sunfit_vk_context_pass_info(context_, nullptr, &pass);
    }
    Shadows(const Shadows&) = delete;
    Shadows& operator=(const Shadows&) = delete;
    ~Shadows() {
        sunfit_view_destroy(view_);
        sunfit_context_destroy(context_);
    }

    /// Fits the cascades to the pre-pass's depth, and points the first five of `bindings` at the result.
    void fit(const Frame& now, const Camera& camera, const Image& depth, const Bindings& bindings) {
        const sunfit_box casters{{-9, -1, -8}, {9, 5, 6}};
        sunfit_frame frame{.camera = {.reversed_depth = true, .viewport = {0, 0, kWidth, kHeight}},
                           .toward_sun = {kTowardSun[0], kTowardSun[1], kTowardSun[2]},
                           .host_casters = &casters};
        std::ranges::copy(camera.worldFromView, frame.camera.world_from_view);
        std::ranges::copy(camera.clipFromView, frame.camera.clip_from_view);
        const sunfit_vk_surfaces surfaces{.depth = {depth.view, kDepthLayout}, .depth_samples = depth.samples};
        sunfit_context_begin_frame(context_, now.number, now.completedNumber);
        sunfit_vk_view_fit(view_, now.commands, &frame, &surfaces);

        sunfit_vk_resources resources;
        sunfit_vk_view_resources(view_, &resources);
        bindings.write(0, resources.fit);
        bindings.write(1, resources.depth_map);
        bindings.write(2, resources.word_map);
        bindings.write(3, resources.sampler);
        bindings.write(4, resources.tiles);
    }

    void draw(VkCommandBuffer commands, sunfit_vk_draw_callback drawCasters, void* user) {
        sunfit_vk_view_draw(view_, commands, drawCasters, user);
    }

    /// What the casters' pipeline is built with.
    sunfit_vk_pass_info pass{};

private:
    sunfit_context* context_ = nullptr;
    sunfit_view* view_ = nullptr;
};

}  // namespace example

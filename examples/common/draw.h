// The scene's camera, and one draw of one mesh.
#pragma once

#include <algorithm>
#include <cstring>

#include "scene.h"
#include "vulkan_device.h"

namespace example {

inline constexpr VkExtent2D kSize = {kWidth, kHeight};
inline constexpr VkClearValue kSky = {.color = {{0.35F, 0.55F, 0.85F, 1}}};
inline constexpr VkImageLayout kDepthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
inline constexpr VkImageUsageFlags kDepthUsage =
    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
inline constexpr VkImageUsageFlags kPictureUsage =
    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

/// Column-major.
struct Camera {
    /// Reversed depth has no far plane.
    explicit Camera(bool reversedDepth) {
        const double sine = std::sin(double{kPitchRadians});
        const double cosine = std::cos(double{kPitchRadians});
        worldFromView = {1, 0, 0, 0, 0, cosine, sine, 0, 0, -sine, cosine, 0, kEye[0], kEye[1], kEye[2], 1};
        constexpr float kFarMeters = 100;
        clipFromView[0] = kFocalLength * kHeight / kWidth;
        clipFromView[5] = -kFocalLength;
        clipFromView[10] = reversedDepth ? 0 : kFarMeters / (kNearMeters - kFarMeters);
        clipFromView[11] = -1;
        clipFromView[14] = reversedDepth ? kNearMeters : kNearMeters * clipFromView[10];
    }

    std::array<double, 16> worldFromView{};
    std::array<float, 16> clipFromView{};
};

/// DrawBlock in draw.glsl.
struct DrawConstants {
    DrawConstants(const Camera& camera, const Object& object, float wind)
        : windMeters(wind), size(object.size), albedo(object.albedo) {
        for (size_t axis = 0; axis < 3; ++axis) {
            corner[axis] = static_cast<float>(object.corner[axis] - camera.worldFromView[12 + axis]);
            for (size_t i = 0; i < 12; ++i) {
                clipFromPosition[axis][i % 4] +=
                    camera.clipFromView[i] * static_cast<float>(camera.worldFromView[i / 4 * 4 + axis]);
            }
        }
        std::memcpy(clipFromPosition[3], &camera.clipFromView[12], sizeof clipFromPosition[3]);
    }

    void push(VkCommandBuffer commands, const Bindings& bindings) const {
        vkCmdPushConstants(commands, bindings.layout, Bindings::kStages, 0, sizeof *this, this);
    }

    float clipFromPosition[4][4]{};
    Vector corner{};
    float windMeters;
    Vector size;
    uint32_t cascade = 0;
    Vector albedo;
    uint32_t objectIndex = 0;
};

/// A triangle list.
struct Mesh {
    void bind(VkCommandBuffer commands) const {
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
    }

    void draw(VkCommandBuffer commands) const {
        bind(commands);
        vkCmdDraw(commands, vertexCount, 1, 0, 0);
    }

    VkBuffer buffer = VK_NULL_HANDLE;
    uint32_t vertexCount = 0;
};

inline Mesh makeMesh(Objects& objects, const std::vector<Vector>& vertices) {
    const Buffer buffer = objects.makeBuffer(vertices.size() * sizeof(Vector), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    std::memcpy(buffer.mapped, vertices.data(), vertices.size() * sizeof(Vector));
    return {buffer.handle, static_cast<uint32_t>(vertices.size())};
}

}  // namespace example

// sunfit's C interface, with ownership and exceptions.
#pragma once

#include "renderer/headless.h"

namespace sunfit::renderer {

template <typename Object>
using Handle = std::unique_ptr<Object, void (*)(Object*)>;

/// Without `layerOutput`, sunfit is not told of that feature, and draws an array in a pass for each layer.
Handle<sunfit_context> createContext(const Headless& headless, bool layerOutput = true);

/// Throws std::runtime_error with sunfit's message, unless the call, on a context from above, succeeded.
void require(sunfit_status status);

/// Names one of sunfit's buffers for the renderer's own commands.
class BorrowedRange {
public:
    BorrowedRange(gpu::Device& device, const VkDescriptorBufferInfo& info);
    const gpu::BufferRange& range() const { return range_; }

private:
    std::unique_ptr<gpu::Buffer> buffer_;
    gpu::BufferRange range_;
};

/// A view's resources, for the renderer's own shaders. Valid until the view's next frame.
struct BorrowedMaps {
    BorrowedMaps(gpu::Device& device, const sunfit_vk_resources& resources);

    BorrowedRange fit;
    BorrowedRange tiles;
    gpu::vulkan::VulkanImage depths;
    gpu::vulkan::VulkanImage words;
    gpu::vulkan::VulkanImage soft;
};

}  // namespace sunfit::renderer

// gpu::Device on a VkDevice that someone else owns.
#pragma once

#include "src/gpu/vulkan/pipelines.h"
#include "src/gpu/vulkan/transients.h"

namespace sunfit::gpu::vulkan {

sunfit_vk_features usefulFeatures(const Functions& vk, VkPhysicalDevice physicalDevice);

/// Its buffers and images must be destroyed before it, and the GPU be done with them.
class VulkanDevice final : public Device {
public:
    explicit VulkanDevice(const sunfit_vk_context_desc& desc);

    const Capabilities& capabilities() const override { return capabilities_; }
    void beginFrame(uint64_t frame, uint64_t completedFrame) override;
    Fate fate() const override { return fate_; }
    void discardFrame() override;
    std::unique_ptr<Buffer> createBuffer(uint64_t bytes, Memory memory = Memory::Device,
                                         const char* name = "buffer") override;
    std::unique_ptr<Image> createImage(const ImageDesc& desc, const char* name = "image") override;
    std::unique_ptr<Buffer> borrowBuffer(uint64_t handle) override;

    Pipelines& pipelines() { return pipelines_; }

private:
    friend class VulkanCommands;

    sunfit_vk_context_desc desc_;
    Functions vk_;
    Capabilities capabilities_;
    Allocator allocator_;
    Graveyard graveyard_;
    uint64_t frame_ = 0;
    std::shared_ptr<bool> fate_ = std::make_shared<bool>();
    ResourceServices services_{vk_, allocator_, graveyard_};
    Pipelines pipelines_;
    Transients transients_;
};

}  // namespace sunfit::gpu::vulkan

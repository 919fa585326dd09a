// A forward renderer on Vulkan 1.1 render passes, with a depth pre-pass and MSAA. It culls and draws its own casters,
// bends the flag in its vertex shader, and looks shadows up in its fragment shader.
#include "shadows.h"

// The build compiles each shader to a header.
#include "camera_vert.h"
#include "caster_vert.h"
#include "cull_comp.h"
#include "layered_caster_vert.h"
#include "light_frag.h"

namespace example {
namespace {

constexpr VkSampleCountFlagBits kSamples = VK_SAMPLE_COUNT_4_BIT;
constexpr uint32_t kDrawsBinding = 5;

class Renderer {
public:
    explicit Renderer(const Instance& instance) : device_(instance, Shadows::usefulFeatures(instance)) {
        const Mesh cube = makeMesh(objects_, cubeVertices());
        for (const Object& box : kBoxes) items_.push_back({cube, {camera_, box, 0}});
        items_.push_back({makeMesh(objects_, flagVertices()), {camera_, kFlag, 0}});
        makeIndirectDraws();
        makeColorPass();
        makeBindings();
        makePipelines();
    }

    void render(float windMeters) {
        items_.back().constants.windMeters = windMeters;
        device_.submit([&](const Frame& frame) {
            bindings_ = &bindingsOfFrames_[frame.number % Device::kFramesInFlight];
            drawScene(frame.commands, depthPass_, depthPipeline_);
            shadows_.fit(frame, camera_, depth_, *bindings_);
            cullCasters(frame.commands);
            shadows_.draw(frame.commands, drawCasters, this);
            bindings_->bind(frame.commands);
            drawScene(frame.commands, colorPass_, lightPipeline_);
        });
    }

    void writePpm(const std::string& path) { device_.writePpm(picture_, path); }

private:
    struct Item {
        Mesh mesh;
        DrawConstants constants;
    };

    void makeIndirectDraws() {
        std::vector<VkDrawIndirectCommand> draws;
        for (uint32_t index = 0; index < items_.size(); ++index) {
            items_[index].constants.objectIndex = index;
            draws.insert(draws.end(), Shadows::kMostCascades, {.vertexCount = items_[index].mesh.vertexCount});
        }
        const size_t bytes = std::span(draws).size_bytes();
        draws_ = objects_.makeBuffer(bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
        std::memcpy(draws_.mapped, draws.data(), bytes);
    }

    void makeColorPass() {
        constexpr VkImageLayout kDrawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        const Image samples = objects_.makeImage(kSize, picture_.format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, kSamples);
        const VkAttachmentReference color{0, kDrawn};
        const VkAttachmentReference resolved{1, kDrawn};
        const VkAttachmentReference depth{2, kDepthLayout};
        colorPass_ = objects_.makePass(
            {{samples, kDrawn}, {picture_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL}, {depth_, kDepthLayout, false}},
            {.colorAttachmentCount = 1,
             .pColorAttachments = &color,
             .pResolveAttachments = &resolved,
             .pDepthStencilAttachment = &depth},
            kSky);
    }

    /// Each frame in flight has a set of its own, because a fit may replace what the set points to.
    void makeBindings() {
        for (Bindings& bindings : bindingsOfFrames_) {
            bindings = objects_.makeBindings(
                {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                 VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                sizeof(DrawConstants));
            bindings.write(kDrawsBinding, VkDescriptorBufferInfo{draws_.handle, 0, VK_WHOLE_SIZE});
        }
    }

    void makePipelines() {
        VkPipelineLayout layout = bindingsOfFrames_[0].layout;
        depthPipeline_ = objects_.makePipeline(
            {.layout = layout, .renderPass = depthPass_.handle, .vertexCode = camera_vert, .samples = kSamples});
        lightPipeline_ = objects_.makePipeline({.layout = layout,
                                                .renderPass = colorPass_.handle,
                                                .vertexCode = camera_vert,
                                                .fragmentCode = light_frag,
                                                .depthCompare = VK_COMPARE_OP_EQUAL,
                                                .writesDepth = false,
                                                .colorCount = 1,
                                                .samples = kSamples});
        cullPipeline_ = objects_.makeComputePipeline(layout, cull_comp);
        using Code = std::span<const uint32_t>;
        const auto& pass = shadows_.pass;
        casterPipeline_ = objects_.makePipeline({.layout = layout,
                                                 .renderPass = pass.render_pass,
                                                 .vertexCode = pass.layered ? Code(layered_caster_vert) : caster_vert,
                                                 .depthCompare = pass.depth_compare,
                                                 .depthClamp = pass.depth_clamp});
    }

    /// The fit and the draw record the barriers on either side of this.
    void cullCasters(VkCommandBuffer commands) const {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, cullPipeline_);
        bindings_->bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
        for (const Item& item : items_) {
            item.constants.push(commands, *bindings_);
            vkCmdDispatch(commands, 1, 1, 1);
            // The items' draws share a buffer.
            const VkMemoryBarrier writes{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                                         VK_ACCESS_SHADER_WRITE_BIT};
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                 0, 1, &writes, 0, nullptr, 0, nullptr);
        }
    }

    static void drawCasters(void* user, VkCommandBuffer commands, uint32_t firstCascade, uint32_t cascadeCount) {
        const auto& self = *static_cast<const Renderer*>(user);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self.casterPipeline_);
        self.bindings_->bind(commands);
        for (auto [mesh, constants] : self.items_) {
            mesh.bind(commands);
            for (constants.cascade = firstCascade; constants.cascade < firstCascade + cascadeCount;
                 ++constants.cascade) {
                constants.push(commands, *self.bindings_);
                const uint32_t draw = constants.objectIndex * Shadows::kMostCascades + constants.cascade;
                vkCmdDrawIndirect(commands, self.draws_.handle, draw * sizeof(VkDrawIndirectCommand), 1, 0);
            }
        }
    }

    void drawScene(VkCommandBuffer commands, const Pass& pass, VkPipeline pipeline) const {
        pass.begin(commands);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        for (const auto& [mesh, constants] : items_) {
            constants.push(commands, *bindings_);
            mesh.draw(commands);
        }
        vkCmdEndRenderPass(commands);
    }

    Device device_;
    Objects& objects_ = device_.objects();
    Shadows shadows_{device_};
    Camera camera_{true};
    Image depth_ = objects_.makeImage(kSize, VK_FORMAT_D32_SFLOAT, kDepthUsage, kSamples);
    Image picture_ = objects_.makeImage(kSize, VK_FORMAT_R8G8B8A8_SRGB, kPictureUsage);
    Pass depthPass_ = objects_.makeDepthPass(depth_);
    Pass colorPass_;
    std::vector<Item> items_;
    Buffer draws_;
    std::array<Bindings, Device::kFramesInFlight> bindingsOfFrames_;
    const Bindings* bindings_ = nullptr;
    VkPipeline depthPipeline_ = VK_NULL_HANDLE;
    VkPipeline cullPipeline_ = VK_NULL_HANDLE;
    VkPipeline casterPipeline_ = VK_NULL_HANDLE;
    VkPipeline lightPipeline_ = VK_NULL_HANDLE;
};

}  // namespace
}  // namespace example

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) example::fatal("usage: forward PICTURE.ppm [PART_OF_DEVICE_NAME]");
    const example::Instance instance(argc == 3 ? argv[2] : "", VK_API_VERSION_1_1);
    example::Renderer renderer(instance);
    for (const float strength : {0.5F, 1.0F}) renderer.render(strength * example::kStrongestWindMeters);
    renderer.writePpm(argv[1]);
    return 0;
} catch (const std::exception& error) {
    example::fatal(error.what());
}

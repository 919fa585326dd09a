// A deferred renderer on dynamic rendering, with standard depth, three frames in flight and an allocator of its own.
// It streams meshes in and out, gives sunfit the very buffers that it draws from, and lights with the mask.
#include <list>

#include "shadows.h"

// The build compiles each shader to a header.
#include "camera_vert.h"
#include "gbuffer_frag.h"
#include "light_frag.h"
#include "screen_vert.h"

namespace example {
namespace {

constexpr VkImageLayout kDrawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout kSampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
constexpr VkImageUsageFlags kGBufferUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

/// An object's triangles in world space, in a buffer from the heap.
class StreamedMesh {
public:
    StreamedMesh(const Device& device, Heap& heap, const Object& object, std::vector<Vector> vertices)
        : albedo(object.albedo), heap_(heap), objects_(device.handle()) {
        for (Vector& vertex : vertices) {
            for (size_t i = 0; i < 3; ++i) vertex[i] = object.corner[i] + object.size[i] * vertex[i];
        }
        const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = std::span(vertices).size_bytes(),
                                      .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
        mesh = {objects_.make(vkCreateBuffer, vkDestroyBuffer, info), static_cast<uint32_t>(vertices.size())};
        VkMemoryRequirements requirements;
        vkGetBufferMemoryRequirements(device.handle(), mesh.buffer, &requirements);
        memory_ = heap.allocate(requirements, kMappable, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        if (memory_.memory == VK_NULL_HANDLE) fatal("there is no memory for a mesh");
        check(vkBindBufferMemory(device.handle(), mesh.buffer, memory_.memory, memory_.offset));
        std::memcpy(memory_.mapped, vertices.data(), info.size);
    }
    StreamedMesh(const StreamedMesh&) = delete;
    StreamedMesh& operator=(const StreamedMesh&) = delete;
    ~StreamedMesh() { heap_.release(memory_.memory, memory_.offset); }

    Mesh mesh;
    Vector albedo;
    uint64_t caster = 0;
    uint64_t lastFrame = 0;  ///< The last that drew it.

private:
    Heap& heap_;
    Objects objects_;
    Allocation memory_;
};

VkRenderingAttachmentInfo cleared(VkCommandBuffer commands, const Image& image, VkImageLayout layout,
                                  VkClearValue value) {
    image.changeLayout(commands, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.view,
            .imageLayout = layout,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = value};
}

void beginRendering(VkCommandBuffer commands, const std::vector<VkRenderingAttachmentInfo>& colors,
                    const VkRenderingAttachmentInfo* depth, VkPipeline pipeline) {
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {.extent = kSize},
                               .layerCount = 1,
                               .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
                               .pColorAttachments = colors.data(),
                               .pDepthAttachment = depth};
    vkCmdBeginRendering(commands, &info);
    setViewport(commands, kSize);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
}

class Renderer {
public:
    using MeshName = std::list<StreamedMesh>::iterator;

    explicit Renderer(const Instance& instance) : device_(instance, {.dynamicRendering = true}) {
        bindings_.write(0, VkDescriptorImageInfo{VK_NULL_HANDLE, albedos_.view, kSampled});
        bindings_.write(1, VkDescriptorImageInfo{VK_NULL_HANDLE, normals_.view, kSampled});
        bindings_.write(2, VkDescriptorImageInfo{VK_NULL_HANDLE, mask_.view, VK_IMAGE_LAYOUT_GENERAL});
    }

    MeshName streamIn(const Object& object, const std::vector<Vector>& vertices) {
        const auto added = meshes_.emplace(meshes_.end(), device_, heap_, object, vertices);
        added->caster = shadows_.add(added->mesh);
        return added;
    }

    /// Call once a frame has drawn the mesh.
    void streamOut(MeshName mesh) {
        shadows_.remove(mesh->caster);
        retired_.splice(retired_.end(), meshes_, mesh);
    }

    void render() {
        device_.submit([&](const Frame& frame) {
            retired_.remove_if([&](const StreamedMesh& mesh) { return mesh.lastFrame <= frame.completedNumber; });
            drawGBuffer(frame);
            mask_.changeLayout(frame.commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
            shadows_.record(frame, camera_, depth_.view, normals_.view, mask_.view);
            light(frame.commands);
        });
    }

    void writePpm(const std::string& path) { device_.writePpm(picture_, path); }

private:
    VkPipeline makePipeline(std::span<const uint32_t> vertexCode, std::span<const uint32_t> fragmentCode,
                            const std::vector<VkFormat>& colors, VkFormat depth) {
        const auto count = static_cast<uint32_t>(colors.size());
        const VkPipelineRenderingCreateInfo formats{
            VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, count, colors.data(), depth};
        return objects_.makePipeline({.layout = bindings_.layout,
                                      .vertexCode = vertexCode,
                                      .fragmentCode = fragmentCode,
                                      .depthCompare = VK_COMPARE_OP_LESS,
                                      .colorCount = count,
                                      .next = &formats});
    }

    void drawGBuffer(const Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        const auto depth =
            cleared(commands, depth_, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, {.depthStencil = {1}});
        beginRendering(commands, {cleared(commands, albedos_, kDrawn, {}), cleared(commands, normals_, kDrawn, {})},
                       &depth, gbufferPipeline_);
        for (StreamedMesh& streamed : meshes_) {
            DrawConstants(camera_, {{0, 0, 0}, {1, 1, 1}, streamed.albedo}, 0).push(commands, bindings_);
            streamed.mesh.draw(commands);
            streamed.lastFrame = frame.number;
        }
        vkCmdEndRendering(commands);
        depth_.changeLayout(commands, depth.imageLayout, kDepthLayout);
        albedos_.changeLayout(commands, kDrawn, kSampled);
        normals_.changeLayout(commands, kDrawn, kSampled);
    }

    void light(VkCommandBuffer commands) const {
        beginRendering(commands, {cleared(commands, picture_, kDrawn, kSky)}, nullptr, lightPipeline_);
        bindings_.bind(commands);
        vkCmdPushConstants(commands, bindings_.layout, Bindings::kStages, 0, sizeof kTowardSun, &kTowardSun);
        screen_.draw(commands);
        vkCmdEndRendering(commands);
        picture_.changeLayout(commands, kDrawn, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    }

    Device device_;
    Objects& objects_ = device_.objects();
    Heap heap_{device_};
    Shadows shadows_{device_, heap_};
    Camera camera_{false};
    Image depth_ = objects_.makeImage(kSize, VK_FORMAT_D32_SFLOAT, kDepthUsage);
    Image albedos_ = objects_.makeImage(kSize, VK_FORMAT_R8G8B8A8_SRGB, kGBufferUsage);
    Image normals_ = objects_.makeImage(kSize, VK_FORMAT_A2B10G10R10_UNORM_PACK32, kGBufferUsage);
    Image mask_ =
        objects_.makeImage(kSize, VK_FORMAT_R8_UNORM, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    Image picture_ = objects_.makeImage(kSize, VK_FORMAT_R8G8B8A8_SRGB, kPictureUsage);
    Bindings bindings_ = objects_.makeBindings(std::vector(3, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE), sizeof(DrawConstants));
    VkPipeline gbufferPipeline_ =
        makePipeline(camera_vert, gbuffer_frag, {albedos_.format, normals_.format}, depth_.format);
    VkPipeline lightPipeline_ = makePipeline(screen_vert, light_frag, {picture_.format}, VK_FORMAT_UNDEFINED);
    Mesh screen_ = makeMesh(objects_, {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}});
    std::list<StreamedMesh> meshes_;
    std::list<StreamedMesh> retired_;
};

/// Each frame brings one more of the scene's boxes, and a new mesh for the flag in a stronger wind.
void play(Renderer& renderer) {
    for (size_t step = 1; step <= kBoxes.size(); ++step) {
        renderer.streamIn(kBoxes[step - 1], cubeVertices());
        const float windMeters = kStrongestWindMeters * static_cast<float>(step) / kBoxes.size();
        std::vector<Vector> vertices = flagVertices();
        for (Vector& vertex : vertices) vertex[2] += windMeters * vertex[0] * std::sin(7 * vertex[0]);
        const auto flag = renderer.streamIn(kFlag, vertices);
        renderer.render();
        renderer.streamOut(flag);
    }
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) example::fatal("usage: deferred PICTURE.ppm [PART_OF_DEVICE_NAME]");
    const example::Instance instance(argc == 3 ? argv[2] : "", VK_API_VERSION_1_3);
    example::Renderer renderer(instance);
    example::play(renderer);
    renderer.writePpm(argv[1]);
    return 0;
} catch (const std::exception& error) {
    example::fatal(error.what());
}

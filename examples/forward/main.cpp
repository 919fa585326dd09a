// A forward renderer with sunfit's shadows. sunfit draws the boxes into its maps; the host draws the flag, which its
// own vertex shader bends. Every call to sunfit is in this file.
#include <sunfit/vulkan.h>

#include <cstdio>
#include <cstring>
#include <stdexcept>

#include "camera_vert.h"
#include "caster_vert.h"
#include "layered_caster_vert.h"
#include "light_frag.h"
#include "scene.h"
#include "vulkan_device.h"

namespace forward {
namespace {

void require(sunfit_status status) {
    if (status != SUNFIT_OK) throw std::runtime_error(sunfit_status_name(status));
}

sunfit_camera makeCamera() {
    const double sine = std::sin(double{kPitchRadians});
    const double cosine = std::cos(double{kPitchRadians});
    return {.world_from_view = {1, 0, 0, 0, 0, cosine, sine, 0, 0, -sine, cosine, 0, kEye[0], kEye[1], kEye[2], 1},
            .clip_from_view = {kFocalLength * kHeight / kWidth, 0, 0, 0, 0, -kFocalLength, 0, 0, 0, 0, 0, -1, 0, 0,
                               kNearMeters, 0},
            .reversed_depth = true,
            .viewport = {0, 0, kWidth, kHeight}};
}

/// DrawBlock in draw.glsl.
struct DrawConstants {
    DrawConstants(const sunfit_camera& camera, const Object& object, float wind)
        : albedo(object.albedo), windMeters(wind) {
        for (size_t axis = 0; axis < 3; ++axis) {
            // sunfit's shader functions take positions that are counted from the camera.
            positionFromMeshRows[axis][axis] = object.size[axis];
            positionFromMeshRows[axis][3] = static_cast<float>(object.corner[axis] - camera.world_from_view[12 + axis]);
            for (size_t i = 0; i < 12; ++i) {
                clipFromPosition[axis][i % 4] +=
                    camera.clip_from_view[i] * static_cast<float>(camera.world_from_view[i / 4 * 4 + axis]);
            }
        }
        std::memcpy(clipFromPosition[3], &camera.clip_from_view[12], sizeof clipFromPosition[3]);
    }

    float clipFromPosition[4][4]{};
    float positionFromMeshRows[3][4]{};
    Vector albedo;
    float windMeters;
};

struct Mesh {
    Mesh(Device& device, const std::vector<Vector>& vertices)
        : buffer(device.makeBuffer(vertices.size() * sizeof(Vector), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)),
          vertexCount(static_cast<uint32_t>(vertices.size())) {
        std::memcpy(buffer.mapped, vertices.data(), vertices.size() * sizeof(Vector));
    }

    Buffer buffer;
    uint32_t vertexCount;
};

class Renderer {
public:
    Renderer(const Instance& instance, const sunfit_vk_features& features)
        : device_(instance.physicalDevice, features.depth_clamp, features.layer_output, features.indirect_count) {
        const sunfit_vk_context_desc desc{
            .get_instance_proc_addr = vkGetInstanceProcAddr,
            .instance = instance.handle,
            .physical_device = instance.physicalDevice,
            .device = device_.handle(),
            .enabled = features,
            .on_error = [](void*, sunfit_status, const char* message) { std::fprintf(stderr, "%s\n", message); }};
        require(sunfit_vk_context_create(&desc, &shadows_.context));
        require(sunfit_view_create(shadows_.context, nullptr, &shadows_.view));
        addBoxesAsCasters();
        makePipelines();
    }

    void render(float windMeters) {
        windMeters_ = windMeters;
        // Device::run waits, so every earlier frame has completed.
        ++frameNumber_;
        require(sunfit_context_begin_frame(shadows_.context, frameNumber_, frameNumber_ - 1));
        device_.run([&](VkCommandBuffer commands) {
            drawScene(commands, picture_.depthPass(), depthPipeline_);
            drawShadows(commands);
            bindings_.bind(commands);
            drawScene(commands, picture_.colorPass(), lightPipeline_);
        });
    }

    Picture& picture() { return picture_; }

private:
    struct Shadows {
        ~Shadows() {
            sunfit_view_destroy(view);
            sunfit_casters_destroy(casters);
            sunfit_context_destroy(context);
        }

        sunfit_context* context = nullptr;
        sunfit_casters* casters = nullptr;
        sunfit_view* view = nullptr;
    };

    void addBoxesAsCasters() {
        require(sunfit_casters_create(shadows_.context, &shadows_.casters));
        const std::vector<Vector> vertices = cubeVertices();
        const sunfit_mesh_desc cube{.vertex_count = cube_.vertexCount,
                                    .triangle_count = cube_.vertexCount / 3,
                                    .positions = {.data = vertices.data()}};
        sunfit_mesh mesh = 0;
        require(sunfit_mesh_add(shadows_.casters, &cube, &mesh));
        for (const auto& [corner, size, albedo] : kBoxes) {
            const sunfit_instance_desc box{
                mesh, {size[0], 0, 0, 0, 0, size[1], 0, 0, 0, 0, size[2], 0, corner[0], corner[1], corner[2], 1}};
            sunfit_instance instance = 0;
            require(sunfit_instance_add(shadows_.casters, &box, &instance));
        }
    }

    void makePipelines() {
        Objects& objects = device_.objects();
        // The first four of <sunfit/bindings.glsl>.
        bindings_ = objects.makeBindings({VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                          VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLER},
                                         sizeof(DrawConstants));
        depthPipeline_ = objects.makePipeline({bindings_.layout, picture_.depthPass().handle, camera_vert});
        lightPipeline_ = objects.makePipeline({.layout = bindings_.layout,
                                               .renderPass = picture_.colorPass().handle,
                                               .vertexCode = camera_vert,
                                               .fragmentCode = light_frag,
                                               .depthCompare = VK_COMPARE_OP_EQUAL,
                                               .writesColor = true});
        sunfit_vk_pass_info pass;
        require(sunfit_vk_context_pass_info(shadows_.context, nullptr, &pass));
        using Code = std::span<const uint32_t>;
        casterPipeline_ = objects.makePipeline({.layout = bindings_.layout,
                                                .renderPass = pass.render_pass,
                                                .vertexCode = pass.layered ? Code(layered_caster_vert) : caster_vert,
                                                .depthCompare = pass.depth_compare,
                                                .depthClamp = pass.depth_clamp});
    }

    void drawShadows(VkCommandBuffer commands) {
        const auto [x, y, z] = kFlag.corner;
        const sunfit_box flagBox{{x, y, z - windMeters_}, {x + kFlag.size[0], y + kFlag.size[1], z + windMeters_}};
        const sunfit_frame frame{.camera = camera_,
                                 .toward_sun = {kTowardSun[0], kTowardSun[1], kTowardSun[2]},
                                 .casters = shadows_.casters,
                                 .host_casters = &flagBox};
        const sunfit_vk_surfaces surfaces{.depth = {picture_.depthView(), Picture::kDepthLayout}};

        require(sunfit_vk_casters_update(shadows_.casters, commands));
        require(sunfit_vk_view_fit(shadows_.view, commands, &frame, &surfaces));
        refreshBindings();
        require(sunfit_vk_view_draw(shadows_.view, commands, drawFlagAsCaster, this));
    }

    /// A host with several frames in flight keeps a set, and its version, for each of them.
    void refreshBindings() {
        sunfit_vk_resources resources;
        require(sunfit_vk_view_resources(shadows_.view, &resources));
        if (boundVersion_ == resources.version) return;
        bindings_.write(0, resources.fit);
        bindings_.write(1, resources.depth_map);
        bindings_.write(2, resources.word_map);
        bindings_.write(3, resources.sampler);
        boundVersion_ = resources.version;
    }

    static void drawFlagAsCaster(void* user, VkCommandBuffer commands, uint32_t firstCascade, uint32_t cascadeCount) {
        const auto& self = *static_cast<const Renderer*>(user);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self.casterPipeline_);
        self.bindings_.bind(commands);
        // Each instance goes to the cascade of its index.
        self.draw(commands, self.flag_, {self.camera_, kFlag, self.windMeters_}, firstCascade, cascadeCount);
    }

    void drawScene(VkCommandBuffer commands, const Pass& pass, VkPipeline pipeline) const {
        pass.begin(commands);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        for (const Object& box : kBoxes) draw(commands, cube_, {camera_, box, 0});
        draw(commands, flag_, {camera_, kFlag, windMeters_});
        vkCmdEndRenderPass(commands);
    }

    void draw(VkCommandBuffer commands, const Mesh& mesh, const DrawConstants& constants, uint32_t firstInstance = 0,
              uint32_t instanceCount = 1) const {
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(commands, 0, 1, &mesh.buffer.handle, &offset);
        vkCmdPushConstants(commands, bindings_.layout, Bindings::kStages, 0, sizeof constants, &constants);
        vkCmdDraw(commands, mesh.vertexCount, instanceCount, 0, firstInstance);
    }

    Device device_;
    Picture picture_{device_, {kWidth, kHeight}, {{0.35F, 0.55F, 0.85F, 1}}};
    Mesh cube_{device_, cubeVertices()};
    Mesh flag_{device_, flagVertices()};
    Shadows shadows_;
    Bindings bindings_;
    std::optional<uint64_t> boundVersion_;
    VkPipeline depthPipeline_ = VK_NULL_HANDLE;
    VkPipeline lightPipeline_ = VK_NULL_HANDLE;
    VkPipeline casterPipeline_ = VK_NULL_HANDLE;
    sunfit_camera camera_ = makeCamera();
    uint64_t frameNumber_ = 0;
    float windMeters_ = 0;
};

}  // namespace
}  // namespace forward

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) throw std::runtime_error("usage: forward PICTURE.ppm [PART_OF_DEVICE_NAME]");
    const forward::Instance instance(argc == 3 ? argv[2] : "");
    const sunfit_vk_features useful =
        sunfit_vk_useful_features(vkGetInstanceProcAddr, instance.handle, instance.physicalDevice);
    // sunfit may be told only of the features that the device is created with.
    forward::Renderer renderer(instance, {.depth_clamp = useful.depth_clamp,
                                          .layer_output = useful.layer_output,
                                          .subgroup_arithmetic = useful.subgroup_arithmetic});
    for (const float strength : {0.0F, 0.5F, 1.0F}) renderer.render(strength * forward::kStrongestWindMeters);
    renderer.picture().writePpm(argv[1]);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "forward: %s\n", error.what());
    return 1;
}

#include "tests/interface/host.h"

#include <glm/gtc/type_ptr.hpp>

#include "interface_shaders.h"
#include "tests/support/validated.h"

namespace sunfit::test {
namespace {

struct Shared {
    explicit Shared(renderer::HeadlessOptions options) : headless(validated(std::move(options))) {}

    renderer::Headless headless;
    Context context{headless, headless.contextDesc()};
};

/// Ends the shared devices while a message about a leak can still fail the program.
class SharedDevices : public testing::Environment {
public:
    void TearDown() override { byKind.clear(); }

    std::map<Device, Shared> byKind;
};

auto* const kSharedDevices = static_cast<SharedDevices*>(testing::AddGlobalTestEnvironment(new SharedDevices));

constexpr uint64_t kMaskBytes = uint64_t{kWidth} * kHeight;

}  // namespace

Context& sharedContext(Device device) {
    renderer::HeadlessOptions options;
    if (device == Device::Plain)
        options = {.withheld = {.depth_clamp = true,
                                .layer_output = true,
                                .indirect_count = true,
                                .subgroup_arithmetic = true},
                   .dynamicRendering = true};
    return kSharedDevices->byKind.try_emplace(device, options).first->second.context;
}

Context::Context(renderer::Headless& device, const sunfit_vk_context_desc& desc) : headless(device) {
    const sunfit_vk_context_desc reporting = reportingHere(desc);
    sunfit_vk_context_create(&reporting, &handle);
}

sunfit_vk_context_desc Context::reportingHere(sunfit_vk_context_desc desc) {
    desc.on_stage_end = nullptr;
    desc.user = this;
    desc.on_error = [](void* self, sunfit_status status, const char* message) {
        std::vector<Refusal>* awaited = static_cast<Context*>(self)->awaited_;
        ASSERT_NE(awaited, nullptr) << sunfit_status_name(status) << ": " << message;
        awaited->push_back({status, message});
    };
    return desc;
}

void Context::beginFrame() { sunfit_context_begin_frame(handle, ++frame_, completedFrame_); }

void Context::run(const renderer::Headless::Recorder& record) {
    beginFrame();
    headless.run(record);
    completedFrame_ = frame_;
}

testing::AssertionResult Context::refuses(const std::function<sunfit_status()>& call, sunfit_status status,
                                          const std::string& words) {
    std::vector<Refusal> refusals;
    awaited_ = &refusals;
    const sunfit_status returned = call();
    awaited_ = nullptr;
    if (returned == status && refusals.size() == 1 && refusals[0].status == status &&
        refusals[0].message.find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    testing::AssertionResult failure = testing::AssertionFailure();
    failure << "wanted " << sunfit_status_name(status) << " with \"" << words << "\"; got "
            << sunfit_status_name(returned);
    for (const Refusal& refusal : refusals) failure << ", \"" << refusal.message << '"';
    return failure;
}

sunfit_instance_desc instanceOf(sunfit_mesh mesh, const Card& card, uint32_t hiddenViews) {
    sunfit_instance_desc desc{.mesh = mesh, .hidden_views = hiddenViews};
    std::copy_n(glm::value_ptr(card.worldFromCard), 16, desc.world_from_mesh);
    return desc;
}

sunfit_alpha_image Casters::addImage(const sunfit_alpha_image_desc& desc) {
    sunfit_alpha_image image = 0;
    sunfit_alpha_image_add(handle, &desc, &image);
    return image;
}

sunfit_mesh Casters::addMesh(const sunfit_mesh_desc& desc) {
    sunfit_mesh mesh = 0;
    sunfit_mesh_add(handle, &desc, &mesh);
    return mesh;
}

sunfit_instance Casters::add(sunfit_mesh mesh, const Card& card, uint32_t hiddenViews) {
    const sunfit_instance_desc desc = instanceOf(mesh, card, hiddenViews);
    sunfit_instance instance = 0;
    sunfit_instance_add(handle, &desc, &instance);
    return instance;
}

void Casters::update(sunfit_instance instance, sunfit_mesh mesh, const Card& card, uint32_t hiddenViews) {
    const sunfit_instance_desc desc = instanceOf(mesh, card, hiddenViews);
    sunfit_instance_update(handle, instance, &desc);
}

void Casters::pose(sunfit_instance instance, const glm::mat4& joint) {
    const sunfit_pose pose{.joint_matrices = glm::value_ptr(joint)};
    sunfit_instance_set_pose(handle, instance, &pose);
}

OneJoint::OneJoint(const Grid& grid)
    : joints(grid.positions.size(), 0), weights(grid.positions.size(), 1), desc(grid.desc()) {
    desc.rig = {.joint_count = 1, .joints_per_vertex = 1, .joints = joints.data(), .weights = weights.data()};
}

sunfit_frame Shot::frame() const {
    return {.camera = eye.camera(),
            .toward_sun = {kTowardSun.x, kTowardSun.y, kTowardSun.z},
            .casters = casters != nullptr ? casters->handle : nullptr,
            .host_casters = hostBox ? &*hostBox : nullptr,
            .host_casters_unchanged = hostCastersUnchanged,
            .frozen_cascades = frozenCascades};
}

sunfit_settings smallMaps(sunfit_raster raster) {
    return {.cascade_count = 3, .resolution = 256, .raster = raster, .compute_max_texels = 16};
}

std::string rasterName(const testing::TestParamInfo<sunfit_raster>& info) {
    return std::array{"Both", "Hardware", "Compute"}[info.param];
}

View::View(Context& context, const sunfit_settings& settings)
    : context_(context),
      depth_(context.headless.device().createImage({gpu::Format::R32Float, kWidth, kHeight})),
      mask_(context.headless.device().createImage(
          {.format = gpu::Format::R8Unorm, .width = kWidth, .height = kHeight, .use = gpu::ImageUse::Storage})) {
    sunfit_view_create(context.handle, &settings, &handle);
}

sunfit_vk_surfaces View::uploadDepth(Commands& commands, const Eye& eye) const {
    const std::vector<float> depths = eye.depths();
    commands.copy(commands.upload(std::as_bytes(std::span(depths))), *depth_);
    const VkDescriptorImageInfo image = gpu::vulkan::descriptor(*depth_);
    return {.depth = {image.imageView, image.imageLayout}};
}

View::Pending View::record(Commands& commands, Shot shot) {
    const sunfit_vk_surfaces surfaces = uploadDepth(commands, shot.eye);
    const sunfit_frame frame = shot.frame();
    const sunfit_vk_draw_callback draw = [](void* user, VkCommandBuffer buffer, uint32_t first, uint32_t count) {
        static_cast<const Shot*>(user)->drawHostCasters(buffer, first, count);
    };

    // sunfit promises the barriers around its calls, so there are none here.
    if (shot.casters != nullptr) sunfit_vk_casters_update(frame.casters, commands.handle());
    sunfit_vk_view_fit(handle, commands.handle(), &frame, &surfaces);
    if (shot.afterFit) shot.afterFit(commands, resources());
    sunfit_vk_view_draw(handle, commands.handle(), shot.drawHostCasters ? draw : nullptr, &shot);
    return resolve(commands, shot);
}

View::Pending View::resolve(Commands& commands, const Shot& shot) {
    // Grey is never a right answer away from an edge, so a pixel that is not written shows.
    commands.clear(*mask_, {0.5F});
    sunfit_vk_view_resolve(handle, commands.handle(),
                           shot.intoOwnMask ? VK_NULL_HANDLE : gpu::vulkan::native(*mask_).view());

    const sunfit_vk_resources handedOut = resources();
    if (shot.intoOwnMask) {
        const gpu::vulkan::VulkanImage own(handedOut.mask.imageView, handedOut.mask.imageLayout);
        commands.dispatch({&kCopyMask}, {gpu::texture(own), gpu::storageImage(*mask_)}, {kWidth / 8, kHeight / 8});
    }
    const std::shared_ptr<gpu::Buffer> readback =
        context_.headless.device().createBuffer(kMaskBytes + sizeof(sunfit_counters), gpu::Memory::Readback);
    const VkDescriptorBufferInfo& counters = handedOut.counters;
    commands.copy({gpu::vulkan::VulkanBuffer(counters.buffer), counters.offset, counters.range}, *readback, kMaskBytes);
    commands.copy(*mask_, {*readback, 0, kMaskBytes});

    Picture picture{.eye = shot.eye, .mask = std::vector<uint8_t>(kMaskBytes)};
    sunfit_view_get_info(handle, &picture.info);
    return [picture, readback]() mutable {
        std::memcpy(picture.mask.data(), readback->mapped(), kMaskBytes);
        std::memcpy(&picture.counters, readback->mapped() + kMaskBytes, sizeof picture.counters);
        return picture;
    };
}

Picture View::shoot(const Shot& shot) {
    Pending pending;
    context_.run([&](Commands& commands) { pending = record(commands, shot); });
    return pending();
}

sunfit_vk_resources View::resources() const {
    sunfit_vk_resources resources{};
    sunfit_vk_view_resources(handle, &resources);
    return resources;
}

}  // namespace sunfit::test

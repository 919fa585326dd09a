// A tiny host: owners for sunfit's objects, and a frame from the ground's depth to a mask. Any error that sunfit
// reports fails the test, unless it is being awaited.
#pragma once

#include <sunfit/vulkan.h>

#include "renderer/headless.h"
#include "tests/interface/ground.h"

namespace sunfit::test {

using Commands = gpu::vulkan::VulkanCommands;

struct Refusal {
    sunfit_status status = SUNFIT_OK;
    std::string message;
};

class Context {
public:
    Context(renderer::Headless& device, const sunfit_vk_context_desc& desc);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { sunfit_context_destroy(handle); }

    /// Begins a frame. Those before it count as in flight until `run` returns.
    void beginFrame();
    /// Begins a frame, records it, submits it and waits.
    void run(const renderer::Headless::Recorder& record);
    uint64_t frame() const { return frame_; }

    /// A storage buffer of the host's.
    template <typename Element>
    std::unique_ptr<gpu::Buffer> bufferOf(const std::vector<Element>& elements) {
        const size_t bytes = elements.size() * sizeof(Element);
        auto buffer = headless.device().createBuffer(gpu::roundUp(bytes, 4), gpu::Memory::Upload);
        std::memcpy(buffer->mapped(), elements.data(), bytes);
        return buffer;
    }

    template <typename Element>
    std::vector<Element> read(const VkDescriptorBufferInfo& range) {
        const gpu::vulkan::VulkanBuffer buffer(range.buffer);
        return headless.read<Element>(gpu::BufferRange(buffer, range.offset, range.range));
    }

    /// `desc`, with this object's error callback.
    sunfit_vk_context_desc reportingHere(sunfit_vk_context_desc desc);
    /// `call` returns `status`, and reports it once in a sentence that holds `words`.
    testing::AssertionResult refuses(const std::function<sunfit_status()>& call, sunfit_status status,
                                     const std::string& words);

    renderer::Headless& headless;
    sunfit_context* handle = nullptr;

private:
    uint64_t frame_ = 0;
    uint64_t completedFrame_ = 0;
    std::vector<Refusal>* awaited_ = nullptr;
};

/// Tests share these, because a software driver takes seconds to compile one context's pipelines.
enum class Device {
    Full,  ///< Every useful feature that the device has, and render passes.
    Plain  ///< None of them, and dynamic rendering.
};
Context& sharedContext(Device device = Device::Full);

inline sunfit_buffer nameOf(const gpu::Buffer& buffer) { return sunfit_vk_buffer(gpu::vulkan::native(buffer)); }

sunfit_instance_desc instanceOf(sunfit_mesh mesh, const Card& card, uint32_t hiddenViews = 0);

class Casters {
public:
    explicit Casters(Context& context) { sunfit_casters_create(context.handle, &handle); }
    Casters(const Casters&) = delete;
    Casters& operator=(const Casters&) = delete;
    ~Casters() { sunfit_casters_destroy(handle); }

    sunfit_alpha_image addImage(const sunfit_alpha_image_desc& desc);
    sunfit_mesh addMesh(const sunfit_mesh_desc& desc);
    sunfit_instance add(sunfit_mesh mesh, const Card& card, uint32_t hiddenViews = 0);
    void update(sunfit_instance instance, sunfit_mesh mesh, const Card& card, uint32_t hiddenViews = 0);
    /// For a rig of one joint and no morph target.
    void pose(sunfit_instance instance, const glm::mat4& joint);

    sunfit_casters* handle = nullptr;
};

/// Binds all of a mesh's vertices to one joint.
struct OneJoint {
    explicit OneJoint(const Grid& grid);

    std::vector<uint16_t> joints;
    std::vector<float> weights;
    sunfit_mesh_desc desc;
};

/// One frame's input.
struct Shot {
    Casters* casters = nullptr;
    Eye eye;
    std::optional<sunfit_box> hostBox;
    bool hostCastersUnchanged = false;
    std::function<void(Commands&, const sunfit_vk_resources&)> afterFit;
    std::function<void(VkCommandBuffer, uint32_t firstCascade, uint32_t cascadeCount)> drawHostCasters;
    /// Otherwise the mask goes into an image of the host's.
    bool intoOwnMask = false;
    uint32_t frozenCascades = 0;

    /// Points into this object.
    sunfit_frame frame() const;
};

/// Small maps, which still resolve the ground more finely than the pixels do.
sunfit_settings smallMaps(sunfit_raster raster = SUNFIT_RASTER_HARDWARE);

/// Under SUNFIT_RASTER_AUTO, these send a Grid of one cell to the hardware and one of 32 to compute.
inline const auto kRasters = testing::Values(SUNFIT_RASTER_HARDWARE, SUNFIT_RASTER_COMPUTE, SUNFIT_RASTER_AUTO);
std::string rasterName(const testing::TestParamInfo<sunfit_raster>& info);

class View {
public:
    /// Gives a recorded frame's picture, once that frame has run.
    using Pending = std::function<Picture()>;

    View(Context& context, const sunfit_settings& settings);
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View() { sunfit_view_destroy(handle); }

    sunfit_vk_surfaces uploadDepth(Commands& commands, const Eye& eye) const;
    /// Resolves the frame that has been drawn.
    Pending resolve(Commands& commands, const Shot& shot);
    /// Updates the casters, fits, draws and resolves.
    Pending record(Commands& commands, Shot shot);
    Picture shoot(const Shot& shot);
    sunfit_vk_resources resources() const;

    sunfit_view* handle = nullptr;

private:
    Context& context_;
    std::unique_ptr<gpu::Image> depth_;
    std::unique_ptr<gpu::Image> mask_;
};

/// A caster set and a view on the shared context.
class InterfaceTest : public testing::Test {
protected:
    explicit InterfaceTest(sunfit_raster raster = SUNFIT_RASTER_HARDWARE) : view(context, smallMaps(raster)) {}

    testing::AssertionResult shows(const std::vector<Card>& cards) {
        return showsShadowsOf(view.shoot({&casters}), cards);
    }

    Context& context = sharedContext();
    Casters casters{context};
    View view;
};

class RasterTest : public testing::WithParamInterface<sunfit_raster>, public InterfaceTest {
protected:
    RasterTest() : InterfaceTest(GetParam()) {}
};

}  // namespace sunfit::test

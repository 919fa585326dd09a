// The few GPU operations that sunfit needs, with no graphics API named.
//
// Resources may be destroyed at any time: the device keeps them until the frames that can use them have completed.
// Pipelines are made when a program is first used. A binding's number is its place in the list, in set 0.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

namespace sunfit::gpu {

struct Error : std::runtime_error {
    enum class Kind { OutOfMemory, Limit, Device };
    Error(Kind errorKind, const std::string& message) : std::runtime_error(message), kind(errorKind) {}
    Kind kind;
};

enum class Format : uint8_t {
    None,
    R8Unorm,
    Rgba8Unorm,
    Rgba8Srgb,
    Rgb10A2Unorm,
    Rgba16Float,
    R32Uint,
    R32Float,
    Rg32Float,
    Rgb32Float,
    Rgba32Float,
    Depth16,
    Depth24,
    Depth32,
};

constexpr bool isDepth(Format format) { return format >= Format::Depth16; }

struct Capabilities {
    const char* api = "Vulkan";  ///< For messages.
    uint64_t maxBufferBytes = 0;
    uint32_t bindingAlignmentBytes = 0;
    uint32_t maxImageSize = 0;
    uint32_t maxDispatchGroups = 0;
    uint32_t subpixelBits = 0;
    bool depthClamp = false;
    bool layerOutput = false;
    bool indirectCount = false;
    bool subgroupArithmetic = false;
    /// Without it there is nothing indirect, and kernels are those of shaders/gather/README.md.
    bool compute = true;
    bool imageAtomics = true;
    /// A group of a dispatch can make its writes visible to the others.
    bool deviceFences = true;
    /// Kernels are those of shaders/runs/README.md, where there is one.
    bool inRuns = false;
    /// Without it clip depth runs from -1 to 1 inside the API, and so has 24 bits in any format.
    bool zeroToOneDepth = true;
    /// A CPU, a GPU built for compute with next to no fixed-function hardware, or an ordinary GPU.
    enum class Kind { Software, ComputeGpu, GraphicsGpu } kind = Kind::GraphicsGpu;
};

enum class Memory { Device, Upload, Readback };

/// Usable in every way that a buffer can be.
class Buffer {
public:
    virtual ~Buffer() = default;
    virtual uint64_t bytes() const = 0;
    /// Null for device memory.
    virtual std::byte* mapped() const = 0;
};

struct BufferRange {
    const Buffer* buffer = nullptr;
    uint64_t offset = 0;
    uint64_t bytes = 0;

    BufferRange() = default;
    BufferRange(const Buffer& whole) : buffer(&whole), bytes(whole.bytes()) {}
    BufferRange(const Buffer& whole, uint64_t from, uint64_t size) : buffer(&whole), offset(from), bytes(size) {}
    BufferRange(const Buffer& whole, uint64_t from) : BufferRange(whole, from, whole.bytes() - from) {}
};

/// Every image can be sampled and copied; these are its further uses.
enum class ImageUse { Texture, Storage, Target };

struct ImageDesc {
    Format format = Format::None;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t layers = 0;  ///< Zero: a plain 2D image, not an array.
    uint32_t levels = 1;
    ImageUse use = ImageUse::Texture;

    bool operator==(const ImageDesc&) const = default;
};

/// Holds anything until it is cleared, drawn or copied to.
class Image {
public:
    virtual ~Image() = default;
    virtual const ImageDesc& desc() const = 0;
};

enum class Wrap : uint8_t { Clamp, Repeat, Mirror };

struct Sampler {
    bool linear = false;
    Wrap wrapU = Wrap::Clamp;
    Wrap wrapV = Wrap::Clamp;
    bool compares = false;  ///< WebGL2 alone: gives the bilinear share of texels that are no greater than a reference.

    auto operator<=>(const Sampler&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is an ordering's.
};

struct Binding {
    enum class Kind : uint8_t { Uniform, Storage, Texture, StorageImage, Sampler };
    Kind kind = Kind::Uniform;
    BufferRange range;
    const Image* image = nullptr;
    Sampler sampler;
};

inline Binding uniform(BufferRange range) { return {.kind = Binding::Kind::Uniform, .range = range}; }
inline Binding storage(BufferRange range) { return {.kind = Binding::Kind::Storage, .range = range}; }
inline Binding texture(const Image& image) { return {.kind = Binding::Kind::Texture, .image = &image}; }
inline Binding storageImage(const Image& image) { return {.kind = Binding::Kind::StorageImage, .image = &image}; }
inline Binding sampler(Sampler state = {}) { return {.kind = Binding::Kind::Sampler, .sampler = state}; }

inline constexpr size_t kMaxBindings = 32;

/// A braced list or a vector, for the length of one call.
struct Bindings : std::span<const Binding> {
    Bindings(std::initializer_list<Binding> list) : span(list.begin(), list.size()) {}
    Bindings(const std::vector<Binding>& list) : span(list) {}
};

namespace webgpu {
struct Source;
}
namespace webgl2 {
struct Source;
}

/// Embedded by the build, for the APIs that it has; its address is its identity.
struct Shader {
    const char* name;
    std::span<const uint32_t> code;  ///< SPIR-V.
    const webgpu::Source* webgpu = nullptr;
    const webgl2::Source* webgl2 = nullptr;
};

/// Specialisation constants by `constant_id`, 32 bits each.
using Constants = std::array<uint32_t, 8>;

struct ComputeProgram {
    const Shader* shader = nullptr;
    Constants constants{};

    auto operator<=>(const ComputeProgram&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is an ordering's.
};

/// Attribute N is at location N and reads vertex buffer N.
struct VertexAttribute {
    Format format = Format::None;
    uint16_t strideBytes = 0;  ///< Zero repeats the first element.
    bool perInstance = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the zero in a defaulted comparison for a pointer.
    auto operator<=>(const VertexAttribute&) const = default;
};

enum class DepthTest : uint8_t { Always, Greater, Less };

/// Which triangles are dropped, by their winding as seen in the picture, first row on top.
enum class Cull : uint8_t { None, Clockwise, CounterClockwise };

/// Draws triangle lists. Counter-clockwise is front-facing. Depth is written whenever the pass has a depth target.
struct DrawProgram {
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;  ///< Null: depth only.
    Constants constants{};
    std::array<VertexAttribute, 12> attributes{};
    DepthTest depthTest = DepthTest::Greater;
    Cull cull = Cull::None;
    bool depthClamp = false;
    bool additive = false;  ///< Colours are added to every target.

    auto operator<=>(const DrawProgram&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is an ordering's.
};

/// A depth image is cleared to the first value.
using ClearValue = std::array<float, 4>;

struct Target {
    const Image* image = nullptr;
    std::optional<ClearValue> clear;  ///< Without it, the contents are kept.
};

inline constexpr size_t kMaxColorTargets = 6;

struct Pass {
    std::array<Target, kMaxColorTargets> colors{};
    Target depth;
    uint32_t firstLayer = 0;
    uint32_t layerCount = 1;  ///< More than one needs `layerOutput`. Other layers are left as they are.
};

struct Groups {
    uint32_t x = 1;
    uint32_t y = 1;
    uint32_t z = 1;
    /// For an API without compute: the texel and layer of its images that the first thread writes.
    std::array<uint32_t, 3> origin{};
};

struct Rect {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t width = 0;
    uint32_t height = 0;
};

/// Kinds of work that a barrier orders.
enum Stage : uint32_t { kCompute = 1, kIndirect = 2, kTransfer = 4, kGraphics = 8, kHost = 16, kAnyGpu = 15 };

/// Records into one command buffer. Passes, clears and copies of images order themselves against all other work on
/// those images; everything else needs `barrier`.
class Commands {
public:
    virtual ~Commands() = default;

    /// Memory that the CPU fills now and the GPU reads during this frame, in any way.
    virtual BufferRange transient(uint64_t bytes) = 0;
    virtual void barrier(uint32_t earlierStages, uint32_t laterStages) = 0;

    virtual void fill(BufferRange range, uint32_t word) = 0;
    virtual void copy(BufferRange from, const Buffer& to, uint64_t toOffset) = 0;
    virtual void clear(const Image& image, ClearValue value) = 0;
    /// Packed texels of every layer of the first level; further levels are filtered down from it.
    virtual void copy(BufferRange from, const Image& to) = 0;
    virtual void copy(const Image& from, BufferRange to) = 0;

    virtual void dispatch(const ComputeProgram& program, Bindings bindings, Groups groups) = 0;
    virtual void dispatchIndirect(const ComputeProgram& program, Bindings bindings, BufferRange groups) = 0;

    /// Sets the viewport to the whole target.
    virtual void beginPass(const Pass& pass) = 0;
    virtual void setViewport(Rect rect) = 0;
    virtual void bind(const DrawProgram& program, Bindings bindings) = 0;
    virtual void bindVertices(uint32_t attribute, BufferRange range) = 0;
    /// 32-bit indices.
    virtual void bindIndices(BufferRange range) = 0;
    virtual void draw(uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) = 0;
    virtual void drawIndexed(uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex,
                             uint32_t firstInstance) = 0;
    /// Reads the four arguments of `draw`; the last must be zero.
    virtual void drawIndirect(BufferRange arguments) = 0;
    /// Needs `indirectCount`. Each of the first `count` records starts with the five arguments of `drawIndexed`.
    virtual void drawIndexedIndirect(BufferRange records, uint32_t recordBytes, BufferRange count) = 0;
    virtual void endPass() = 0;

    /// Only without `compute`, outside a pass: runs the vertex shader on `count` vertices, and packs its outputs into
    /// `to`, which can then be read as vertices, and in no other way. Binds vertices as a draw does.
    virtual void capture(const DrawProgram& /*program*/, Bindings /*bindings*/, uint32_t /*count*/,
                         BufferRange /*to*/) {
        throw Error(Error::Kind::Device, "this graphics API captures no vertices");
    }

    /// Tells the host's profiler that a stage has been recorded.
    virtual void endStage(const char* name) = 0;

    BufferRange upload(std::span<const std::byte> bytes) {
        const BufferRange range = transient(bytes.size());
        std::memcpy(range.buffer->mapped() + range.offset, bytes.data(), bytes.size());
        return range;
    }
    template <typename Block>
    BufferRange uploadValue(const Block& block) {
        return upload(std::as_bytes(std::span(&block, 1)));
    }
};

/// Turns true if the commands of the frame in which it was taken are never submitted.
using Fate = std::shared_ptr<const bool>;
inline bool isDiscarded(const Fate& fate) { return fate && *fate; }

class Device {
public:
    virtual ~Device() = default;
    virtual const Capabilities& capabilities() const = 0;
    virtual void beginFrame(uint64_t frame, uint64_t completedFrame) = 0;
    virtual Fate fate() const = 0;
    virtual void discardFrame() = 0;
    /// Graphics debuggers show `name`, here and below.
    virtual std::unique_ptr<Buffer> createBuffer(uint64_t bytes, Memory memory = Memory::Device,
                                                 const char* name = "buffer") = 0;
    virtual std::unique_ptr<Image> createImage(const ImageDesc& desc, const char* name = "image") = 0;
    /// Names a buffer of the host's, of unknown size, without owning it.
    virtual std::unique_ptr<Buffer> borrowBuffer(uint64_t handle) = 0;
};

constexpr uint32_t groupsFor(uint64_t items, uint32_t groupSize) {
    return static_cast<uint32_t>((items + groupSize - 1) / groupSize);
}

constexpr uint64_t roundUp(uint64_t value, uint64_t step) { return (value + step - 1) / step * step; }

}  // namespace sunfit::gpu

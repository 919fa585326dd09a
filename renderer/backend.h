// The seam between the renderer and a graphics API: a device, its frames, and sunfit's calls that name the API.
#pragma once

#include <functional>
#include <string>

#include <sunfit/lights.h>
#include <sunfit/sunfit.h>

#include "src/gpu/gpu.h"

namespace sunfit::renderer {

/// When the GPU finished all that was recorded before an `endStage`, counted from the frame's start.
struct Timestamp {
    std::string stage;
    double milliseconds = 0;
};

/// Names one of sunfit's buffers for the renderer's own commands. It has no buffer where sunfit has none.
class BorrowedRange {
public:
    BorrowedRange() = default;
    BorrowedRange(std::unique_ptr<gpu::Buffer> buffer, uint64_t offset, uint64_t bytes)
        : buffer_(std::move(buffer)), range_(*buffer_, offset, bytes) {}
    const gpu::BufferRange& range() const { return range_; }

private:
    std::unique_ptr<gpu::Buffer> buffer_;
    gpu::BufferRange range_;
};

/// What the depth maps of a view, or the atlas of the lights, are read through.
struct BorrowedDepths {
    /// The web has no word map. WebGL2 has its comparing sampler in that place.
    gpu::Binding wordBinding() const { return words ? gpu::texture(*words) : gpu::sampler({.compares = true}); }

    std::unique_ptr<gpu::Image> depths;
    std::unique_ptr<gpu::Image> words;
};

/// A view's resources, for the renderer's own shaders. Valid until the view's next frame.
struct BorrowedMaps : BorrowedDepths {
    BorrowedRange fit;
    std::unique_ptr<gpu::Image> soft;
    /// These two only where the CPU can read back.
    BorrowedRange tiles;
    BorrowedRange counters;
};

struct BorrowedAtlas : BorrowedDepths {
    BorrowedRange table;
};

struct PosedVertices {
    BorrowedRange positions;
    BorrowedRange normals;
};

/// Buffers, images and sunfit contexts must be destroyed before it.
class Backend {
public:
    virtual ~Backend() = default;

    virtual gpu::Device& device() = 0;
    /// Some devices have no 24-bit depth.
    virtual bool hasDepthFormat(gpu::Format) const { return true; }
    /// Not on WebGL2 without clip control, which keeps 24 bits. Nor on SwiftShader, which snaps vertices coarsely and
    /// before it clips, so that a wide ground that reaches behind the camera is drawn at the wrong height.
    virtual bool hasExactDepth() const = 0;

    /// The number of the frame that is being recorded, or else was last, from 1. What earlier ones used may be reused.
    virtual uint64_t frame() const = 0;
    /// Records a frame and submits it; it sees all earlier writes. Returns a timestamp for each stage that was ended,
    /// where the API has them.
    virtual std::vector<Timestamp> runFrame(const std::function<void(gpu::Commands&)>& record) = 0;
    /// The packed texels of an image, at once. Browsers cannot wait for them, so there it throws.
    virtual std::vector<uint8_t> readTexels(const gpu::Image& image) = 0;

    // Each of the rest is the call of that name in the API's header. `commands` are those of `runFrame`.

    /// Without `layerOutput`, sunfit is not told of that feature, and draws an array in a pass for each layer.
    virtual sunfit_status createContext(sunfit_error_callback onError, bool layerOutput, sunfit_context*& context) = 0;
    virtual sunfit_status updateCasters(gpu::Commands& commands, sunfit_casters& casters) = 0;
    virtual sunfit_status posedVertices(sunfit_casters& casters, sunfit_instance instance, PosedVertices& vertices) = 0;
    /// Both images are optional.
    virtual sunfit_status fitView(gpu::Commands& commands, sunfit_view& view, const sunfit_frame& frame,
                                  const gpu::Image* depth, const gpu::Image* normals) = 0;
    virtual sunfit_status drawView(gpu::Commands& commands, sunfit_view& view) = 0;
    virtual sunfit_status resolveView(gpu::Commands& commands, sunfit_view& view, const gpu::Image& mask) = 0;
    virtual sunfit_status viewResources(const sunfit_view& view, BorrowedMaps& maps) = 0;
    virtual sunfit_status drawLights(gpu::Commands& commands, sunfit_lights& lights,
                                     const sunfit_lights_frame& frame) = 0;
    virtual sunfit_status lightsResources(const sunfit_lights& lights, BorrowedAtlas& atlas) = 0;
};

}  // namespace sunfit::renderer

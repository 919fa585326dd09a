// WebGPU cannot scale in a copy, so each level is drawn from the one above.
#include <algorithm>

#include "src/gpu/webgpu/commands.h"

namespace sunfit::gpu::webgpu {
namespace {

constexpr Source kCoverSource{R"(
struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
@vertex fn main(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(vec2u(index & 1, index >> 1)) * 2;
    return Corner(vec4f(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1), uv);
})"};

constexpr Source kHalveSource{R"(
@group(0) @binding(0) var above: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return textureSample(above, bilinear, uv); })",
                              {{{Slot::Texture}, {Slot::Sampler}}}};

constexpr Shader kCover{.name = "cover", .webgpu = &kCoverSource};
constexpr Shader kHalve{.name = "halve", .webgpu = &kHalveSource};

}  // namespace

void WebGpuCommands::filterDown(const WebGpuImage& image) {
    for (uint32_t layer = 0; layer < std::max(image.desc().layers, 1U); ++layer) {
        for (uint32_t level = 1; level < image.desc().levels; ++level) {
            const WebGpuImage above(image.viewOf(layer, level - 1).get(), image.desc());
            const WebGpuImage below(image.viewOf(layer, level).get(), image.desc());
            beginPass({.colors = {Target{&below, ClearValue{}}}});
            bind({.vertex = &kCover, .fragment = &kHalve}, {texture(above), sampler({.linear = true})});
            draw(3, 1, 0, 0);
            endPass();
        }
    }
}

}  // namespace sunfit::gpu::webgpu

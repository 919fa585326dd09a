// Render passes and draws.
#include <utility>

#include "src/gpu/webgpu/commands.h"

namespace sunfit::gpu::webgpu {
namespace {

WGPULoadOp loadOf(const Target& target) { return target.clear ? WGPULoadOp_Clear : WGPULoadOp_Load; }

}  // namespace

void WebGpuCommands::beginPass(const Pass& pass) {
    drawState_ = {};
    std::array<WGPURenderPassColorAttachment, kMaxColorTargets> colors{};
    size_t count = 0;
    for (; count < kMaxColorTargets && pass.colors[count].image != nullptr; ++count) {
        const Target& target = pass.colors[count];
        const auto [red, green, blue, alpha] = target.clear.value_or(ClearValue{});
        colors[count] = {.view = native(*target.image).target(pass.firstLayer),
                         .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                         .loadOp = loadOf(target),
                         .storeOp = WGPUStoreOp_Store,
                         .clearValue = {double{red}, double{green}, double{blue}, double{alpha}}};
        drawState_.colors[count] = textureFormatOf(target.image->desc());
    }
    WGPURenderPassDescriptor desc{.colorAttachmentCount = count, .colorAttachments = colors.data()};
    WGPURenderPassDepthStencilAttachment depth{.depthLoadOp = loadOf(pass.depth),
                                               .depthStoreOp = WGPUStoreOp_Store,
                                               .depthClearValue = pass.depth.clear.value_or(ClearValue{})[0]};
    if (pass.depth.image != nullptr) {
        depth.view = native(*pass.depth.image).target(pass.firstLayer);
        desc.depthStencilAttachment = &depth;
        drawState_.depth = textureFormatOf(pass.depth.image->desc());
    }
    renderPass_.reset(wgpuCommandEncoderBeginRenderPass(encoder(), &desc));
}

void WebGpuCommands::setViewport(Rect rect) {
    wgpuRenderPassEncoderSetViewport(renderPass(), static_cast<float>(rect.x), static_cast<float>(rect.y),
                                     static_cast<float>(rect.width), static_cast<float>(rect.height), 0, 1);
    wgpuRenderPassEncoderSetScissorRect(renderPass(), rect.x, rect.y, rect.width, rect.height);
}

void WebGpuCommands::bind(const DrawProgram& program, Bindings bindings) {
    drawState_.program = program;
    drawState_.layout = &device_.bindGroups_.layout({.vertex = program.vertex, .fragment = program.fragment}, bindings);
    drawStateChanged_ = true;
    wgpuRenderPassEncoderSetBindGroup(renderPass(), 0, bindGroup(*drawState_.layout, bindings), 0, nullptr);
}

void WebGpuCommands::bindVertices(uint32_t attribute, BufferRange range) {
    vertices_[attribute] = range;
    drawStateChanged_ = true;
}

void WebGpuCommands::bindIndices(BufferRange range) {
    wgpuRenderPassEncoderSetIndexBuffer(renderPass(), use(range), WGPUIndexFormat_Uint32, range.offset, range.bytes);
}

WGPURenderPassEncoder WebGpuCommands::prepareDraw() {
    if (!std::exchange(drawStateChanged_, false)) return renderPass();
    const auto& attributes = drawState_.program.attributes;
    drawState_.attributeOffsets = {};
    uint32_t slot = 0;
    for (size_t location = 0, first = 0; location < kMaxAttributes; ++location) {
        const VertexAttribute& attribute = attributes[location];
        if (attribute.format == Format::None) continue;
        const BufferRange& range = vertices_[location];
        const uint64_t offset = range.offset - vertices_[first].offset;
        const bool interleaved = slot > 0 && attributes[location - 1] == attribute &&
                                 range.buffer == vertices_[first].buffer && offset > 0 &&
                                 offset < attribute.strideBytes;
        if (interleaved) {
            drawState_.attributeOffsets[location] = static_cast<uint16_t>(offset);
        } else {
            wgpuRenderPassEncoderSetVertexBuffer(renderPass(), slot++, use(range), range.offset, range.bytes);
            first = location;
        }
    }
    wgpuRenderPassEncoderSetPipeline(renderPass(), device_.pipelines_.draw(drawState_));
    return renderPass();
}

void WebGpuCommands::draw(uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) {
    wgpuRenderPassEncoderDraw(prepareDraw(), vertices, instances, firstVertex, firstInstance);
}

void WebGpuCommands::drawIndexed(uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex,
                                 uint32_t firstInstance) {
    wgpuRenderPassEncoderDrawIndexed(prepareDraw(), indices, instances, firstIndex, baseVertex, firstInstance);
}

void WebGpuCommands::drawIndirect(BufferRange arguments) {
    wgpuRenderPassEncoderDrawIndirect(prepareDraw(), use(arguments), arguments.offset);
}

void WebGpuCommands::drawIndexedIndirect(BufferRange /*records*/, uint32_t /*recordBytes*/, BufferRange /*count*/) {
    throw Error(Error::Kind::Device, "WebGPU reads no count of draws from a buffer");
}

}  // namespace sunfit::gpu::webgpu

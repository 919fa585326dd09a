// Copies and dispatches; passes.cpp has the drawing.
#include "src/gpu/webgpu/commands.h"

#include <algorithm>
#include <string>

namespace sunfit::gpu::webgpu {
namespace {

constexpr uint64_t kLongestPatternBytes = uint64_t{256} << 10;

}  // namespace

WGPUCommandEncoder WebGpuCommands::encoder() {
    computePass_.reset();
    return encoder_;
}

WGPUCommandEncoder WebGpuCommands::handle() {
    device_.transients_.flush();
    return encoder();
}

WGPUBuffer WebGpuCommands::use(BufferRange range) {
    const WebGpuBuffer& buffer = native(*range.buffer);
    // WebGPU would void the host's whole encoder, and say so only later.
    if (range.offset + range.bytes > roundUp(buffer.bytes(), 4)) {
        throw Error(Error::Kind::Limit, "a buffer of " + std::to_string(buffer.bytes()) + " bytes is read up to byte " +
                                            std::to_string(range.offset + range.bytes));
    }
    if (buffer.mapped() != nullptr && !device_.transients_.owns(buffer))
        buffer.write(device_.queue(), range.offset, range.bytes);
    return buffer.handle();
}

WGPUBindGroup WebGpuCommands::bindGroup(const Layout& layout, Bindings bindings) {
    for (const Binding& binding : bindings) {
        if (binding.range.buffer != nullptr) use(binding.range);
    }
    return device_.bindGroups_.group(layout, bindings);
}

void WebGpuCommands::fill(BufferRange range, uint32_t word) {
    if (word == 0) {
        wgpuCommandEncoderClearBuffer(encoder(), native(*range.buffer).handle(), range.offset, range.bytes);
        return;
    }
    const std::vector<uint32_t> words(static_cast<size_t>(std::min(range.bytes, kLongestPatternBytes) / 4), word);
    BufferRange pattern = upload(std::as_bytes(std::span(words)));
    for (uint64_t done = 0; done < range.bytes; done += pattern.bytes) {
        pattern.bytes = std::min(pattern.bytes, range.bytes - done);
        copy(pattern, *range.buffer, range.offset + done);
    }
}

void WebGpuCommands::copy(BufferRange from, const Buffer& to, uint64_t toOffset) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder(), use(from), from.offset, native(to).handle(), toOffset,
                                         roundUp(from.bytes, 4));
}

void WebGpuCommands::clear(const Image& image, ClearValue value) {
    Pass pass;
    (isDepth(image.desc().format) ? pass.depth : pass.colors[0]) = {&image, value};
    for (; pass.firstLayer < std::max(image.desc().layers, 1U); ++pass.firstLayer) {
        beginPass(pass);
        endPass();
    }
}

void WebGpuCommands::copy(BufferRange from, const Image& to) {
    if (from.buffer->mapped() == nullptr) throw Error(Error::Kind::Device, "WebGPU fills images from upload memory");
    const WGPUExtent3D size{to.desc().width, to.desc().height, std::max(to.desc().layers, 1U)};
    const WGPUImageCopyTexture target{.texture = native(to).texture(), .aspect = WGPUTextureAspect_All};
    const WGPUTextureDataLayout rows{
        .bytesPerRow = static_cast<uint32_t>(from.bytes / size.height / size.depthOrArrayLayers),
        .rowsPerImage = size.height};
    // An encoder takes only rows that are padded to 256 bytes.
    wgpuQueueWriteTexture(device_.queue(), &target, from.buffer->mapped() + from.offset,
                          static_cast<size_t>(from.bytes), &rows, &size);
    filterDown(native(to));
}

void WebGpuCommands::copy(const Image& /*from*/, BufferRange /*to*/) {
    throw Error(Error::Kind::Device, "on WebGPU, the host reads images back itself");
}

void WebGpuCommands::readFromCopies(std::span<BufferRange*> ranges) {
    const uint32_t alignment = device_.capabilities().bindingAlignmentBytes;
    uint64_t end = 0;
    for (const BufferRange* range : ranges) end += roundUp(range->bytes, alignment);
    std::unique_ptr<Buffer>& scratch = device_.scratch_;
    if (!scratch || scratch->bytes() < end)
        scratch = device_.createBuffer(end, Memory::Device, "copies for a dispatch");
    for (BufferRange* range : ranges) {
        end -= roundUp(range->bytes, alignment);
        copy(*range, *scratch, end);
        *range = {*scratch, end, range->bytes};
    }
}

WGPUComputePassEncoder WebGpuCommands::prepareDispatch(const ComputeProgram& program, Bindings given,
                                                       BufferRange& arguments) {
    const Layout& layout = device_.bindGroups_.layout({.compute = program.shader}, given);
    // A buffer that a dispatch can write may serve it in no other way, whatever the ranges.
    const auto isWritten = [&](const BufferRange& range) {
        for (size_t index = 0; range.buffer != nullptr && index < given.size(); ++index) {
            if (layout.slots[index].kind == Slot::Storage && given[index].range.buffer == range.buffer) return true;
        }
        return false;
    };
    std::vector<Binding> bindings(given.begin(), given.end());
    std::vector<BufferRange*> clashes;
    if (isWritten(arguments)) clashes.push_back(&arguments);
    for (size_t index = 0; index < bindings.size(); ++index) {
        const Slot::Kind kind = layout.slots[index].kind;
        if ((kind == Slot::Uniform || kind == Slot::ReadStorage) && isWritten(bindings[index].range))
            clashes.push_back(&bindings[index].range);
    }
    if (!clashes.empty()) readFromCopies(clashes);

    if (!computePass_) computePass_.reset(wgpuCommandEncoderBeginComputePass(encoder_, nullptr));
    wgpuComputePassEncoderSetPipeline(computePass_.get(), device_.pipelines_.compute(program, layout));
    wgpuComputePassEncoderSetBindGroup(computePass_.get(), 0, bindGroup(layout, bindings), 0, nullptr);
    return computePass_.get();
}

void WebGpuCommands::dispatch(const ComputeProgram& program, Bindings bindings, Groups groups) {
    if (groups.x == 0 || groups.y == 0 || groups.z == 0) return;
    BufferRange none;
    wgpuComputePassEncoderDispatchWorkgroups(prepareDispatch(program, bindings, none), groups.x, groups.y, groups.z);
}

void WebGpuCommands::dispatchIndirect(const ComputeProgram& program, Bindings bindings, BufferRange groups) {
    groups.bytes = uint64_t{3} * sizeof(uint32_t);
    WGPUComputePassEncoder pass = prepareDispatch(program, bindings, groups);
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, use(groups), groups.offset);
}

}  // namespace sunfit::gpu::webgpu

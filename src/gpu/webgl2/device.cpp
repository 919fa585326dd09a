#include "src/gpu/webgl2/device.h"

#include <emscripten/html5_webgl.h>

#include <algorithm>

namespace sunfit::gpu::webgl2 {
namespace {

[[noreturn]] void failAsLost() { throw Error(Error::Kind::Device, "the WebGL context was lost"); }

GLint integerOf(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

Capabilities capabilitiesOfContext(bool zeroToOneDepth) {
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    if (context == 0) throw Error(Error::Kind::Device, "no WebGL2 context is current");
    if (emscripten_is_webgl_context_lost(context)) failAsLost();
    if (!emscripten_webgl_enable_extension(context, "EXT_color_buffer_float"))
        throw Error(Error::Kind::Device, "this WebGL2 context lacks EXT_color_buffer_float");
    const auto side = static_cast<uint32_t>(integerOf(GL_MAX_TEXTURE_SIZE));
    return {.api = "WebGL2",
            .maxBufferBytes = uint64_t{16} * kWordsAcross * std::min(side, 8192U),
            .bindingAlignmentBytes = static_cast<uint32_t>(std::max(integerOf(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT), 16)),
            .maxImageSize = side,
            .maxDispatchGroups = 65535,
            .subpixelBits = static_cast<uint32_t>(integerOf(GL_SUBPIXEL_BITS)),
            .compute = false,
            .imageAtomics = false,
            .zeroToOneDepth = zeroToOneDepth};
}

GLint wrapMode(Wrap wrap) {
    if (wrap == Wrap::Clamp) return GL_CLAMP_TO_EDGE;
    return wrap == Wrap::Repeat ? GL_REPEAT : GL_MIRRORED_REPEAT;
}

}  // namespace

GlDevice::GlDevice(bool zeroToOneDepth)
    : capabilities_(capabilitiesOfContext(zeroToOneDepth)),
      programs_(zeroToOneDepth, integerOf(GL_MAX_VARYING_VECTORS)),
      oneTexel_({.format = Format::R8Unorm}) {
    framebuffer_.name();
}

/// A browser answers this itself, where glIsFramebuffer() would wait for its GPU process.
void GlDevice::requireContext() {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (integerOf(GL_FRAMEBUFFER_BINDING) != static_cast<GLint>(framebuffer_.name())) failAsLost();
}

void GlDevice::beginFrame(uint64_t /*frame*/, uint64_t /*completedFrame*/) {
    // Large ones come with uploads, and would hold their memory for good.
    constexpr uint64_t kMostKeptBytes = uint64_t{1} << 20;
    transients_.resize(std::exchange(transientsTaken_, 0));
    std::erase_if(transients_, [](const auto& buffer) { return buffer->bytes() > kMostKeptBytes; });
}

void GlDevice::discardFrame() {}

const GlBuffer& GlDevice::transient(uint64_t bytes) {
    if (transientsTaken_ == transients_.size())
        transients_.push_back(std::make_unique<GlBuffer>(bytes, Memory::Upload));
    GlBuffer& buffer = *transients_[transientsTaken_++];
    buffer.recycle(bytes);
    return buffer;
}

std::unique_ptr<Buffer> GlDevice::createBuffer(uint64_t bytes, Memory memory, const char* /*name*/) {
    if (memory == Memory::Readback) throw Error(Error::Kind::Device, "nothing is read back on WebGL2");
    return std::make_unique<GlBuffer>(bytes, memory);
}

std::unique_ptr<Image> GlDevice::createImage(const ImageDesc& desc, const char* /*name*/) {
    if (std::max(desc.width, desc.height) > capabilities_.maxImageSize) {
        throw Error(Error::Kind::Limit, "an image of " + std::to_string(desc.width) + " x " +
                                            std::to_string(desc.height) + " is larger than the device's most, " +
                                            std::to_string(capabilities_.maxImageSize));
    }
    return std::make_unique<GlImage>(desc);
}

std::unique_ptr<Buffer> GlDevice::borrowBuffer(uint64_t handle) {
    return std::make_unique<GlBuffer>(static_cast<GLuint>(handle), 0U);
}

std::unique_ptr<Buffer> GlDevice::borrowWords(GLuint texture) { return std::make_unique<GlBuffer>(0U, texture); }

GLuint GlDevice::sampler(const Sampler& state) {
    SamplerObject& object = samplers_[state];
    if (object.exists()) return object.name();
    const GLuint name = object.name();
    const bool linear = state.linear || state.compares;
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, linear ? GL_LINEAR : GL_NEAREST);
    // Images are immutable, so one with a single level is complete under any filter. The host's need not be, and are
    // only ever read with the default sampler.
    GLint minifying = linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    if (state == Sampler{}) minifying = GL_NEAREST;
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, state.compares ? GL_LINEAR : minifying);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wrapMode(state.wrapU));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wrapMode(state.wrapV));
    if (state.compares) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    return name;
}

}  // namespace sunfit::gpu::webgl2

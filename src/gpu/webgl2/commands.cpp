// State, bindings and copies. draws.cpp and kernels.cpp have the rest of the class.
#include "src/gpu/webgl2/commands.h"

#include <algorithm>

namespace sunfit::gpu::webgl2 {

GlCommands::GlCommands(GlDevice& device) : device_(device) {
    device.requireContext();
    resume();
    glDisable(GL_DEPTH_TEST);
}

GlCommands::~GlCommands() {
    release();
    endPass();
    keepColors(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glFrontFace(GL_CCW);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void GlCommands::resume() {
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
        glDisable(feature);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDepthRangef(0, 1);
    // GL judges windings with the first row at the bottom.
    glFrontFace(GL_CW);

    constexpr GLenum kFlipY = 0x9240;
    constexpr GLenum kPremultiplyAlpha = 0x9241;
    for (const GLenum setting :
         std::to_array<GLenum>({kFlipY, kPremultiplyAlpha, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})) {
        glPixelStorei(setting, 0);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, device_.framebuffer_.name());
    array_ = nullptr;
}

void GlCommands::release() {
    for (; unitsUsed_ > 0; --unitsUsed_) glBindSampler(static_cast<GLuint>(unitsUsed_ - 1), 0);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    array_ = nullptr;
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_GREATER);
}

void GlCommands::refuse(const char* what) { throw Error(Error::Kind::Device, std::string("WebGL2 has no ") + what); }

void GlCommands::use(const Program& program, Bindings bindings) {
    glUseProgram(program.name());
    for (GLuint index = 0; index < program.blocks().size(); ++index) {
        const BufferRange& range = bindings[program.blocks()[index]].range;
        glBindBufferRange(GL_UNIFORM_BUFFER, index, glBuffer(*range.buffer).data(), static_cast<GLintptr>(range.offset),
                          static_cast<GLsizeiptr>(roundUp(range.bytes, 16)));
    }
    unitsUsed_ = std::max(unitsUsed_, program.units().size());
    for (GLuint index = 0; index < program.units().size(); ++index) {
        const Program::Unit& unit = program.units()[index];
        glActiveTexture(GL_TEXTURE0 + index);
        glBindSampler(index, device_.sampler(unit.sampler ? bindings[*unit.sampler].sampler : Sampler{}));
        if (unit.holds == Program::Unit::Holds::Image) {
            const GlImage& image = glImage(*bindings[unit.binding].image);
            glBindTexture(image.target(), image.name());
        } else if (unit.holds == Program::Unit::Holds::Words) {
            const BufferRange& range = bindings[unit.binding].range;
            if (range.offset != 0) refuse("offset into a storage buffer");
            glBindTexture(GL_TEXTURE_2D, glBuffer(*range.buffer).words());
        }
    }
    // Uploads bind to the active unit, and must not displace what was just bound.
    glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(program.units().size()));
}

void GlCommands::keepColors(GLsizei count) {
    for (GLsizei index = count; index < colorCount_; ++index)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, GL_TEXTURE_2D, 0, 0);
    if (std::exchange(colorCount_, count) == count) return;
    std::array<GLenum, kMaxColorTargets> drawn{GL_NONE};
    for (GLsizei index = 0; index < count; ++index) drawn[index] = GL_COLOR_ATTACHMENT0 + index;
    glDrawBuffers(std::max(count, 1), drawn.data());
}

void GlCommands::fill(BufferRange range, uint32_t word) {
    std::fill_n(reinterpret_cast<uint32_t*>(glBuffer(*range.buffer).change(range.offset, range.bytes)), range.bytes / 4,
                word);
}

void GlCommands::copy(BufferRange from, const Buffer& to, uint64_t toOffset) {
    const GlBuffer& source = glBuffer(*from.buffer);
    const GlBuffer& target = glBuffer(to);
    std::memcpy(target.change(toOffset, from.bytes), source.contents() + from.offset, from.bytes);
    if (!source.captured()) return;
    glBindBuffer(GL_COPY_READ_BUFFER, source.data());
    glBindBuffer(GL_COPY_WRITE_BUFFER, target.data());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(from.offset),
                        static_cast<GLintptr>(toOffset), static_cast<GLsizeiptr>(from.bytes));
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    target.noteCapture();
}

void GlCommands::clear(const Image& image, ClearValue value) {
    Pass pass;
    (isDepth(image.desc().format) ? pass.depth : pass.colors[0]) = {&image, value};
    for (; pass.firstLayer < std::max(image.desc().layers, 1U); ++pass.firstLayer) beginPass(pass);
    endPass();
}

void GlCommands::copy(BufferRange from, const Image& to) {
    const GlImage& image = glImage(to);
    const ImageDesc& desc = to.desc();
    const GlFormat format = glFormat(desc.format);
    const std::byte* texels = glBuffer(*from.buffer).contents() + from.offset;
    const auto width = static_cast<GLsizei>(desc.width);
    const auto height = static_cast<GLsizei>(desc.height);
    glBindTexture(image.target(), image.name());
    if (desc.layers > 0) {
        glTexSubImage3D(image.target(), 0, 0, 0, 0, width, height, static_cast<GLsizei>(desc.layers), format.layout,
                        format.component, texels);
    } else {
        glTexSubImage2D(image.target(), 0, 0, 0, width, height, format.layout, format.component, texels);
    }
    if (desc.levels > 1) glGenerateMipmap(image.target());
}

void GlCommands::copy(const Image& /*from*/, BufferRange /*to*/) { refuse("copy from an image to a buffer"); }

}  // namespace sunfit::gpu::webgl2

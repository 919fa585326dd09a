// Passes, draws and captures.
#include "src/gpu/webgl2/commands.h"

namespace sunfit::gpu::webgl2 {
namespace {

void clearColor(GLint index, const Target& target) {
    if (!target.clear) return;
    const ClearValue& value = *target.clear;
    if (target.image->desc().format == Format::R32Uint) {
        const std::array<GLuint, 4> words = {static_cast<GLuint>(value[0])};
        glClearBufferuiv(GL_COLOR, index, words.data());
    } else {
        glClearBufferfv(GL_COLOR, index, value.data());
    }
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets into buffers as pointers.
const void* asPointer(uint64_t offset) { return reinterpret_cast<const void*>(static_cast<uintptr_t>(offset)); }

}  // namespace

void GlCommands::beginPass(const Pass& pass) {
    const Image* any = pass.depth.image;
    GLsizei count = 0;
    for (; count < static_cast<GLsizei>(kMaxColorTargets) && pass.colors[count].image != nullptr; ++count) {
        any = pass.colors[count].image;
        glImage(*any).attach(GL_COLOR_ATTACHMENT0 + count, pass.firstLayer);
    }
    keepColors(count);
    if (pass.depth.image != nullptr) {
        glImage(*pass.depth.image).attach(GL_DEPTH_ATTACHMENT, pass.firstLayer);
        glEnable(GL_DEPTH_TEST);
        if (pass.depth.clear) glClearBufferfv(GL_DEPTH, 0, pass.depth.clear->data());
    }
    for (GLint index = 0; index < count; ++index) clearColor(index, pass.colors[index]);
    if (any != nullptr) setViewport({0, 0, any->desc().width, any->desc().height});
}

void GlCommands::endPass() {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE}) glDisable(feature);
}

void GlCommands::setViewport(Rect rect) {
    glViewport(static_cast<GLint>(rect.x), static_cast<GLint>(rect.y), static_cast<GLsizei>(rect.width),
               static_cast<GLsizei>(rect.height));
}

void GlCommands::bind(const DrawProgram& program, Bindings bindings) {
    use(device_.programs().of(program, false), bindings);
    attributes_ = program.attributes;
    constexpr std::array<GLenum, 3> kTests = {GL_ALWAYS, GL_GREATER, GL_LESS};
    glDepthFunc(kTests[static_cast<size_t>(program.depthTest)]);
    (program.cull != Cull::None ? glEnable : glDisable)(GL_CULL_FACE);
    if (program.cull != Cull::None) glCullFace(program.cull == Cull::Clockwise ? GL_BACK : GL_FRONT);
    (program.additive ? glEnable : glDisable)(GL_BLEND);
    if (!program.additive) return;
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE);
}

void GlCommands::useArray(VertexArrayObject& array) {
    if (std::exchange(array_, &array) == &array) return;
    glBindVertexArray(array.name());
    pointers_ = {};
    boundIndices_ = nullptr;
}

/// WebGL2 has no base vertex or base instance, so they move the attributes.
void GlCommands::pointAttributes(int32_t baseVertex, uint32_t firstInstance) {
    for (GLuint index = 0; index < kAttributes; ++index) {
        const VertexAttribute& attribute = attributes_[index];
        const BufferRange& range = vertices_[index];
        const GlFormat format = glFormat(attribute.format);
        Pointer wanted;
        if (attribute.strideBytes > 0) {
            const int64_t first = attribute.perInstance ? int64_t{firstInstance} : baseVertex;
            wanted = {attribute, glBuffer(*range.buffer).data(), range.offset + first * attribute.strideBytes};
        } else if (attribute.format != Format::None) {
            std::array<float, 4> value = {0, 0, 0, 1};
            std::memcpy(value.data(), glBuffer(*range.buffer).contents() + range.offset,
                        sizeof(float) * format.components);
            glVertexAttrib4fv(index, value.data());
        }
        const std::optional<Pointer> old = std::exchange(pointers_[index], wanted);
        if (old == wanted) continue;
        if (!old || old->attribute != wanted.attribute) {
            (wanted.buffer != 0 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(index);
            if (wanted.buffer != 0) glVertexAttribDivisor(index, attribute.perInstance ? 1 : 0);
        }
        if (wanted.buffer == 0) continue;
        glBindBuffer(GL_ARRAY_BUFFER, wanted.buffer);
        if (attribute.format == Format::R32Uint) {
            glVertexAttribIPointer(index, 1, GL_UNSIGNED_INT, attribute.strideBytes, asPointer(wanted.offset));
        } else {
            glVertexAttribPointer(index, format.components, format.component, format.component != GL_FLOAT,
                                  attribute.strideBytes, asPointer(wanted.offset));
        }
    }
}

void GlCommands::draw(uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) {
    useArray(device_.drawArray_);
    pointAttributes(0, firstInstance);
    glDrawArraysInstanced(GL_TRIANGLES, static_cast<GLint>(firstVertex), static_cast<GLsizei>(vertices),
                          static_cast<GLsizei>(instances));
}

void GlCommands::drawIndexed(uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex,
                             uint32_t firstInstance) {
    useArray(device_.drawArray_);
    pointAttributes(baseVertex, firstInstance);
    if (std::exchange(boundIndices_, indices_.buffer) != indices_.buffer) glBuffer(*indices_.buffer).bindIndices();
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(indices), GL_UNSIGNED_INT,
                            asPointer(indices_.offset + uint64_t{4} * firstIndex), static_cast<GLsizei>(instances));
}

void GlCommands::drawIndirect(BufferRange /*arguments*/) { refuse("indirect draw"); }

void GlCommands::drawIndexedIndirect(BufferRange /*records*/, uint32_t /*recordBytes*/, BufferRange /*count*/) {
    refuse("indirect draw");
}

void GlCommands::capture(const DrawProgram& program, Bindings bindings, uint32_t count, BufferRange to) {
    use(device_.programs().of(program, true), bindings);
    attributes_ = program.attributes;
    useArray(device_.captureArray_);
    pointAttributes(0, 0);
    device_.oneTexel_.attach(GL_COLOR_ATTACHMENT0, 0);
    keepColors(1);

    const GlBuffer& target = glBuffer(*to.buffer);
    const GLuint name = target.data();
    target.noteCapture();
    // While it is captured into, a buffer may be bound nowhere else.
    for (const GLenum place : {GL_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER}) glBindBuffer(place, 0);
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name, static_cast<GLintptr>(to.offset),
                      static_cast<GLsizeiptr>(to.bytes));
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

}  // namespace sunfit::gpu::webgl2

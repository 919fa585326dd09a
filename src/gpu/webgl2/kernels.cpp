// Dispatches, as draws over what they write; shaders/gather/README.md has the rules.
#include <algorithm>
#include <bit>

#include "src/gpu/webgl2/commands.h"

namespace sunfit::gpu::webgl2 {
namespace {

// As many as every device draws to at once.
constexpr uint32_t kLayersAtOnce = 4;

template <typename Visit>
void forEachBit(uint32_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

void setVector(GLint location, std::array<uint32_t, 3> value) {
    glUniform3i(location, static_cast<GLint>(value[0]), static_cast<GLint>(value[1]), static_cast<GLint>(value[2]));
}

}  // namespace

void GlCommands::dispatch(const ComputeProgram& program, Bindings bindings, Groups groups) {
    const Program& linked = device_.programs().of(program);
    const Source& source = *program.shader->webgl2;
    use(linked, bindings);
    useArray(device_.emptyArray_);
    setVector(linked.dispatch().groups, {groups.x, groups.y, groups.z});
    if (source.imagesWritten != 0) {
        drawImages(source, linked, bindings, groups);
    } else {
        drawBuffers(source, linked, bindings);
    }
}

void GlCommands::drawImages(const Source& source, const Program& program, Bindings bindings, const Groups& groups) {
    const GlImage& first = glImage(*bindings[std::countr_zero(source.imagesWritten)].image);
    const ImageDesc& desc = first.desc();
    const auto [x, y, firstLayer] = groups.origin;
    setVector(program.dispatch().origin, groups.origin);
    setVector(program.dispatch().size, {desc.width, desc.height, desc.layers});
    setViewport({x, y, groups.x * source.groupSize[0], groups.y * source.groupSize[1]});

    const uint32_t end = source.allLayers ? desc.layers : firstLayer + groups.z * source.groupSize[2];
    for (uint32_t layer = firstLayer; layer < end; layer += source.allLayers ? kLayersAtOnce : 1) {
        GLsizei count = 0;
        forEachBit(source.imagesWritten, [&](int binding) {
            const uint32_t layers = source.allLayers ? std::min(end - layer, kLayersAtOnce) : 1;
            for (uint32_t next = 0; next < layers; ++next)
                glImage(*bindings[binding].image).attach(GL_COLOR_ATTACHMENT0 + count++, layer + next);
        });
        keepColors(count);
        glUniform1i(program.dispatch().layer, static_cast<GLint>(layer));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

void GlCommands::drawBuffers(const Source& source, const Program& program, Bindings bindings) {
    const auto oldWords = std::ranges::find(program.units(), Program::Unit::Holds::OldWords, &Program::Unit::holds);
    glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(oldWords - program.units().begin()));
    forEachBit(source.buffersWritten, [&](int binding) {
        const GlBuffer& buffer = glBuffer(*bindings[binding].range.buffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, buffer.nextWords(), 0);
        keepColors(1);
        glBindTexture(GL_TEXTURE_2D, buffer.words());
        glViewport(0, 0, buffer.wordsSize()[0], buffer.wordsSize()[1]);
        glUniform1i(program.dispatch().target, binding);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
    forEachBit(source.buffersWritten, [&](int binding) { glBuffer(*bindings[binding].range.buffer).swapWords(); });
}

void GlCommands::dispatchIndirect(const ComputeProgram& /*program*/, Bindings /*bindings*/, BufferRange /*groups*/) {
    refuse("indirect dispatch");
}

}  // namespace sunfit::gpu::webgl2

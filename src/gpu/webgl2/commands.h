// Commands that WebGL2 runs as they are given. While one of these lives, the context's state is its own.
#pragma once

#include "src/gpu/webgl2/device.h"

namespace sunfit::gpu::webgl2 {

class GlCommands final : public Commands {
public:
    /// Throws if the context was lost.
    explicit GlCommands(GlDevice& device);
    GlCommands(const GlCommands&) = delete;
    GlCommands& operator=(const GlCommands&) = delete;
    /// Unbinds what would change the meaning of a host's own calls.
    ~GlCommands() override;

    /// Takes the state over again, after someone else has used the context. Any pass stays as it is.
    void resume();
    /// The opposite: lets the host draw, into the pass if there is one.
    void release();

    BufferRange transient(uint64_t bytes) override { return device_.transient(bytes); }
    void barrier(uint32_t /*earlierStages*/, uint32_t /*laterStages*/) override {}

    void fill(BufferRange range, uint32_t word) override;
    void copy(BufferRange from, const Buffer& to, uint64_t toOffset) override;
    void clear(const Image& image, ClearValue value) override;
    void copy(BufferRange from, const Image& to) override;
    void copy(const Image& from, BufferRange to) override;

    void dispatch(const ComputeProgram& program, Bindings bindings, Groups groups) override;
    void dispatchIndirect(const ComputeProgram& program, Bindings bindings, BufferRange groups) override;

    void beginPass(const Pass& pass) override;
    void setViewport(Rect rect) override;
    void bind(const DrawProgram& program, Bindings bindings) override;
    void bindVertices(uint32_t attribute, BufferRange range) override { vertices_.at(attribute) = range; }
    void bindIndices(BufferRange range) override { indices_ = range; }
    void draw(uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) override;
    void drawIndexed(uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex,
                     uint32_t firstInstance) override;
    void drawIndirect(BufferRange arguments) override;
    void drawIndexedIndirect(BufferRange records, uint32_t recordBytes, BufferRange count) override;
    void endPass() override;
    void capture(const DrawProgram& program, Bindings bindings, uint32_t count, BufferRange to) override;

    void endStage(const char* /*name*/) override {}

private:
    static constexpr size_t kAttributes = std::tuple_size_v<decltype(DrawProgram::attributes)>;
    /// What the current vertex array has for one attribute.
    struct Pointer {
        VertexAttribute attribute;
        GLuint buffer = 0;
        uint64_t offset = 0;

        bool operator==(const Pointer&) const = default;
    };

    [[noreturn]] static void refuse(const char* what);
    void use(const Program& program, Bindings bindings);
    void useArray(VertexArrayObject& array);
    void pointAttributes(int32_t baseVertex, uint32_t firstInstance);
    /// Makes the first `count` colour attachments those that are drawn to, and detaches the others.
    void keepColors(GLsizei count);
    void drawImages(const Source& source, const Program& program, Bindings bindings, const Groups& groups);
    void drawBuffers(const Source& source, const Program& program, Bindings bindings);

    GlDevice& device_;
    GLsizei colorCount_ = 0;
    size_t unitsUsed_ = 0;

    decltype(DrawProgram::attributes) attributes_{};
    std::array<BufferRange, kAttributes> vertices_;
    BufferRange indices_;
    const VertexArrayObject* array_ = nullptr;
    std::array<std::optional<Pointer>, kAttributes> pointers_;
    const Buffer* boundIndices_ = nullptr;
};

}  // namespace sunfit::gpu::webgl2

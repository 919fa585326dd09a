// Buffers and images on WebGL2.
#pragma once

#include "src/gpu/gpu.h"
#include "src/gpu/webgl2/object.h"

namespace sunfit::gpu::webgl2 {

/// Texels in a row of a buffer's texture; web/translate/webgl2/blocks.ts has the same.
inline constexpr uint32_t kWordsAcross = 2048;

struct GlFormat {
    GLenum internal;
    GLenum layout;
    GLenum component;
    GLint components;
};
GlFormat glFormat(Format format);

/// WebGL2 lets no object be vertices, indices and shader storage at once. So what the CPU has written stays in its
/// memory, and each of those forms is made, and brought up to date, when it is asked for. That disturbs its binding.
class GlBuffer final : public Buffer {
public:
    GlBuffer(uint64_t bytes, Memory memory) : bytes_(bytes), memory_(memory) {}
    /// Of unknown size, and in one form alone: a buffer object, a texture of words, or zero for neither.
    GlBuffer(GLuint data, GLuint words);

    uint64_t bytes() const override { return bytes_; }
    std::byte* mapped() const override { return memory_ == Memory::Device ? nullptr : contents(); }

    /// Makes it another buffer, with the same objects.
    void recycle(uint64_t bytes);

    /// Without what the GPU has written.
    std::byte* contents() const;
    /// For the CPU to write to, before any form is next asked for.
    std::byte* change(uint64_t offset, uint64_t bytes) const;

    /// For vertices, uniforms and captures.
    GLuint data() const;
    /// Binds it to the current vertex array.
    void bindIndices() const;
    GLuint words() const;

    std::array<GLsizei, 2> wordsSize() const;
    /// A kernel draws all of this texture, which then takes the place of words().
    GLuint nextWords() const;
    void swapWords() const { front_ = 1 - front_; }

    void noteCapture() const { captured_ = true; }
    bool captured() const { return captured_; }

private:
    struct Span {
        uint64_t offset;
        uint64_t bytes;
    };
    /// What one form lacks.
    struct Staleness {
        bool whole = true;
        std::vector<Span> spans;
    };

    void refresh(GLenum target, GLuint name, Staleness& stale) const;
    void specifyWords(GLuint name, const std::byte* texels) const;

    uint64_t bytes_ = 0;
    Memory memory_ = Memory::Device;
    mutable std::vector<uint32_t> contents_;
    mutable BufferObject data_;
    mutable BufferObject indices_;
    mutable std::array<TextureObject, 2> words_;
    mutable size_t front_ = 0;
    mutable Staleness staleData_;
    mutable Staleness staleIndices_;
    mutable Staleness staleWords_;
    mutable bool captured_ = false;
};

class GlImage final : public Image {
public:
    explicit GlImage(const ImageDesc& desc);
    /// The host's, of unknown size and format.
    GlImage(GLuint texture, GLenum target) : target_(target), name_(texture) {}

    const ImageDesc& desc() const override { return desc_; }
    GLuint name() const { return name_; }
    GLenum target() const { return target_; }

    /// To the bound framebuffer.
    void attach(GLenum attachment, uint32_t layer) const;

private:
    ImageDesc desc_;
    GLenum target_;
    TextureObject texture_;
    GLuint name_;
};

inline const GlBuffer& glBuffer(const Buffer& buffer) { return static_cast<const GlBuffer&>(buffer); }
inline const GlImage& glImage(const Image& image) { return static_cast<const GlImage&>(image); }

}  // namespace sunfit::gpu::webgl2

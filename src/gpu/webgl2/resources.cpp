#include "src/gpu/webgl2/resources.h"

#include <algorithm>

namespace sunfit::gpu::webgl2 {
namespace {

constexpr uint32_t kTexelBytes = 16;
constexpr uint32_t kRowBytes = kWordsAcross * kTexelBytes;

}  // namespace

GlFormat glFormat(Format format) {
    static constexpr auto kInOrder = std::to_array<GlFormat>({
        {},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 4},
        {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 1},
        {GL_R32F, GL_RED, GL_FLOAT, 1},
        {GL_RG32F, GL_RG, GL_FLOAT, 2},
        {GL_RGB32F, GL_RGB, GL_FLOAT, 3},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT, 4},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 1},
        {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 1},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 1},
    });
    static_assert(kInOrder.size() == static_cast<size_t>(Format::Depth32) + 1);
    return kInOrder[static_cast<size_t>(format)];
}

GlBuffer::GlBuffer(GLuint data, GLuint words) : staleData_{false}, staleWords_{false} {
    data_.borrow(data);
    words_[0].borrow(words);
}

void GlBuffer::recycle(uint64_t bytes) {
    bytes_ = bytes;
    contents_.clear();
    staleData_ = staleIndices_ = staleWords_ = {};
}

std::array<GLsizei, 2> GlBuffer::wordsSize() const {
    const uint32_t texels = std::max(groupsFor(bytes_, kTexelBytes), 1U);
    return {static_cast<GLsizei>(std::min(texels, kWordsAcross)),
            static_cast<GLsizei>(groupsFor(texels, kWordsAcross))};
}

std::byte* GlBuffer::contents() const {
    const auto [width, height] = wordsSize();
    contents_.resize(size_t{4} * static_cast<size_t>(width) * static_cast<size_t>(height));
    return reinterpret_cast<std::byte*>(contents_.data());
}

std::byte* GlBuffer::change(uint64_t offset, uint64_t bytes) const {
    for (Staleness* stale : {&staleData_, &staleIndices_, &staleWords_}) {
        if (stale->whole) continue;
        // Captures are in no other place than `data_`. Another form that is no longer used must not pile up spans.
        constexpr size_t kMostSpans = 1024;
        if (stale != &staleData_ && stale->spans.size() >= kMostSpans) {
            *stale = {};
        } else if (stale->spans.empty() || stale->spans.back().offset != offset || stale->spans.back().bytes != bytes) {
            stale->spans.push_back({offset, bytes});
        }
    }
    return contents() + offset;
}

void GlBuffer::refresh(GLenum target, GLuint name, Staleness& stale) const {
    glBindBuffer(target, name);
    if (std::exchange(stale.whole, false)) {
        glBufferData(target, static_cast<GLsizeiptr>(roundUp(std::max<uint64_t>(bytes_, 1), kTexelBytes)), contents(),
                     memory_ == Memory::Device ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    }
    for (const Span& span : stale.spans) {
        glBufferSubData(target, static_cast<GLintptr>(span.offset), static_cast<GLsizeiptr>(span.bytes),
                        contents() + span.offset);
    }
    stale.spans.clear();
}

GLuint GlBuffer::data() const {
    if (staleData_.whole || !staleData_.spans.empty()) refresh(GL_COPY_WRITE_BUFFER, data_.name(), staleData_);
    return data_.name();
}

void GlBuffer::bindIndices() const { refresh(GL_ELEMENT_ARRAY_BUFFER, indices_.name(), staleIndices_); }

void GlBuffer::specifyWords(GLuint name, const std::byte* texels) const {
    const auto [width, height] = wordsSize();
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, height, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
    // Integers are complete only so, and a host may bind them with no sampler.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

GLuint GlBuffer::words() const {
    const GLuint name = words_[front_].name();
    if (std::exchange(staleWords_.whole, false)) specifyWords(name, contents());
    std::ranges::sort(staleWords_.spans, {}, &Span::offset);
    uint64_t nextRow = 0;
    for (const Span& span : staleWords_.spans) {
        const uint64_t firstRow = std::max(span.offset / kRowBytes, nextRow);
        nextRow = std::max<uint64_t>(groupsFor(span.offset + span.bytes, kRowBytes), nextRow);
        if (firstRow == nextRow) continue;
        glBindTexture(GL_TEXTURE_2D, name);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(firstRow), wordsSize()[0],
                        static_cast<GLsizei>(nextRow - firstRow), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                        contents() + firstRow * kRowBytes);
    }
    staleWords_.spans.clear();
    return name;
}

GLuint GlBuffer::nextWords() const {
    TextureObject& back = words_[1 - front_];
    if (!back.exists()) specifyWords(back.name(), nullptr);
    return back.name();
}

GlImage::GlImage(const ImageDesc& desc)
    : desc_(desc), target_(desc.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D), name_(texture_.name()) {
    const auto levels = static_cast<GLsizei>(desc.levels);
    const auto width = static_cast<GLsizei>(desc.width);
    const auto height = static_cast<GLsizei>(desc.height);
    glBindTexture(target_, name_);
    if (desc.layers > 0) {
        glTexStorage3D(target_, levels, glFormat(desc.format).internal, width, height,
                       static_cast<GLsizei>(desc.layers));
    } else {
        glTexStorage2D(target_, levels, glFormat(desc.format).internal, width, height);
    }
    // So that a host can bind it with no sampler.
    glTexParameteri(target_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (glGetError() == GL_OUT_OF_MEMORY) throw Error(Error::Kind::OutOfMemory, "WebGL has no memory for an image");
}

void GlImage::attach(GLenum attachment, uint32_t layer) const {
    if (target_ == GL_TEXTURE_2D_ARRAY) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, name_, 0, static_cast<GLint>(layer));
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, target_, name_, 0);
    }
}

}  // namespace sunfit::gpu::webgl2

// Ownership of WebGL's objects, which the browser itself keeps for as long as the GPU needs them.
#pragma once

#include <GLES3/gl3.h>

#include <utility>

namespace sunfit::gpu::webgl2 {

/// Made when its name is first asked for.
template <void (*Generate)(GLsizei, GLuint*), void (*Delete)(GLsizei, const GLuint*)>
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() {
        if (owned_) Delete(1, &name_);
    }

    bool exists() const { return name_ != 0; }
    /// In place of making one.
    void borrow(GLuint name) { name_ = name; }
    GLuint name() {
        if (name_ == 0) {
            Generate(1, &name_);
            owned_ = true;
        }
        return name_;
    }

private:
    GLuint name_ = 0;
    bool owned_ = false;
};

using BufferObject = Object<glGenBuffers, glDeleteBuffers>;
using TextureObject = Object<glGenTextures, glDeleteTextures>;
using SamplerObject = Object<glGenSamplers, glDeleteSamplers>;
using FramebufferObject = Object<glGenFramebuffers, glDeleteFramebuffers>;
using VertexArrayObject = Object<glGenVertexArrays, glDeleteVertexArrays>;

}  // namespace sunfit::gpu::webgl2

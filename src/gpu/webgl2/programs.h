// Linked programs, and what each of them binds where.
#pragma once

#include <map>
#include <string>

#include "src/gpu/webgl2/resources.h"
#include "src/gpu/webgl2/source.h"

namespace sunfit::gpu::webgl2 {

class Program {
public:
    /// A texture unit, numbered by its place in `units`.
    struct Unit {
        enum class Holds : uint8_t { Image, Words, OldWords } holds = Holds::Image;
        uint32_t binding = 0;
        std::optional<uint32_t> sampler;
    };
    /// A kernel's uniforms, as web/translate/webgl2/kernel.ts declares them.
    struct Dispatch {
        GLint origin;
        GLint layer;
        GLint groups;
        GLint target;
        GLint size;
    };

    /// `captured` has a bit for each varying to capture.
    Program(const char* name, const std::string& vertex, const std::string& fragment, uint32_t captured);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    GLuint name() const { return name_; }
    const std::vector<Unit>& units() const { return units_; }
    /// The binding that each uniform buffer index takes.
    const std::vector<uint32_t>& blocks() const { return blocks_; }
    const Dispatch& dispatch() const { return dispatch_; }

private:
    void findBindings();

    GLuint name_;
    std::vector<Unit> units_;
    std::vector<uint32_t> blocks_;
    Dispatch dispatch_{};
};

class Programs {
public:
    Programs(bool zeroToOneDepth, GLint varyingVectors);

    const Program& of(const ComputeProgram& kernel);
    const Program& of(const DrawProgram& program, bool capture);

private:
    std::string complete(const char* text, const Constants& constants) const;

    std::string prelude_;
    std::map<std::tuple<const Shader*, const Shader*, Constants>, Program> programs_;
};

}  // namespace sunfit::gpu::webgl2

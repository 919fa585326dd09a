#include "src/gpu/webgl2/programs.h"

#include <cstdlib>

namespace sunfit::gpu::webgl2 {
namespace {

const Source& sourceOf(const Shader& shader) {
    if (shader.webgl2 == nullptr)
        throw Error(Error::Kind::Device, std::string(shader.name) + " is not built for WebGL2");
    return *shader.webgl2;
}

GLuint compile(GLenum stage, const std::string& text) {
    const GLuint shader = glCreateShader(stage);
    const char* characters = text.c_str();
    glShaderSource(shader, 1, &characters, nullptr);
    glCompileShader(shader);
    return shader;
}

std::string logOf(GLuint object, void (*read)(GLuint, GLsizei, GLsizei*, GLchar*)) {
    std::array<char, 1024> log{};
    read(object, log.size(), nullptr, log.data());
    return log.data();
}

void captureVaryings(GLuint program, uint32_t locations) {
    std::vector<std::string> names;
    for (uint32_t location = 0; locations >> location != 0; ++location) {
        if ((locations >> location & 1U) != 0) names.push_back("varying" + std::to_string(location));
    }
    std::vector<const char*> pointers;
    pointers.reserve(names.size());
    for (const std::string& name : names) pointers.push_back(name.c_str());
    glTransformFeedbackVaryings(program, static_cast<GLsizei>(names.size()), pointers.data(), GL_INTERLEAVED_ATTRIBS);
}

/// The number that follows the first `mark` in a name.
uint32_t numberAfter(std::string_view mark, std::string_view name) {
    return static_cast<uint32_t>(std::atoi(name.data() + name.find(mark) + mark.size()));
}

}  // namespace

Program::Program(const char* name, const std::string& vertex, const std::string& fragment, uint32_t captured)
    : name_(glCreateProgram()) {
    const std::array shaders = {compile(GL_VERTEX_SHADER, vertex), compile(GL_FRAGMENT_SHADER, fragment)};
    for (const GLuint shader : shaders) glAttachShader(name_, shader);
    if (captured != 0) captureVaryings(name_, captured);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    std::string log;
    for (const GLuint shader : shaders) {
        if (linked == 0) log += logOf(shader, glGetShaderInfoLog);
        glDeleteShader(shader);
    }
    if (linked == 0) {
        log += logOf(name_, glGetProgramInfoLog);
        glDeleteProgram(name_);
        throw Error(Error::Kind::Device,
                    std::string("WebGL cannot link ") + name + ": " + log.substr(0, log.find('\n')));
    }
    findBindings();
}

/// By the names that web/translate/webgl2 gives.
void Program::findBindings() {
    glUseProgram(name_);
    std::array<char, 256> name{};
    GLint count = 0;
    glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        GLint size = 0;
        GLenum type = 0;
        glGetActiveUniform(name_, index, name.size(), nullptr, &size, &type, name.data());
        const std::string_view text = name.data();
        if (text.starts_with("image")) {
            units_.push_back({Unit::Holds::Image, numberAfter("image", text)});
            if (text.find('_') != std::string_view::npos) units_.back().sampler = numberAfter("_", text);
        } else if (text.starts_with("words")) {
            units_.push_back({Unit::Holds::Words, numberAfter("words", text)});
        } else if (text == "oldWords") {
            units_.push_back({Unit::Holds::OldWords});
        } else {
            continue;
        }
        glUniform1i(glGetUniformLocation(name_, name.data()), static_cast<GLint>(units_.size() - 1));
    }
    glGetProgramiv(name_, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        glGetActiveUniformBlockName(name_, index, name.size(), nullptr, name.data());
        blocks_.push_back(numberAfter("Block", name.data()));
        glUniformBlockBinding(name_, index, index);
    }
    const auto find = [&](const char* uniform) { return glGetUniformLocation(name_, uniform); };
    dispatch_ = {find("dispatch.origin"), find("dispatch.layer"), find("dispatch.groups"), find("dispatch.target"),
                 find("dispatch.size")};
}

Programs::Programs(bool zeroToOneDepth, GLint varyingVectors)
    // Some drivers count gl_FragCoord among the varyings.
    : prelude_("#version 300 es\nprecision highp float;\nprecision highp int;\n#define VARYINGS " +
               std::to_string(varyingVectors - 2) + (zeroToOneDepth ? "\n#define ZERO_TO_ONE_DEPTH\n" : "\n")) {}

std::string Programs::complete(const char* text, const Constants& constants) const {
    std::string whole = prelude_;
    for (size_t id = 0; id < constants.size(); ++id)
        whole += "#define CONSTANT" + std::to_string(id) + " " + std::to_string(constants[id]) + "u\n";
    return whole + text;
}

const Program& Programs::of(const ComputeProgram& kernel) {
    const std::tuple key(kernel.shader, kernel.shader, kernel.constants);
    if (const auto known = programs_.find(key); known != programs_.end()) return known->second;
    const Source& source = sourceOf(*kernel.shader);
    return programs_
        .try_emplace(key, kernel.shader->name, complete(source.kernelVertexText, kernel.constants),
                     complete(source.text, kernel.constants), 0)
        .first->second;
}

const Program& Programs::of(const DrawProgram& program, bool capture) {
    const std::tuple key(program.vertex, program.fragment, program.constants);
    if (const auto known = programs_.find(key); known != programs_.end()) return known->second;
    const Source& vertex = sourceOf(*program.vertex);
    const char* fragment = program.fragment != nullptr ? sourceOf(*program.fragment).text : "void main() {}";
    return programs_
        .try_emplace(key, program.vertex->name, complete(vertex.text, program.constants),
                     complete(fragment, program.constants), capture ? vertex.varyings : 0)
        .first->second;
}

}  // namespace sunfit::gpu::webgl2

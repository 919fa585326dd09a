// Runs the real program in a folder of its own.
#pragma once

#include <filesystem>
#include <set>

#include <gmock/gmock.h>

namespace sunfit::test {

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

/// The folder starts with "roof.gltf": a 10 m floor, and a 2 m roof 1 m above its middle that rises 1 m a second.
class ProgramTest : public testing::Test {
protected:
    ProgramTest();
    ~ProgramTest() override;

    /// `arguments` are read by the shell.
    Outcome run(const std::string& arguments) const;
    /// Runs a command on a small picture under the validation layers, and expects success and no warning.
    std::string succeed(const std::string& command, const std::string& arguments) const;

    void write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const;
    /// Everything in the folder, at any depth.
    std::set<std::string> files() const;

    std::filesystem::path folder;
};

}  // namespace sunfit::test

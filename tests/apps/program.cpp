#include "tests/apps/program.h"

#include <sys/wait.h>

#include <fstream>

#include <fmt/core.h>

namespace sunfit::test {
namespace {

namespace fs = std::filesystem;

// The buffer holds a strip of four corners at +-1, two times, and the roof's two positions.
constexpr const char* kRoofScene =
    R"({
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"mesh": 0, "scale": [5, 1, 5]}, {"mesh": 0, "translation": [0, 1, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
  "animations": [{"samplers": [{"input": 1, "output": 2}],
                  "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]},
    {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
    {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 80}],
  "buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,)"
    "AACAvwAAAAAAAIA/AACAPwAAAAAAAIA/AACAvwAAAAAAAIC/AACAPwAAAAAAAIC/AAAAAAAAgD8AAAAAAACAPwAAAAAAAAAAAAAAQAAAAAA="
    R"("}]})";

}  // namespace

ProgramTest::ProgramTest() {
    std::string name = fs::temp_directory_path() / "sunfit-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    folder = fs::path(name) / "work";
    fs::create_directory(folder);
    write("roof.gltf", kRoofScene);
}

ProgramTest::~ProgramTest() {
    std::error_code ignored;
    fs::remove_all(folder.parent_path(), ignored);
}

Outcome ProgramTest::run(const std::string& arguments) const {
    const std::string line =
        fmt::format("cd '{}' && '{}' {} >../output 2>../errors", folder.string(), SUNFIT_PROGRAM, arguments);
    const int result = std::system(line.c_str());
    return {WIFEXITED(result) ? WEXITSTATUS(result) : -1, read("../output"), read("../errors")};
}

std::string ProgramTest::succeed(const std::string& command, const std::string& arguments) const {
    const Outcome outcome =
        run(fmt::format(R"({} --size 64x48 --resolution 256 --samples 2 --validate --device "$SUNFIT_TEST_DEVICE" {})",
                        command, arguments));
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.errors, "") << arguments;
    return outcome.output;
}

void ProgramTest::write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
}

std::string ProgramTest::read(const std::string& name) const {
    std::ifstream stream(folder / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

std::set<std::string> ProgramTest::files() const {
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) names.insert(fs::relative(entry.path(), folder));
    return names;
}

}  // namespace sunfit::test

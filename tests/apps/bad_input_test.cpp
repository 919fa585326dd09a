// Bad input ends with one line that names the cause, a status from 1 to 125, and no output touched.
#include "tests/apps/program.h"

namespace sunfit::test {
namespace {

class BadInput : public ProgramTest {
protected:
    BadInput() { write("out.png", "as it was"); }

    void expectRefusal(const std::string& arguments, const std::string& cause) {
        SCOPED_TRACE(arguments);
        const std::set<std::string> before = files();
        const Outcome outcome = run(arguments);
        EXPECT_GE(outcome.status, 1);
        EXPECT_LE(outcome.status, 125);
        EXPECT_THAT(outcome.errors, testing::MatchesRegex("sunfit: [^\n]+\n"));
        EXPECT_THAT(outcome.errors, testing::HasSubstr(cause));
        EXPECT_EQ(files(), before);
        EXPECT_EQ(read("out.png"), "as it was");
    }

    /// Each option is refused by a line with the first option's name in it.
    void expectEachRefused(std::initializer_list<std::string> options) {
        for (const std::string& option : options) {
            expectRefusal("render roof.gltf -o out.png --stats stats.json --" + option,
                          option.substr(0, option.find_first_of(" =")));
        }
    }
};

TEST_F(BadInput, Commands) {
    expectRefusal("", "command");
    expectRefusal("paint roof.gltf", "paint");
    expectRefusal("render -o out.png", "scene");
    expectRefusal("render roof.gltf", "output");
    expectRefusal("bench roof.gltf --frames 0 --json out.json", "frames");
    expectRefusal("compare roof.gltf --technique best", "technique");
}

TEST_F(BadInput, Settings) {
    expectEachRefused({"size 0x10",     "size 10",           "size -4x4",  "size 99999x4",    "size 16384x16384",
                       "size 8x8x8",    "size 4294967304x8", "cascades 0", "cascades 9",      "cascades 2.5",
                       "resolution 63", "resolution 16385",  "fit loose",  "layout pile",     "filter box",
                       "raster 1",      "show depth",        "samples 0",  "max-distance -1", "max-distance nan",
                       "cache maybe",   "unheard-of"});
}

TEST_F(BadInput, CamerasAndSuns) {
    expectEachRefused({"eye=1,2",
                       "eye=1,2,x",
                       "eye=nan,0,0",
                       "eye=1e300,0,0",
                       "target=1,2,3 --eye=1,2,3",
                       "fov 0",
                       "fov 180",
                       "fov nan",
                       "fov wide",
                       "ortho 0",
                       "ortho 2 --fov 40",
                       "near 0",
                       "near -1",
                       "far 1 --near 2",
                       "far nan",
                       "sun=0,0,0",
                       "sun=inf,1,0",
                       "sun=up",
                       "time nan",
                       "view nowhere"});
}

TEST_F(BadInput, Scenes) {
    write("cut.gltf", read("roof.gltf").substr(0, 200));
    std::filesystem::create_directory(folder / "folder.glb");
    for (const std::string scene : {"missing.glb", "cut.gltf", "folder.glb"}) {
        expectRefusal("render " + scene + " -o out.png", scene);
    }
    expectRefusal("render 'two\nlines.glb' -o out.png", "lines.glb");
}

TEST_F(BadInput, ViewsFiles) {
    const std::string camera = R"("eye": [0, 5, 5], "target": [0, 0, 0])";
    write("twice.json", R"({"views": [{"name": "a", )" + camera + R"(}, {"name": "a", )" + camera + "}]}");
    write("escape.json", R"({"views": [{"name": "../a", )" + camera + "}]}");
    write("good.json", R"({"views": [{"name": "a", )" + camera + "}]}");
    for (const std::string views : {"twice.json", "escape.json", "missing.json"}) {
        expectRefusal("render roof.gltf -o pictures --views " + views, views);
    }
    expectRefusal("render roof.gltf --views good.json -o out.png", "out.png");
    expectRefusal("render roof.gltf --views good.json -o missing/pictures", "missing/pictures");
}

TEST_F(BadInput, Outputs) {
    expectRefusal("render roof.gltf -o missing/out.png", "missing/out.png");
    expectRefusal("render roof.gltf -o out.png/inside.png", "inside.png");
    expectRefusal("render roof.gltf -o .", "directory");
    expectRefusal("render roof.gltf -o ''", "empty");
    expectRefusal("render roof.gltf -o out.png --stats missing/stats.json", "missing/stats.json");
    expectRefusal("render roof.gltf -o out.png --stats out.png", "two outputs");
}

TEST_F(BadInput, AnOutputThatFailsLastLeavesTheOthersAlone) {
    expectRefusal("render roof.gltf --size 8x8 --resolution 64 --show mask -o out.png --stats /dev/full", "/dev/full");
}

TEST_F(BadInput, Devices) { expectRefusal("render roof.gltf -o out.png --device abacus", "abacus"); }

}  // namespace
}  // namespace sunfit::test

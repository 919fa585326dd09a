// The bake command, and the options for fog and a second sun.
#include <nlohmann/json.hpp>

#include "scene/png.h"
#include "tests/apps/program.h"

namespace sunfit::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Receivers : public ProgramTest {
protected:
    Receivers() : file(json::parse(read("roof.gltf"))) {
        // UVs that grow with X and Z, from 0 to 1.
        file["buffers"].push_back(
            {{"byteLength", 32},
             {"uri", "data:application/octet-stream;base64,AAAAAAAAgD8AAIA/AACAPwAAAAAAAAAAAACAPwAAAAA="}});
        file["bufferViews"].push_back({{"buffer", 1}, {"byteLength", 32}});
        file["accessors"].push_back({{"bufferView", 1}, {"componentType", 5126}, {"count", 4}, {"type", "VEC2"}});
        file["meshes"].push_back(json(file["meshes"][0]));
        file["meshes"][0]["name"] = "floor";
        file["meshes"][1]["name"] = "roof";
        file["nodes"][1]["mesh"] = 1;
    }

    void giveUvs(int mesh, const char* set) { file["meshes"][mesh]["primitives"][0]["attributes"][set] = 3; }

    Outcome bake(const std::string& arguments) const {
        write("scene.gltf", file.dump());
        return run(R"(bake scene.gltf -o out.png --size 20x10 --sun=2,1,0 --validate --device "$SUNFIT_TEST_DEVICE" )" +
                   arguments);
    }

    void expectRefusal(const std::string& arguments, const std::string& cause) const {
        const Outcome outcome = bake(arguments);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, testing::MatchesRegex("sunfit: [^\n]*" + cause + "[^\n]*\n"));
        EXPECT_FALSE(files().contains("out.png"));
    }

    json file;
};

TEST_F(Receivers, BakeWritesTheShadowOverTheOnlyMeshWithASecondUvSet) {
    giveUvs(0, "TEXCOORD_0");
    giveUvs(0, "TEXCOORD_1");
    giveUvs(1, "TEXCOORD_0");
    const Outcome outcome = bake("--sun-size 0");
    ASSERT_EQ(outcome.errors, "");
    EXPECT_THAT(outcome.output, HasSubstr("floor"));
    const scene::Image image = scene::readImage(folder / "out.png");
    ASSERT_EQ(image.rgba.size(), 20 * 10 * 4);
    for (size_t i = 0; i < 200; ++i) {
        // X from -3 to -1 and Z from -1 to 1.
        const bool shadowed = i % 20 >= 4 && i % 20 < 8 && (i / 20 == 4 || i / 20 == 5);
        EXPECT_EQ(image.rgba[4 * i], shadowed ? 0 : 255) << i;
    }
}

TEST_F(Receivers, BakeSaysWhatIsWrongWithTheChoiceOfMesh) {
    expectRefusal("", "no mesh has lightmap UVs");
    giveUvs(0, "TEXCOORD_0");
    expectRefusal("--mesh roof", "roof. has no lightmap UVs");
    giveUvs(1, "TEXCOORD_0");
    expectRefusal("", "--mesh: floor, roof");
    expectRefusal("--mesh wall", "wall.*floor, roof");
    expectRefusal("--mesh roof --sun-size -1", "--sun-size");
    EXPECT_EQ(bake("--mesh roof --sun none").status, 0);
}

TEST_F(Receivers, AFilesSecondDirectionalLightIsTheSecondSun) {
    file["extensions"]["KHR_lights_punctual"]["lights"] = json::parse(R"([{"type": "directional"}])");
    for (const double turn : {-0.5, -1.5}) {
        file["scenes"][0]["nodes"].push_back(file["nodes"].size());
        file["nodes"].push_back({{"rotation", {std::sin(turn / 2), 0, 0, std::cos(turn / 2)}},
                                 {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
    }
    write("scene.gltf", file.dump());
    succeed("render scene.gltf", "-o two.png");
    succeed("render scene.gltf", "--second-sun none --fog 0 -o one.png");
    const auto floorIn = [&](const char* name) {
        return scene::readImage(folder / name).rgba[size_t{24 * 64 + 20} * 4];
    };
    EXPECT_GT(floorIn("two.png"), floorIn("one.png") + 5);
}

}  // namespace
}  // namespace sunfit::test

// What each command prints and writes.
#include <nlohmann/json.hpp>

#include "scene/png.h"
#include "tests/apps/program.h"
#include "tests/support/data.h"

namespace sunfit::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// From above at 4 pixels a metre. The shadow's middle is at pixel (24, 24), and at (16, 24) after one second.
const std::string kFromAbove = "roof.gltf --eye=0,9,0 --target=0,0,0 --ortho 12 --sun=2,1,0 ";

class Program : public ProgramTest {
protected:
    Program() {
        write("views.json", R"({"views": [
            {"name": "early", "eye": [0, 9, 0], "target": [0, 0, 0], "ortho": 12, "sun": [2, 1, 0], "time": 0},
            {"name": "late", "eye": [0, 9, 0], "target": [0, 0, 0], "ortho": 12, "sun": [2, 1, 0], "time": 1}]})");
    }

    int redAt(const std::string& picture, size_t x, size_t y) const {
        const scene::Image image = scene::readImage(folder / picture);
        return image.rgba.at((y * image.width + x) * 4);
    }

    /// Width, height, bits a channel and colour type, from the PNG's header.
    std::vector<int> formatOf(const std::string& picture) const {
        const std::string bytes = read(picture);
        return {bytes.at(19), bytes.at(23), bytes.at(24), bytes.at(25)};
    }

    json readJson(const std::string& name) const { return json::parse(read(name)); }
};

TEST_F(Program, HelpAndVersionWorkEverywhere) {
    for (const std::string command : {"", "render", "compare", "bench"}) {
        const Outcome help = run(command + " --help");
        const Outcome version = run(command + " --version");
        EXPECT_EQ(help.status + version.status, 0);
        EXPECT_THAT(help.output, HasSubstr("Usage: sunfit"));
        EXPECT_THAT(version.output, testing::MatchesRegex("sunfit [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    }
}

TEST_F(Program, RenderWritesColourOrAGreyMaskAndNamesTheDevice) {
    EXPECT_THAT(succeed("render", kFromAbove + "-o color.png"), StartsWith("Device: "));
    succeed("render", kFromAbove + "--show cascades -o cascades.png");
    succeed("render", kFromAbove + "--show mask --layout array --far inf -o mask.png");
    EXPECT_THAT(formatOf("color.png"), ElementsAre(64, 48, 8, 2));
    EXPECT_THAT(formatOf("cascades.png"), ElementsAre(64, 48, 8, 2));
    EXPECT_THAT(formatOf("mask.png"), ElementsAre(64, 48, 8, 0));
    EXPECT_EQ(redAt("mask.png", 24, 24), 0);
    EXPECT_EQ(redAt("mask.png", 40, 24), 255);
    EXPECT_EQ(redAt("mask.png", 0, 0), 255);
    EXPECT_THAT(files(), ElementsAre("cascades.png", "color.png", "mask.png", "roof.gltf", "views.json"));
}

TEST_F(Program, WithoutASunTheMaskIsAllLit) {
    succeed("render", kFromAbove + "--sun none --show mask -o mask.png");
    EXPECT_THAT(scene::readImage(folder / "mask.png").rgba, testing::Each(255));
}

TEST_F(Program, GroundIsAddedOnlyWhenAskedFor) {
    const std::string lowSun = kFromAbove + "--sun=6.5,1,0 --show mask ";
    succeed("render", lowSun + "-o bare.png");
    succeed("render", lowSun + "--ground -o ground.png");
    EXPECT_EQ(redAt("bare.png", 6, 24), 255);
    EXPECT_EQ(redAt("ground.png", 6, 24), 0);
}

TEST_F(Program, APictureOnStandardOutputIsNotMixedWithReports) {
    const Outcome outcome = run("render " + kFromAbove + "--size 8x8 --resolution 64 --show mask -o /dev/stdout");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.output, StartsWith("\x89PNG"));
    EXPECT_THAT(outcome.errors, StartsWith("Device: "));
}

TEST_F(Program, EachViewOfAFileGetsAPictureAndStatistics) {
    succeed("render", "roof.gltf --views views.json --show mask -o pictures --stats pictures/stats.json");
    EXPECT_EQ(redAt("pictures/early.png", 24, 24), 0);
    EXPECT_EQ(redAt("pictures/early.png", 16, 24), 255);
    EXPECT_EQ(redAt("pictures/late.png", 24, 24), 255);
    EXPECT_EQ(redAt("pictures/late.png", 16, 24), 0);

    const json statistics = readJson("pictures/stats.json");
    EXPECT_TRUE(statistics.at("device").is_string());
    ASSERT_EQ(statistics.at("frames").size(), 2);
    const json& frame = statistics["frames"][1];
    EXPECT_EQ(frame.at("name"), "late");
    EXPECT_GE(frame.at("shadow_map_bytes").get<int>(), 4 * 256 * 256 * 4);
    EXPECT_LE(frame.at("shadow_render_passes").get<int>(), 8);
    EXPECT_GT(frame.at("triangles_rasterized").get<int>(), 0);
    EXPECT_LE(frame.at("triangles_in_compute").get<int>(), frame.at("triangles_rasterized").get<int>());
    EXPECT_GT(frame.at("gpu_ms").at("shadows").get<double>(), 0);
    EXPECT_GT(frame.at("gpu_ms").size(), 3);
}

TEST_F(Program, OneViewCanBeChosenByName) {
    succeed("render", "roof.gltf --views views.json --view late --show mask -o late.png");
    EXPECT_EQ(redAt("late.png", 16, 24), 0);
}

TEST_F(Program, CompareScoresEachTechniqueOnEachView) {
    for (const std::string technique : {"sunfit", "classic", "single"}) {
        const std::string output =
            succeed("compare", "roof.gltf --views views.json -o wrong --json rows.json --technique " + technique);
        EXPECT_THAT(output, testing::ContainsRegex("late: [0-9.]+% wrong pixels.*geometric mean"));
        const json row = readJson("rows.json").at("rows").at(1);
        EXPECT_EQ(row.at("technique"), technique);
        EXPECT_NEAR(row.at("scored_pixels").get<int>(), 40 * 40, 50);
        EXPECT_LT(row.at("wrong_percent").get<double>(), 0.5);
        EXPECT_THAT(formatOf("wrong/late.png"), ElementsAre(64, 48, 8, 2));
    }
}

TEST_F(Program, CompareCountsShadowsThatAreMissing) {
    succeed("compare", kFromAbove + "--max-distance 1 --json rows.json");
    EXPECT_EQ(readJson("rows.json").at("rows").at(0).at("wrongly_lit"), 8 * 8);
}

TEST_F(Program, CompareMeasuresAgainstASunOfTheGivenSize) {
    const auto errorWith = [&](const std::string& options) {
        succeed("compare", kFromAbove + "--json rows.json " + options);
        return readJson("rows.json").at("rows").at(0).value("mean_absolute_error", -1.0);
    };
    EXPECT_EQ(errorWith("--filter exact"), -1);
    EXPECT_EQ(errorWith("--filter exact --sun-size 0"), 0);
    EXPECT_GT(errorWith("--filter exact --sun-size 20"), 0.002);
}

TEST_F(Program, BenchCountsEachLayoutsPassesAndTraffic) {
    EXPECT_THAT(succeed("bench", kFromAbove + "--layouts --frames 1 --json rows.json"), HasSubstr("MiB stored"));
    const json rows = readJson("rows.json").at("rows");
    ASSERT_GE(rows.size(), 8);
    for (const json& row : rows) {
        const int cascades = row.at("cascades");
        EXPECT_EQ(row.at("shadow_render_passes"), row.at("layout") == "per-layer" ? cascades : 1);
        EXPECT_EQ(row.at("bytes_stored"), cascades * 256 * 256 * 4);
        EXPECT_EQ(row.at("bytes_loaded"), 0);
    }
}

TEST_F(Program, BenchTimesBothTechniquesOnEachView) {
    const std::string output =
        succeed("bench", "roof.gltf --views views.json --frames 3 --moving --baseline-cascades 2 --json rows.json");
    EXPECT_THAT(output, testing::AllOf(HasSubstr("ratio"), HasSubstr("geometric mean")));
    const json rows = readJson("rows.json").at("rows");
    ASSERT_EQ(rows.size(), 4);
    for (size_t i = 0; i < rows.size(); ++i) {
        EXPECT_EQ(rows[i].at("view"), i < 2 ? "early" : "late");
        EXPECT_EQ(rows[i].at("technique"), i % 2 == 0 ? "sunfit" : "classic");
        for (const char* key : {"gpu_ms", "cpu_ms", "triangles_rasterized"})
            EXPECT_GT(rows[i].at(key).get<double>(), 0);
        EXPECT_GE(rows[i].at("slowest_gpu_ms").get<double>(), rows[i].at("gpu_ms").get<double>());
        EXPECT_LT(rows[i].at("wrong_percent").get<double>(), 0.5);
    }
    EXPECT_EQ(rows[1].at("shadow_render_passes"), 2);
}

TEST_F(Program, BenchRedrawsEverythingUnlessCachingIsOn) {
    const auto trianglesWith = [&](const std::string& options) {
        succeed("bench",
                kFromAbove + "--instances 100 --frames 3 --no-baseline --no-quality --json rows.json " + options);
        const json rows = readJson("rows.json").at("rows");
        EXPECT_EQ(rows.size(), 1);
        EXPECT_FALSE(rows.at(0).contains("wrong_percent"));
        return rows.at(0).at("triangles_rasterized").get<int>();
    };
    EXPECT_GT(trianglesWith(""), 1000);
    EXPECT_EQ(trianglesWith("--cache on"), 0);
}

TEST_F(Program, BenchTimesHostDrawnCasters) {
    EXPECT_THAT(succeed("bench", kFromAbove + "--host-drawn --frames 1 --json rows.json"), HasSubstr("ratio"));
    const json row = readJson("rows.json").at("rows").at(0);
    EXPECT_EQ(row.at("technique"), "host");
    EXPECT_GT(row.at("triangles_rasterized"), 0);
    EXPECT_LT(row.at("wrong_percent").get<double>(), 0.5);
}

TEST_F(Program, BenchWithCachingRedrawsOnlyAroundAWalker) {
    const auto tilesWith = [&](const std::string& options) {
        succeed("bench",
                "city --walker 0,0,22 --frames 3 --no-baseline --no-quality "
                "--json rows.json " +
                    options);
        return readJson("rows.json").at("rows").at(0).at("tiles_drawn").get<int>();
    };
    const int walking = tilesWith("--cache on --animate");
    EXPECT_GT(walking, 0);
    EXPECT_LT(walking, tilesWith("--animate") / 10);
    EXPECT_EQ(run("bench roof.gltf --walker 0,0,0").status, 1);
}

TEST_F(Program, BenchFindsAThreshold) {
    EXPECT_THAT(succeed("bench", kFromAbove + "--frames 1 --find-threshold"),
                testing::ContainsRegex("Best on this device: --compute-max-texels [0-9]+\n"));
}

TEST_F(Program, TheDemoRenders) {
    succeed("render", "demo --view pergola -o demo.png");
    EXPECT_NE(redAt("demo.png", 32, 2), redAt("demo.png", 32, 45));
}

TEST_F(Program, EveryRealFileRendersSomethingWithoutAValidationMessage) {
    const std::optional<std::filesystem::path> data = dataFolder();
    if (!data) GTEST_SKIP() << "SUNFIT_DATA_DIR does not hold the scenes";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*data / "gltf")) {
        if (entry.path().extension() != ".gltf" && entry.path().extension() != ".glb") continue;
        const Outcome outcome = run("render '" + std::filesystem::absolute(entry.path()).string() +
                                    "' --size 48x32 --samples 1 --resolution 128 --time 0.4 --validate -o out.png"
                                    " --stats stats.json");
        ASSERT_EQ(outcome.status, 0) << entry.path() << outcome.errors;
        EXPECT_GT(readJson("stats.json").at("frames").at(0).at("triangles_rasterized").get<int>(), 0) << entry.path();
    }
}

}  // namespace
}  // namespace sunfit::test

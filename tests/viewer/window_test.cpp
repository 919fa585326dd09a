// The real viewer in a real window, under the validation layers. It takes input in order and answers some of it with a
// line, so a test waits for that line, or for pixels, and never for a time.
#include <chrono>
#include <thread>

#include "scene/input.h"
#include "scene/png.h"
#include "src/gpu/gpu.h"
#include "tests/apps/program.h"
#include "tests/viewer/desktop.h"

namespace sunfit::test {
namespace {

using gpu::Rect;
using scene::Image;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr const char* kCommon =
    R"(--size 320x200 --cascades 2 --resolution 64 --samples 2 --eye=0,5,8 --target=0,0,0 --sun=1,1,0 --device "$SUNFIT_TEST_DEVICE")";
constexpr Rect kWhole{0, 0, 320, 200};

glm::ivec3 colorAt(const Image& image, uint32_t x, uint32_t y) {
    const uint8_t* texel = &image.rgba.at(4 * (size_t{y} * image.width + x));
    return {texel[0], texel[1], texel[2]};
}

template <typename Predicate>
int countIn(const Rect& rect, const Predicate& holdsAt) {
    int count = 0;
    for (uint32_t y = rect.y; y < rect.y + rect.height; ++y) {
        for (uint32_t x = rect.x; x < rect.x + rect.width; ++x) count += holdsAt(x, y) ? 1 : 0;
    }
    return count;
}

int differences(const Image& one, const Image& other, const Rect& rect = kWhole) {
    return countIn(rect, [&](uint32_t x, uint32_t y) { return colorAt(one, x, y) != colorAt(other, x, y); });
}

/// Pixels in the first cascade's tint, or a shade of it.
int reds(const Image& image, const Rect& rect = kWhole) {
    return countIn(rect, [&](uint32_t x, uint32_t y) { return colorAt(image, x, y).r > colorAt(image, x, y).g + 40; });
}

glm::dvec3 vectorIn(const std::string& command, const std::string& option) {
    glm::dvec3 vector(0);
    EXPECT_EQ(std::sscanf(command.substr(command.find(option)).c_str(), "%*[^=]=%lf,%lf,%lf", &vector.x, &vector.y,
                          &vector.z),
              3);
    return vector;
}

class ViewerWindow : public ProgramTest {
protected:
    /// With the panel hidden.
    void start(const std::string& arguments) {
        viewer.emplace(fmt::format("cd '{}' && exec '{}' view --validate {} {}", folder.string(), SUNFIT_PROGRAM,
                                   kCommon, arguments));
        if (const std::string line = viewer->line(); !line.starts_with("Device: ")) scene::fail("{}", line);
        desktop.act("mousemove 160 100 key h");
    }

    void quit() {
        desktop.act("key ctrl+q");
        ASSERT_EQ(viewer->line(), "");
        EXPECT_EQ(viewer->status(), 0);
    }

    void TearDown() override {
        if (!HasFailure()) quit();
    }

    Image rendered(const std::string& arguments) const {
        EXPECT_EQ(run(fmt::format("render {} {} -o expected.png", kCommon, arguments)).errors, "");
        return scene::readImage(folder / "expected.png");
    }

    Image screenshotAfter(const std::string& input) {
        desktop.act(input + " key F12");
        const std::string line = viewer->line();
        EXPECT_THAT(line, MatchesRegex("Saved sunfit-[0-9]{3}.png"));
        return scene::readImage(folder / line.substr(line.find(' ') + 1));
    }

    std::string commandAfter(const std::string& input) {
        desktop.act(input + " key ctrl+c");
        return viewer->line();
    }

    /// Whether the window comes to show `image`, or else to stop showing it.
    bool windowComesTo(const Image& image, bool show = true) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
        while ((desktop.windowPixels().rgba == image.rgba) != show) {
            if (std::chrono::steady_clock::now() > deadline) return false;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        return true;
    }

    Desktop desktop;
    std::optional<Process> viewer;
};

TEST_F(ViewerWindow, ShowsWhatRenderWritesAtEverySize) {
    start("roof.gltf");
    ASSERT_TRUE(windowComesTo(rendered("roof.gltf")));
    for (const glm::ivec2 size : {glm::ivec2(403, 301), glm::ivec2(33, 17)}) {
        desktop.resize(size.x, size.y);
        const Image screenshot = screenshotAfter("mousemove 8 8");
        EXPECT_EQ(screenshot.rgba, rendered(fmt::format("roof.gltf --size {}x{}", size.x, size.y)).rgba);
        ASSERT_TRUE(windowComesTo(screenshot));
    }
    const Image before = desktop.windowPixels();
    desktop.setMinimised(true);
    desktop.setMinimised(false);
    EXPECT_TRUE(windowComesTo(before));
    // Everything at once, in a window with no room for it.
    EXPECT_EQ(screenshotAfter("key h m t b f").width, 33U);
}

TEST_F(ViewerWindow, MovesCameraAndSunAsTheMouseSays) {
    start("roof.gltf");
    const auto expectNear = [](const glm::dvec3& found, const glm::dvec3& expected) {
        EXPECT_LT(glm::distance(found, expected), 1e-9) << found.x << ", " << found.y << ", " << found.z;
    };
    // 360 pixels are a quarter of a turn.
    const std::string orbited = commandAfter("mousemove 10 100 mousedown 1 mousemove 370 100 mouseup 1");
    expectNear(vectorIn(orbited, "--eye"), {-8, 5, 0});
    const std::string turned = commandAfter("mousemove 10 100 mousedown 3 mousemove 370 100 mouseup 3");
    expectNear(vectorIn(turned, "--eye"), {-8, 5, 0});
    expectNear(vectorIn(turned, "--target"), {-8, 0, 8});
    expectNear(vectorIn(commandAfter("mousemove 160 100 key Home click 4"), "--eye"), 0.85 * glm::dvec3(0, 5, 8));

    const std::string panned = commandAfter("key Home mousedown 2 mousemove 60 100 mouseup 2");
    expectNear(vectorIn(panned, "--target"), {std::hypot(5, 8) * std::tan(glm::radians(25.0)), 0, 0});
    const std::string lowered = commandAfter("keydown ctrl mousedown 1 mousemove 60 160 mouseup 1 keyup ctrl");
    expectNear(vectorIn(lowered, "--sun"), {std::sqrt(0.75), 0.5, 0});
}

TEST_F(ViewerWindow, CopiesACommandThatReproducesTheScreenshot) {
    write("it's $a roof.gltf", read("roof.gltf"));
    write("sunfit-001.png", "taken");
    start(R"("it's \$a roof.gltf" --ground --filter pcf5)");
    for (const auto& [begin, end] : {std::pair("keydown w", "keyup w"), std::pair("key Home space", "key space")}) {
        const Image still = screenshotAfter("key Home");
        ASSERT_TRUE(windowComesTo(still));
        desktop.act(begin);
        EXPECT_TRUE(windowComesTo(still, false)) << begin;
        desktop.act(end);
    }
    const Image screenshot = screenshotAfter("mousedown 1 mousemove 190 110 mouseup 1 click 5");
    const std::string command = commandAfter("");
    EXPECT_EQ(Process("xclip -selection clipboard -o").line(), command);
    EXPECT_THAT(command, testing::AllOf(HasSubstr("--filter=pcf5"), testing::Not(HasSubstr("--time=0 "))));
    ASSERT_EQ(Process(fmt::format("cd '{0}' && mkdir other && cd other && {1} >/dev/null", folder.string(), command))
                  .status(),
              0);
    EXPECT_EQ(differences(scene::readImage(folder / "other/view.png"), screenshot), 0);
    EXPECT_EQ(read("sunfit-001.png"), "taken");
}

TEST_F(ViewerWindow, ChangesSettingsFromThePanel) {
    start("roof.gltf --size 320x480");
    // The menu of --show, and its second entry.
    const std::string input = "key h mousemove 60 297 click 1 mousemove 60 337 click 1";
    EXPECT_EQ(screenshotAfter(input).rgba, rendered("roof.gltf --size 320x480 --show mask").rgba);
}

TEST_F(ViewerWindow, OpensADroppedFileAndSurvivesABadOne) {
    write("cut.gltf", read("roof.gltf").substr(0, 200));
    write("next.gltf", read("roof.gltf"));
    start("roof.gltf --show mask");
    desktop.drop(folder / "cut.gltf");
    EXPECT_THAT(viewer->line(), MatchesRegex("sunfit: .*cut.gltf.*"));
    EXPECT_EQ(differences(screenshotAfter(""), rendered("roof.gltf --show mask")), 0);

    // An animation keeps the viewer busy, which must not put the file off.
    desktop.act("key space");
    desktop.drop(folder / "next.gltf");
    EXPECT_THAT(viewer->line(), MatchesRegex("Opened .*next.gltf"));
    EXPECT_THAT(commandAfter(""), testing::AllOf(HasSubstr("next.gltf"), HasSubstr("--show=mask")));
}

TEST_F(ViewerWindow, WipesToTheBaseline) {
    start("roof.gltf --show mask --sun=0,1,1");
    const Image alone = screenshotAfter("");
    const Image halved = screenshotAfter("key b");
    EXPECT_EQ(differences(halved, alone, {0, 0, 160, 200}), 0);
    EXPECT_GT(differences(halved, alone, {161, 0, 159, 200}), 20);
    EXPECT_EQ(differences(screenshotAfter("mousedown 1 mousemove 330 100 mouseup 1"), alone), 0);
}

TEST_F(ViewerWindow, ShowsAFrozenFitFromOutside) {
    // The camera sees lit floor beside the roof, and none of the roof's shadow.
    const std::string overhead = "roof.gltf --show mask --eye=4,9,0 --target=4,0,0 --ortho 1";
    start(overhead);
    const Image before = screenshotAfter("");
    const std::string stepBack = "click --repeat 16 --delay 1 5";
    const Image outside = screenshotAfter("key f " + stepBack);
    EXPECT_GT(reds(outside), 50);
    EXPECT_EQ(differences(screenshotAfter("key f"), before), 0);

    const Image refitted = screenshotAfter(stepBack);
    const uint32_t shadowColumn = 160 - std::lround(5.5 * 200 * std::pow(0.85, 16));
    EXPECT_EQ(colorAt(refitted, shadowColumn, 100), glm::ivec3(0));
    EXPECT_EQ(colorAt(outside, shadowColumn, 100), glm::ivec3(255));
    EXPECT_EQ(reds(refitted), 0);
}

TEST_F(ViewerWindow, ShowsBothStoresAndTheTiles) {
    // Within the first cascade's cells.
    const Rect upperRow{208, 84, 50, 54};
    const Rect lowerRow{208, 144, 50, 52};
    const auto drawnIn = [](const Image& image, const Rect& cell) {
        return countIn(cell, [&](uint32_t x, uint32_t y) { return colorAt(image, x, y).g > 40; });
    };
    start("roof.gltf --show mask --raster hardware");
    const Image hardware = screenshotAfter("key m");
    EXPECT_GT(drawnIn(hardware, upperRow), 500);
    EXPECT_EQ(drawnIn(hardware, lowerRow), 0);
    quit();

    // This filter draws no maps until they are asked for.
    start("roof.gltf --show mask --raster compute --filter exact");
    const Image compute = screenshotAfter("key m");
    EXPECT_EQ(drawnIn(compute, upperRow), 0);
    EXPECT_GT(drawnIn(compute, lowerRow), 500);
    EXPECT_GT(reds(screenshotAfter("key m t"), lowerRow), 500);
    EXPECT_GT(reds(screenshotAfter("mousemove 230 170 click 1")), 6000);
}

using ViewerRefusal = ProgramTest;

TEST_F(ViewerRefusal, PointsToRenderWithoutADisplay) {
    unsetenv("WAYLAND_DISPLAY");
    // The second is set, but is no display's name.
    for (const char* display : {"", "none"}) {
        setenv("DISPLAY", display, 1);
        const Outcome outcome = run("view roof.gltf");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, MatchesRegex("sunfit: view needs a display[^\n]*sunfit render[^\n]*\n"));
    }
}

TEST_F(ViewerRefusal, NamesABadSceneInOneLine) {
    const Desktop desktop;
    const Outcome outcome = run("view missing.glb");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, MatchesRegex("sunfit: [^\n]*missing.glb[^\n]*\n"));
}

TEST(Program, NeedsNoWindowLibrary) {
    Process libraries(fmt::format("ldd '{}' | tr -d '\\n'", SUNFIT_PROGRAM));
    EXPECT_THAT(libraries.line(),
                testing::AllOf(HasSubstr("libvulkan"), testing::Not(testing::ContainsRegex("libX|xcb|glfw|wayland"))));
}

}  // namespace
}  // namespace sunfit::test

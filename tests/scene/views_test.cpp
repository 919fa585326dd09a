#include "scene/framing.h"
#include "scene/views_file.h"
#include "tests/scene/test_files.h"

namespace sunfit::scene::test {
namespace {

using testing::HasSubstr;

std::vector<View> parseViews(const std::string& text, const View& defaults = {}) {
    return loadViews(TemporaryFolder().write("views.json", text), defaults);
}

/// A later key replaces an earlier one.
View viewWith(const std::string& keys, const View& defaults = {}) {
    return parseViews(R"({"views": [{"name": "a", "eye": [1, 2, 3], "target": [0, 0, 0], )" + keys + "}]}", defaults)
        .at(0);
}

View defaultViewOf(const Scene& scene, double aspect = 1) {
    View view = defaultView(scene, poseAt(scene, {}), aspect);
    validateView(view);
    return view;
}

TEST(ViewsFile, ReadsEveryKeyInDoublePrecision) {
    const View view = viewWith(R"("eye": [6000000.001, 0, 0], "fov": 10, "near": 2, "far": 30, "sun": [0, 3e300, 4e300],
                                  "time": 1.5, "ortho": 8, "comment": [])");
    EXPECT_EQ(view.name, "a");
    EXPECT_EQ(view.eye.x, 6000000.001);
    EXPECT_TRUE(view.fovDegrees == 10 && view.nearMeters == 2 && view.farMeters == 30);
    EXPECT_TRUE(view.seconds == 1.5 && view.orthoHeightMeters == 8);
    expectNear(view.towardSun.value(), {0, 0.6, 0.8});
}

TEST(ViewsFile, TakesMissingKeysFromTheDefaults) {
    const View defaults{.up = {1, 0, 0},
                        .orthoHeightMeters = 3,
                        .nearMeters = 4,
                        .farMeters = 5,
                        .towardSun = glm::dvec3(0, 1, 0),
                        .seconds = 6};
    const View view = viewWith(R"("other": 0)", defaults);
    EXPECT_TRUE(view.orthoHeightMeters == 3 && view.nearMeters == 4 && view.farMeters == 5 && view.seconds == 6);
    EXPECT_TRUE(view.towardSun == defaults.towardSun && view.up == glm::dvec3(0, 1, 0));
    EXPECT_FALSE(viewWith(R"("fov": 40)", defaults).orthoHeightMeters);
    EXPECT_FALSE(viewWith(R"("sun": "none")", defaults).towardSun);
    EXPECT_FALSE(viewWith(R"("sun": null)", defaults).towardSun);
    EXPECT_TRUE(std::isinf(viewWith(R"("far": "inf")", defaults).farMeters));
}

TEST(ViewsFile, NamesTheKeyAndValueAtFault) {
    for (const auto& bad : {std::pair{R"("name": "../a")", "name is \"../a\""},
                            {R"("name": "")", "name is \"\""},
                            {R"("name": 7)", "name is 7"},
                            {R"("eye": [1, 2])", "eye is [1,2]"},
                            {R"("eye": [1e39, 0, 0])", "eye is 1e+39,0,0"},
                            {R"("eye": [0, 0, 0])", "target is 0,0,0"},
                            {R"("fov": 180)", "fov is 180"},
                            {R"("fov": "60")", "fov is \"60\""},
                            {R"("near": 0)", "near is 0"},
                            {R"("near": 1e-60)", "near is 1e-60"},
                            {R"("far": 0.01)", "far is 0.01"},
                            {R"("ortho": -1)", "ortho is -1"},
                            {R"("sun": [0, 0, 0])", "sun is 0,0,0"},
                            {R"("time": [])", "time is []"}}) {
        EXPECT_THAT(errorOf([&] { viewWith(bad.first); }),
                    HasSubstr(std::string("views.json: views[0]: ") + bad.second));
    }
}

TEST(ViewsFile, NeedsViewsThatAreCompleteAndNamedApart) {
    EXPECT_THAT(errorOf([] { parseViews("[]"); }), HasSubstr("views is missing"));
    EXPECT_THAT(errorOf([] { parseViews(R"({"views": []})"); }), HasSubstr("at least one"));
    EXPECT_THAT(errorOf([] { parseViews(R"({"views": [{"name": "a"}]})"); }), HasSubstr("eye is missing"));
    EXPECT_THAT(errorOf([] { viewWith(R"("fov": 9}, {"name": "a", "eye": [1, 0, 0], "target": [0, 0, 0])"); }),
                HasSubstr("views[1]: name \"a\" is used twice"));
}

TEST(ValidateView, RefusesNanButAllowsAnOrthographicNearOfZero) {
    const double nan = std::nan("");
    for (const View& view : {View{.eye = {nan, 0, 0}}, View{.fovDegrees = nan}, View{.nearMeters = nan},
                             View{.farMeters = nan}, View{.seconds = nan}}) {
        EXPECT_THAT(errorOf([&] { validateView(view); }), HasSubstr("is nan"));
    }
    EXPECT_NO_THROW(validateView({.orthoHeightMeters = 1, .nearMeters = 0}));
}

/// How far toward the picture's edge the outermost point lies; 1 is on it.
double filledShare(const View& view, double aspect, const std::vector<glm::dvec3>& points) {
    double share = 0;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 inCamera = (point - view.eye) * worldFromCameraAxes(view);
        EXPECT_GT(-inCamera.z, view.nearMeters);
        const double halfHeight = -inCamera.z * std::tan(glm::radians(view.fovDegrees / 2));
        share = std::max({share, std::abs(inCamera.x) / (halfHeight * aspect), std::abs(inCamera.y) / halfHeight});
    }
    return share;
}

TEST(Framing, FillsThePictureFromTheFrontAndAboveAtAnyScale) {
    for (const double meters : {1e-3, 1.0, 1e4}) {
        for (const double aspect : {0.3, 2.0}) {
            Scene scene = GltfFile().load();
            const glm::dvec3 origin(6e4, -5, 7);
            scene.nodes[0] = {.translation = origin, .scale = glm::dvec3(meters)};
            const View view = defaultViewOf(scene, aspect);
            EXPECT_TRUE(view.eye.z > view.target.z && view.eye.y > view.target.y && view.towardSun.value().y > 0);
            const double share = filledShare(
                view, aspect, {origin, origin + glm::dvec3(meters, 0, 0), origin + glm::dvec3(0, meters, 0)});
            EXPECT_TRUE(share > 0.7 && share < 1) << share;
        }
    }
}

TEST(Framing, LooksAtAnEmptySceneOrAPoint) {
    expectNear(defaultViewOf({}).target, glm::dvec3(0));
    expectNear(
        defaultViewOf(GltfFile().set("/nodes/0/scale", "[0, 0, 0]").set("/nodes/0/translation", "[1, 2, 3]").load())
            .target,
        {1, 2, 3});
}

TEST(Framing, UsesTheFirstCameraAndDirectionalLight) {
    GltfFile file;
    file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1.5707963268, "znear": 2}},
                            {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}])");
    file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point"}, {"type": "directional"}])");
    file.set("/nodes/0/camera", 1).set("/nodes/0/extensions/KHR_lights_punctual/light", 0);
    EXPECT_EQ(defaultViewOf(file.load()).orthoHeightMeters, 6);

    file.set("/nodes/1", R"({"camera": 0, "translation": [1, 2, 3], "rotation": [0, 1, 0, 1], "scale": [5, 5, 5],
                             "extensions": {"KHR_lights_punctual": {"light": 1}}})")
        .set("/scenes/0/nodes/1", 1);
    const View view = defaultViewOf(file.load());
    expectNear(view.eye, {1, 2, 3});
    expectNear(view.target, {0, 2, 3});
    expectNear(view.towardSun.value(), {1, 0, 0});
    EXPECT_NEAR(view.fovDegrees, 90, 1e-6);
    EXPECT_TRUE(view.nearMeters == 2 && std::isinf(view.farMeters));

    expectNear(defaultViewOf(file.set("/nodes/1/scale", "[0, 0, 0]").load()).target, {0.5, 0.5, 0});
    EXPECT_THAT(file.set("/cameras/0/perspective/znear", 0).load().warnings,
                testing::ElementsAre(HasSubstr("camera 0 is ignored: near is 0")));
}

}  // namespace
}  // namespace sunfit::scene::test

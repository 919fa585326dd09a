#include "apps/subject.h"

#include <algorithm>

#include "scene/builtin/builtin.h"
#include "scene/builtin/moving.h"
#include "scene/builtin/shapes.h"
#include "scene/framing.h"
#include "scene/gltf/load.h"
#include "scene/input.h"
#include "scene/views_file.h"

namespace sunfit::apps {
namespace {

/// Never empty, and never a point.
scene::Box extentOf(const scene::Scene& scene, const scene::Pose& pose) {
    scene::Box box = scene::sceneBounds(scene, pose);
    if (box.empty()) box.grow(glm::dvec3(0));
    if (glm::distance(box.min, box.max) < 1e-30) box = {box.min - 0.5, box.max + 0.5};
    return box;
}

/// `view`'s place, sun and time, with the lens of a camera that the user places.
scene::View withPlainLens(const scene::View& view, const scene::Box& extent) {
    scene::View plain{.name = view.name,
                      .eye = view.eye,
                      .target = view.target,
                      .towardSun = view.towardSun,
                      .seconds = view.seconds,
                      .towardSecondSun = view.towardSecondSun};
    plain.nearMeters = std::min(plain.nearMeters, glm::distance(extent.min, extent.max) / 200);
    return plain;
}

scene::View overridden(scene::View view, const ViewOptions& options) {
    view.eye = options.eye.value_or(view.eye);
    view.target = options.target.value_or(view.target);
    view.up = options.up.value_or(view.up);
    view.fovDegrees = options.fovDegrees.value_or(view.fovDegrees);
    if (options.fovDegrees || options.orthoHeightMeters) view.orthoHeightMeters = options.orthoHeightMeters;
    view.nearMeters = options.nearMeters.value_or(view.nearMeters);
    view.farMeters = options.farMeters.value_or(view.farMeters);
    if (options.towardSun) view.towardSun = scene::unitSunDirection(*options.towardSun);
    if (options.noSun) view.towardSun.reset();
    if (options.noSun || options.noSecondSun) view.towardSecondSun.reset();
    if (options.towardSecondSun) view.towardSecondSun = scene::unitSunDirection(*options.towardSecondSun);
    if (options.seconds) view.seconds = options.seconds;
    return view;
}

/// `views` are the scene's own.
std::vector<scene::View> chooseViews(std::vector<scene::View> views, const scene::Box& extent, const Options& options) {
    if (options.viewsFile) {
        views = scene::loadViews(*options.viewsFile, overridden(withPlainLens(views.front(), extent), options.view));
    }
    if (!options.outputIsFolder()) views = {options.viewName ? viewNamed(views, *options.viewName) : views.front()};
    for (scene::View& view : views) {
        const bool placed = options.view.eye || options.view.target;
        view = overridden(placed ? withPlainLens(view, extent) : view, options.view);
        scene::validateView(view);
    }
    return views;
}

void addGround(scene::Scene& scene, const scene::Box& extent) {
    const double acrossMeters = glm::distance(extent.min, extent.max);
    glm::dvec3 center = (extent.min + extent.max) / 2.0;
    // A hair lower, so that it does not fight with a floor of the scene's.
    center.y = extent.min.y - 1e-4 * acrossMeters;
    scene::addObject(scene, scene::planeMesh(8), scene::placedAt(center, 0, glm::dvec3(acrossMeters)),
                     scene::addMaterial(scene, scene::matte({0.24F, 0.23F, 0.21F})));
}

/// Fills the box evenly, by Roberts' R3 sequence, with cubes that shade a twentieth of its floor.
void scatterCubes(scene::Scene& scene, const scene::Box& extent, uint32_t count) {
    const glm::dvec3 step(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
    const glm::dvec3 size = extent.max - extent.min;
    const double sideMeters = std::sqrt(size.x * size.z / (20.0 * count));
    const uint32_t cube = scene::addMesh(scene, scene::boxMesh(glm::vec3(0), glm::vec3(1)));
    for (uint32_t i = 0; i < count; ++i) {
        const glm::dvec3 position = extent.min + size * glm::fract(step * (i + 0.5));
        scene::addInstance(scene, cube, scene::placedAt(position, i, glm::dvec3(sideMeters)));
    }
}

}  // namespace

scene::View viewNamed(const std::vector<scene::View>& views, const std::string& name) {
    std::string names;
    for (const scene::View& view : views) {
        if (view.name == name) return view;
        names.append(names.empty() ? "" : ", ").append(view.name);
    }
    scene::fail("--view is \"{}\", but the views are: {}", name, names);
}

Subject loadSubject(const Options& options) {
    // The scene is posed before there is a view to check.
    scene::validateView({.seconds = options.view.seconds});

    Subject subject;
    if (std::optional<scene::BuiltinScene> builtin = scene::builtinScene(options.scene)) {
        subject = {std::move(builtin->scene), std::move(builtin->views), true};
        if (options.walkerStart) scene::addWalker(subject.scene, {.start = *options.walkerStart});
    } else {
        if (options.walkerStart) scene::fail("--walker needs a built-in scene");
        subject.scene = scene::loadGltf(options.scene);
    }
    const scene::Pose pose = scene::poseAt(subject.scene, options.view.seconds);
    const scene::Box extent = extentOf(subject.scene, pose);
    if (subject.views.empty()) {
        const double aspect = static_cast<double>(options.settings.width) / options.settings.height;
        subject.views.emplace_back(scene::defaultView(subject.scene, pose, aspect)).name = "default";
    }
    subject.views = chooseViews(std::move(subject.views), extent, options);
    if (options.addedInstances > 0) scatterCubes(subject.scene, extent, options.addedInstances);
    if (options.addGround) {
        // One place at all times, so that frames of an animation, and the viewer, agree on it.
        const std::optional<double> startSeconds = options.view.seconds ? std::optional(0.0) : std::nullopt;
        addGround(subject.scene, extentOf(subject.scene, scene::poseAt(subject.scene, startSeconds)));
    }
    return subject;
}

}  // namespace sunfit::apps

#include "tests/shadows/scenes.h"

#include <glm/ext/matrix_transform.hpp>

#include "scene/builtin/random.h"

namespace sunfit::test {

glm::dvec3 directionAt(double elevationDegrees, double azimuthDegrees) {
    const double elevation = glm::radians(elevationDegrees);
    const double azimuth = glm::radians(azimuthDegrees);
    return {std::cos(elevation) * std::sin(azimuth), std::sin(elevation), std::cos(elevation) * std::cos(azimuth)};
}

void addYard(scene::Scene& scene, float groundSideMeters) {
    scene::addObject(scene, scene::planeMesh(groundSideMeters));
    scene::addObject(scene, scene::boxMesh({-1, 0, -1}, {1, 2, 1}), scene::placedAt({0, 0, 0}, 20));
    scene::addObject(scene, scene::cylinderMesh({3, 0, 3}, {3, 4, 3}, 0.3F, 0.3F, 8));
    scene::addObject(scene, scene::sphereMesh({-3, 1.5F, 3}, 0.9F));
    scene::addObject(scene, scene::boxMesh({2.5F, 2.5F, -4}, {5.5F, 2.7F, -1}));
}

scene::View yardView() { return {.eye = {1, 7, 11}, .towardSun = directionAt(40, 70)}; }

void transformWorld(scene::Scene& scene, scene::View& view, const glm::dmat4& newFromOld) {
    for (scene::Instance& instance : scene.instances) instance.nodeFromMesh = newFromOld * instance.nodeFromMesh;
    view.eye = newFromOld * glm::dvec4(view.eye, 1);
    view.target = newFromOld * glm::dvec4(view.target, 1);
    view.up = glm::dmat3(newFromOld) * view.up;
    if (view.towardSun) view.towardSun = glm::dmat3(newFromOld) * *view.towardSun;
}

void addClutter(scene::Scene& scene, int seed) {
    const glm::vec2 corner(static_cast<float>(100 + 10 * seed));
    scene::addObject(scene, scene::heightFieldMesh(60, 48, [&](float x, float z) {
                         return 4 * scene::noise(corner + glm::vec2(x, z) / 12.0F, 2) - 2;
                     }));
    const std::array meshes = {scene::addMesh(scene, scene::boxMesh(glm::vec3(-1), glm::vec3(1))),
                               scene::addMesh(scene, scene::sphereMesh({0, 0, 0}, 1, 24)),
                               scene::addMesh(scene, scene::cylinderMesh({0, -4, 0}, {0, 4, 0}, 0.1F, 0.05F, 6))};
    scene::Random random(seed);
    for (int i = 0; i < 150; ++i) {
        const glm::dvec3 position{random.between(-30, 30), random.between(-5, 7), random.between(-30, 30)};
        const glm::dvec3 axis = random.direction();
        const double radians = random.between(0, 6);
        const glm::dvec3 scale{random.between(0.1F, 2), random.between(0.1F, 2), random.between(0.1F, 2)};
        scene::addInstance(scene, random.pick(meshes),
                           glm::scale(glm::rotate(scene::placedAt(position), radians, axis), scale));
    }
}

scene::View clutterView(int seed) {
    scene::Random random(seed, 1);
    const glm::dvec4 degrees{random.between(25, 60), random.between(0, 360), random.between(15, 80),
                             random.between(0, 360)};
    return {.eye = 22.0 * directionAt(degrees[0], degrees[1]), .towardSun = directionAt(degrees[2], degrees[3])};
}

uint32_t addMovingNode(scene::Scene& scene, const glm::vec3& end) {
    const uint32_t node = scene::addNode(scene, {});
    scene.animation.push_back({.node = node, .seconds = {0, 1}, .values = {0, 0, 0, end.x, end.y, end.z}});
    return node;
}

}  // namespace sunfit::test

#include "scene/builtin/night.h"

#include <glm/gtc/quaternion.hpp>

#include "scene/builtin/demo.h"
#include "scene/builtin/props.h"
#include "scene/builtin/terrain.h"

namespace sunfit::scene {
namespace {

using glm::vec3;

constexpr vec3 kFlame(1, 0.56F, 0.22F);
constexpr vec3 kWarmWhite(1, 0.74F, 0.45F);
constexpr vec3 kCoolWhite(0.55F, 0.8F, 1);

void addGlowing(Scene& scene, Mesh shape, const vec3& emissive) {
    Material material = matte(vec3(0));
    material.emissive = emissive;
    addObject(scene, std::move(shape), glm::dmat4(1), addMaterial(scene, material));
}

/// `light` has all but its node.
void addPoint(Scene& scene, const vec3& position, Light light) {
    light.node = addNode(scene, {.translation = position});
    scene.lights.push_back(light);
}

void addBulb(Scene& scene, const vec3& position, const Light& light) {
    addGlowing(scene, sphereMesh(position, 0.7F * light.radiusMeters, 8), 9.0F * light.color);
    addPoint(scene, position, light);
}

void addSpot(Scene& scene, const vec3& position, const vec3& target, float coneDegrees, Light light) {
    light.node = addNode(scene, {.translation = position,
                                 .rotation = glm::quat_cast(worldFromCameraAxes({.eye = position, .target = target}))});
    light.outerConeRadians = glm::radians(coneDegrees);
    light.innerConeRadians = 0.55F * light.outerConeRadians;
    scene.lights.push_back(light);
}

/// Three lanterns, and five bulbs on each of the five strings.
void lightStreet(Scene& scene) {
    for (const vec3& post : demoLampPosts()) {
        const vec3 lantern = post + kLantern;
        addGlowing(scene, tubeMesh(lantern, lantern + vec3(0, 0.38F, 0), 0.115F, 0.18F, 12), 5.0F * kFlame);
        addPoint(scene, lantern + vec3(0, 0.19F, 0),
                 {.color = kFlame, .candelas = 120, .rangeMeters = 15, .radiusMeters = 0.24F});
    }
    constexpr std::array kColors{kWarmWhite,           vec3(1, 0.2F, 0.12F), kFlame,
                                 vec3(0.2F, 0.55F, 1), vec3(0.35F, 1, 0.4F), vec3(1, 0.25F, 0.6F)};
    size_t bulb = 0;
    for (const auto& [from, to] : demoStrings()) {
        for (const float along : spread(0.18F, 0.86F, 0.17F)) {
            addBulb(
                scene, onWire(from, to, along) + vec3(0, 0.1F, 0),
                {.color = kColors[bulb++ % kColors.size()], .candelas = 20, .rangeMeters = 7, .radiusMeters = 0.1F});
        }
    }
}

/// Three lamps under the pergola, ten behind the fence, two on the tables and four under trees.
void lightGarden(Scene& scene) {
    for (const float z : {4.9F, 1.0F, -2.9F}) {
        addBulb(scene, {-5.5F, 2.2F, z}, {.color = kFlame, .candelas = 36, .rangeMeters = 10, .radiusMeters = 0.12F});
    }
    for (const float z : {7.6F, 3.4F, -0.8F, -8.0F, -13.0F, -23.0F, -34.0F, -42.0F, -54.0F, -66.0F}) {
        const vec3 foot = groundAt(roadX(z) - 3.95F, z);
        addObject(scene, tubeMesh(foot, foot + vec3(0, 1.45F, 0), 0.025F, 0.02F, 6), glm::dmat4(1),
                  addMaterial(scene, matte(vec3(0.03F))));
        addBulb(scene, foot + vec3(0, 1.5F, 0),
                {.color = kWarmWhite, .candelas = 36, .rangeMeters = 8, .radiusMeters = 0.09F});
    }
    for (const vec3& candle : {vec3(4.8F, 1.25F, 5.4F), vec3(4.2F, 1.25F, -16.8F)}) {
        addBulb(scene, candle, {.color = kFlame, .candelas = 22, .rangeMeters = 6, .radiusMeters = 0.07F});
    }
    for (const vec3& tree : {vec3(-9.6F, 0, -11), vec3(-13, 0, -31), vec3(-8.6F, 0, 8), vec3(-7.5F, 0, -35)}) {
        addSpot(scene, groundAt(tree.x + 2.4F, tree.z + 3) + vec3(0, 0.7F, 0), tree + vec3(0, 6, 0), 40,
                {.color = kCoolWhite, .candelas = 260, .rangeMeters = 14});
    }
}

/// Twelve lamps along the house fronts, three floods on the tower and two on the mill.
void lightBuildings(Scene& scene) {
    for (const float z : spread(3, -30, 3)) {
        const float x = z > -24 ? 6.0F : 4.9F;
        addSpot(scene, {x, 5.9F, z}, {x + 0.9F, 0, z}, 36, {.color = kWarmWhite, .candelas = 110, .rangeMeters = 9});
    }
    for (const vec3& flood : {vec3(1, 1, -37), vec3(4.5F, 9, -33), vec3(0, 9, -42)}) {
        addSpot(scene, flood, {8, flood.y + 9, -41}, 36, {.color = kFlame, .candelas = 900, .rangeMeters = 28});
    }
    const vec3 mill = groundAt(roadX(kRoadEndZ) - 2, kRoadEndZ - 4);
    for (const float x : {-9.0F, 7.0F}) {
        addSpot(scene, mill + vec3(x, 1.5F, 16), mill + vec3(0, 11, 0), 38,
                {.color = x < 0 ? kWarmWhite : kCoolWhite, .candelas = 2000, .rangeMeters = 42});
    }
}

/// The panes glow by a pattern of about one texel a room, so that some rooms are dark.
void lightWindows(Scene& scene) {
    Image rooms{.width = 4, .height = 4};
    for (const uint8_t glow : {255, 40, 220, 0, 0, 240, 255, 170, 230, 0, 120, 255, 60, 255, 0, 200}) {
        rooms.rgba.insert(rooms.rgba.end(), {glow, glow, glow, 255});
    }
    Material& panes = scene.materials[static_cast<size_t>(Surface::Gloss)];
    panes.emissive = 1.6F * kFlame;
    panes.emissiveTexture = {.image = addImage(scene, std::move(rooms)),
                             .imageFromUv = glm::mat3(glm::mat2(1 / 12.0F))};
}

}  // namespace

BuiltinScene nightScene() {
    BuiltinScene night = demoScene();
    night.scene.night = true;
    lightStreet(night.scene);
    lightGarden(night.scene);
    lightBuildings(night.scene);
    lightWindows(night.scene);
    for (View& view : night.views) view.towardSun = glm::normalize(glm::dvec3(-0.2, 0.3, -0.93));
    return night;
}

}  // namespace sunfit::scene

// A block is two rows of three buildings, back to back across an alley that runs along Z. An avenue lies on the Z axis.
#include "scene/builtin/city.h"

#include "scene/builtin/city_building.h"
#include "scene/builtin/plants.h"
#include "scene/builtin/props.h"

namespace sunfit::scene {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float kLotMeters = 21;
constexpr float kAlleyMeters = 6;
constexpr float kFrontX = kAlleyMeters / 2 + kBuildingMeters;
constexpr vec2 kKerb(kFrontX + 5, 1.5F * kLotMeters + 3);  ///< From the block's middle.
constexpr vec2 kBlockPitch = 2.0F * kKerb + vec2(14, 11);
constexpr float kKerbMeters = 0.15F;

struct Kit {
    Prefab pavement;
    Prefab lamp;
    std::vector<Prefab> buildings;
    std::vector<Prefab> trees;
    std::vector<Prefab> cars;
};

/// What every block has: its pavement, the road markings on two of its sides, and the alley's wires and bins.
Model pavement() {
    const Paint marking{Surface::Plain, rgb(0xe8e4d8)};
    Model model;
    model.block({Surface::Stone, rgb(0xbdb8ae)}, {0, -0.1F, 0}, {2 * kKerb.x, kKerbMeters + 0.1F, 2 * kKerb.y});
    const auto mark = [&](vec2 center, vec2 size) {
        model.add(marking, planeMesh(1), placedAt({center.x, 0.01, center.y}, 0, {size.x, 1, size.y}));
    };
    for (const float z : spread(7 - kKerb.y, kKerb.y - 7, 6)) mark({kBlockPitch.x / 2, z}, {0.16F, 3});
    for (const float x : spread(4 - kKerb.x, kKerb.x - 4, 6)) mark({x, kBlockPitch.y / 2}, {3, 0.16F});
    for (const float x : spread(kKerb.x + 1, kBlockPitch.x - kKerb.x - 1, 1.1F)) {
        for (const float z : {2 - kKerb.y, kKerb.y - 2}) mark({x, z}, {0.55F, 3});
    }
    Random random(1);
    for (const float z : spread(-26, 26, 4.4F)) {
        model.add(wire({-kAlleyMeters / 2, random.between(5, 12), z}, {kAlleyMeters / 2, 8, z + 1}));
        if (random.chance(0.4F)) model.block({Surface::Plain, rgb(0x3f6a52)}, {2.2F, kKerbMeters, z}, {1, 1.2F, 1.8F});
    }
    const vec3 lampTop(kKerb.x - 0.6F, kKerbMeters + 1.5F * kLampPostMeters, kLotMeters);
    for (const float z : {-kLotMeters, 0.0F, kLotMeters}) {
        model.add(wire({lampTop.x, lampTop.y, z}, {kBlockPitch.x - lampTop.x, lampTop.y, z}));
    }
    return model;
}

Kit addKit(Scene& scene) {
    constexpr std::array kFloors{3, 3, 4, 4, 4, 4, 5, 5, 5,  5,  5,  6,  6,  6,  6,
                                 6, 7, 7, 7, 7, 8, 8, 9, 10, 11, 12, 13, 15, 19, 24};
    Kit kit{pavement().addTo(scene), lampPost().addTo(scene)};
    for (const int floors : kFloors) {
        kit.buildings.push_back(cityBuilding(static_cast<int>(kit.buildings.size()), floors).addTo(scene));
    }
    for (const uint32_t color : {0x7ba440U, 0x95b048U, 0x6a9844U}) {
        kit.trees.push_back(broadleafTree(static_cast<int>(color), rgb(color), 26).addTo(scene));
    }
    for (const uint32_t color : {0xe8b828U, 0xb02c28U, 0xe4e4e0U, 0x2c4c80U, 0x303234U, 0x9aa0a6U}) {
        kit.cars.push_back(car(rgb(color)).addTo(scene));
    }
    return kit;
}

void lightLantern(Scene& scene, const glm::dmat4& worldFromPost) {
    const glm::dvec3 flame = worldFromPost * glm::dvec4(kLantern + vec3(0, 0.19F, 0), 1);
    scene.lights.push_back({.node = addNode(scene, {.translation = flame}),
                            .color = {1, 0.7F, 0.4F},
                            .candelas = 300,
                            .rangeMeters = 22,
                            .radiusMeters = 0.36F});
}

/// The half of a block toward its +X.
void addRow(Scene& scene, const Kit& kit, const glm::dmat4& worldFromBlock, Random& random) {
    const auto put = [&](const Prefab& prefab, const vec3& position, float yawDegrees, float scale) {
        place(scene, prefab, worldFromBlock * placedAt(position, yawDegrees, glm::dvec3(scale)));
    };
    for (const float z : {-kLotMeters, 0.0F, kLotMeters}) {
        put(random.pick(kit.buildings), {kFrontX - kBuildingMeters / 2, kKerbMeters, z}, 90, 1);
        const vec3 post(kKerb.x - 0.6F, kKerbMeters, z);
        put(kit.lamp, post, 0, 1.5F);
        if (scene.night) lightLantern(scene, worldFromBlock * placedAt(post, 0, glm::dvec3(1.5)));
    }
    for (const float z : {-1.35F * kLotMeters, -kLotMeters / 2, kLotMeters / 2, 1.35F * kLotMeters}) {
        const vec2 yawAndScale{random.between(0, 360), random.between(0.8F, 1.05F)};
        put(random.pick(kit.trees), {kKerb.x - 1.1F, kKerbMeters, z}, yawAndScale.x, yawAndScale.y);
    }
    for (const float z : spread(8 - kKerb.y, kKerb.y - 8, 5.6F)) {
        if (random.chance(0.55F)) put(random.pick(kit.cars), {kKerb.x + 1.2F, 0, z}, 180, 1);
        if (random.chance(0.12F)) put(random.pick(kit.cars), {kKerb.x + 4.4F, 0, z}, 180, 1);
    }
}

View viewOf(const char* name, const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& towardSun) {
    return {.name = name, .eye = eye, .target = target, .fovDegrees = 55, .towardSun = glm::normalize(towardSun)};
}

}  // namespace

BuiltinScene cityScene(int columns, int rows, bool night) {
    Scene scene = sceneWithSurfaces();
    scene.night = night;
    const Kit kit = addKit(scene);
    Model asphalt;
    asphalt.add({Surface::Plain, rgb(0x6c6a6a)}, planeMesh(1));
    place(scene, asphalt.addTo(scene),
          placedAt({0, 0, 0}, 0, {kBlockPitch.x * (columns + 1.0), 1, kBlockPitch.y * (rows + 1.0)}));

    for (int row = -rows / 2; row <= rows / 2; ++row) {
        for (int column = -columns / 2; column < columns / 2; ++column) {
            const glm::dvec3 center((column + 0.5) * kBlockPitch.x, 0, static_cast<double>(row) * kBlockPitch.y);
            Random random(column, row);
            place(scene, kit.pavement, placedAt(center));
            for (const double yawDegrees : {0, 180}) addRow(scene, kit, placedAt(center, yawDegrees), random);
        }
    }
    const double alleyX = kBlockPitch.x / 2;
    return {std::move(scene),
            {viewOf("street", {1.2, 1.8, 30}, {-4, 6, -10}, {0.17, 0.7, 0.62}),
             viewOf("alley", {alleyX - 0.5, 1.8, 30}, {alleyX, 7, 0}, {0.17, 0.8, 0.55}),
             viewOf("rooftop", {-6, 48, 122}, {40, 24, 30}, {-0.7, 0.42, 0.12}),
             viewOf("air", {150, 170, 230}, {35, 0, 85}, {-0.6, 0.55, 0.45})}};
}

}  // namespace sunfit::scene

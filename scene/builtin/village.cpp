#include "scene/builtin/village.h"

#include <glm/ext/matrix_transform.hpp>

#include "scene/builtin/plants.h"

namespace sunfit::scene {
namespace {

using glm::vec2;
using glm::vec3;

Paint stone() { return {Surface::Stone, rgb(0xdcc9a8)}; }
Paint timber() { return {Surface::Wood, rgb(0x80573a)}; }
Paint roofTiles() { return {Surface::Tiles, rgb(0xcf6f42)}; }
Paint whitewash() { return {Surface::Plaster, rgb(0xf3ecdd)}; }
Paint glass() { return {Surface::Gloss, rgb(0x2b3a48)}; }
Paint iron() { return {Surface::Plain, rgb(0x35353a)}; }

void addShutters(Model& wall, const Rectangle& opening, const Paint& paint, Random& random) {
    const vec2 size = (opening.max - opening.min) * vec2(0.5F, 1);
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 hinge(side < 0 ? opening.min.x : opening.max.x, opening.min.y + 0.02F, 0.01F);
        wall.addFlat(paint, boxMesh({0, 0, 0}, {size.x, size.y - 0.04F, 0.05F}),
                     placedAt(hinge, -side * random.between(4, 24), {side, 1, 1}));
    }
}

void addFlowerBox(Model& wall, const Rectangle& opening, Random& random) {
    const vec3 center((opening.min.x + opening.max.x) / 2, opening.min.y, 0.28F);
    wall.block(timber(), center - vec3(0, 0.22F, 0), {0.95F, 0.2F, 0.24F});
    addFoliage(wall, random, {center, {0.48F, 0.14F, 0.14F}, rgb(0x5f8f3a), 9, 0.4F});
    const vec3 color = rgb(random.pick(std::array<uint32_t, 3>{0xe8343c, 0xf06aa0, 0xf7b531}));
    addFoliage(wall, random, {center + vec3(0, 0.1F, 0.06F), {0.5F, 0.15F, 0.18F}, color, 12, 0.24F});
}

void addHouseBay(Model& wall, const Bay& bay, const HouseStyle& style, Random& random) {
    const Paint plaster{Surface::Plaster, rgb(style.wallRgb)};
    const Paint painted{Surface::Wood, rgb(style.shutterRgb)};
    const bool front = bay.side == 0;
    const bool middle = front && bay.column == bay.columns / 2;
    if (middle && bay.floor == 0) {
        const Rectangle door = bay.opening(0.42F, {1.15F, 2.05F});
        addRecess(wall, bay, door, plaster, painted);
        addLedge(wall, door, stone(), 0.2F);
        wall.block(stone(), {door.min.x + 0.575F, -1, 0.3F}, {1.6F, 1.22F, 0.6F});
        return;
    }
    const bool shop = front && bay.floor == 0 && style.awningRgb;
    const Rectangle opening = middle ? bay.opening(0.2F, {1.05F, 2.1F}) : bay.opening(1, {shop ? 1.6F : 0.9F, 1.3F});
    addRecess(wall, bay, opening, plaster, glass());
    if (bay.side == 2) return;
    addWindowFrame(wall, opening, whitewash());
    if (shop) addAwning(wall, opening, rgb(*style.awningRgb), 1.5F);
    if (!shop) addShutters(wall, opening, painted, random);
    if (middle) addBalcony(wall, opening, stone(), iron(), 0.14F);
    if (!middle) addLedge(wall, opening, whitewash(), -0.09F);
    if (!middle && front && random.chance(0.65F)) addFlowerBox(wall, opening, random);
}

/// A gabled roof with its ridge along X, over walls whose top is at zero.
Model roof(const vec2& footprintMeters, const Paint& gable) {
    constexpr float kPitch = 0.58F;
    const vec2 half = footprintMeters / 2.0F;
    const vec2 eaves = half + vec2(0.45F, 0.65F);
    const float ridge = half.y * kPitch;
    const auto onSlope = [&](float x, float lift, float z) { return vec3(x, ridge - z * kPitch + lift, z); };

    Model slope;
    glm::mat4 sheared = placedAt({0, ridge, 0});
    sheared[2].y = -kPitch;
    slope.addFlat(roofTiles(), boxMesh({-eaves.x, 0, 0}, {eaves.x, 0.12F, eaves.y}), sheared);
    Random random(3);
    for (const float x : spread(-eaves.x, eaves.x, 0.36F)) {
        Mesh row = tubeMesh(onSlope(x, 0.12F, 0), onSlope(x, 0.12F, eaves.y + 0.12F), 0.1F, 0.1F, 4);
        for (vec2& uv : row.uvs[0]) uv = {x, uv.y * eaves.y};
        slope.add({Surface::Tiles, roofTiles().color * random.between(0.8F, 1.2F)}, row);
    }
    for (const float x : spread(0.2F - half.x, half.x - 0.2F, 0.9F)) {
        slope.beam(timber(), onSlope(x, -0.07F, half.y - 0.1F), onSlope(x, -0.07F, eaves.y - 0.06F), {0.1F, 0.14F});
    }
    slope.addFlat(gable, triangleMesh({half.x, 0, half.y}, {half.x, 0, -half.y}, {half.x, ridge, 0}));
    slope.add(timber(), cylinderMesh({half.x, ridge * 0.4F, 0}, {half.x + 0.06F, ridge * 0.4F, 0}, 0.3F, 0.26F, 8));

    Model whole = slope;
    whole.add(slope, placedAt({0, 0, 0}, 180));
    whole.add(roofTiles(),
              cylinderMesh(onSlope(-eaves.x - 0.12F, 0.16F, 0), onSlope(eaves.x + 0.12F, 0.16F, 0), 0.15F, 0.15F, 6));
    const vec3 chimney = onSlope(half.x * 0.55F, -0.3F, half.y * 0.4F);
    whole.block(gable, chimney, {0.7F, 1.9F, 0.6F});
    whole.block(stone(), chimney + vec3(0, 1.9F, 0), {0.9F, 0.1F, 0.8F});
    whole.lathe(roofTiles(), chimney, {{0.17F, 2}, {0.12F, 2.4F}, {0.25F, 2.42F}, {0, 2.6F}}, 6);
    return whole;
}

void addFooting(Model& building, const vec2& footprintMeters) {
    building.block(stone(), {0, -3, 0}, {footprintMeters.x + 0.14F, 3.4F, footprintMeters.y + 0.14F});
}

/// One side of the belfry: a round arch on a corner pier, above a clock.
Model belfrySide(float half, float floor) {
    constexpr int kArchSegments = 8;
    constexpr float kPier = 0.9F;
    const float radius = half - kPier;
    Model side;
    side.block(stone(), {half - kPier / 2, floor, half - kPier / 2}, {kPier, 4.2F, kPier});
    const auto onArch = [&](int segment, float z) {
        const float radians = glm::radians(180.0F) * fraction(segment, kArchSegments);
        return vec3(-radius * std::cos(radians), floor + 2.3F + radius * std::sin(radians), z);
    };
    for (int segment = 0; segment < kArchSegments; ++segment) {
        const vec3 left = onArch(segment, half);
        const vec3 right = onArch(segment + 1, half);
        side.quad(stone(), {left, right, {right.x, floor + 4.2F, half}, {left.x, floor + 4.2F, half}});
        side.quad(stone(), {onArch(segment, radius), onArch(segment + 1, radius), right, left});
    }
    const vec3 clock(0, floor - 1.8F, half);
    side.add(whitewash(), cylinderMesh(clock, clock + vec3(0, 0, 0.1F), 1.1F, 1.05F, 20));
    side.rod(iron(), clock + vec3(0, 0, 0.16F), clock + vec3(0, 0.9F, 0.16F), 0.06F);
    side.rod(iron(), clock + vec3(0, 0, 0.16F), clock + vec3(0.32F, -0.52F, 0.16F), 0.07F);
    return side;
}

}  // namespace

Model house(const HouseStyle& style, int seed) {
    Random random(seed);
    Model building = walls(style.storeys, [&](Model& wall, const Bay& bay) { addHouseBay(wall, bay, style, random); });
    const vec2 footprint = style.storeys.footprintMeters;
    addFooting(building, footprint);
    building.add(
        roof(style.gableInFront ? vec2(footprint.y, footprint.x) : footprint, {Surface::Plaster, rgb(style.wallRgb)}),
        placedAt({0, style.storeys.heightMeters(), 0}, style.gableInFront ? -90 : 0));
    return building;
}

Model bellTower() {
    constexpr float kSide = 4.6F;
    const Storeys storeys{vec2(kSide), 3, 5, kSide};
    Model tower = walls(storeys, [](Model& wall, const Bay& bay) {
        addRecess(wall, bay, bay.opening(bay.floor == 2 ? 0.5F : 2, {0.6F, 1.3F}), stone(), glass());
    });
    addFooting(tower, storeys.footprintMeters);
    const float belfry = storeys.heightMeters() + 0.25F;
    for (const float y : {4.9F, 9.9F, belfry - 0.25F, belfry + 4.2F}) {
        tower.block(whitewash(), {0, y, 0}, {kSide + 0.5F, 0.25F, kSide + 0.5F});
    }
    for (const double yawDegrees : {0, 90, 180, 270}) {
        Model side = belfrySide(kSide / 2, belfry);
        const vec3 eave(kSide / 2 + 0.5F, belfry + 4.45F, kSide / 2 + 0.5F);
        side.addFlat(roofTiles(), triangleMesh(eave * vec3(-1, 1, 1), eave, {0, eave.y + 4.6F, 0}));
        side.addFlat(timber(), triangleMesh(eave, eave * vec3(-1, 1, 1), {0, eave.y, 0}));
        tower.add(side, placedAt({0, 0, 0}, yawDegrees));
    }
    tower.lathe({Surface::Gloss, rgb(0x9a7434)}, {0, belfry + 1.3F, 0},
                {{0, 0}, {0.8F, 0.01F}, {0.55F, 0.4F}, {0.42F, 1.2F}, {0.08F, 1.45F}, {0.08F, 2.9F}}, 10);
    tower.rod(iron(), {0, belfry + 8.8F, 0}, {0, belfry + 10.6F, 0}, 0.06F);
    return tower;
}

Model windmill() {
    Model mill;
    mill.lathe(stone(), {0, 0, 0}, {{3.8F, -3}, {3.55F, 2.4F}, {3.3F, 2.5F}}, 16);
    mill.lathe(whitewash(), {0, 0, 0}, {{3.3F, 2.5F}, {2.3F, 11}}, 16);
    mill.lathe(roofTiles(), {0, 0, 0}, {{2.3F, 11}, {2.9F, 11.02F}, {2.2F, 12.6F}, {0, 14.6F}}, 16);
    mill.add(timber(), cylinderMesh(kWindmillHub - vec3(0, 0, 2), kWindmillHub + vec3(0, 0, 0.5F), 0.35F, 0.3F, 8));
    mill.block(timber(), {0, -1, 3.5F}, {1.3F, 3.2F, 0.6F});
    for (const double yawDegrees : {0, 100, 260}) {
        mill.addFlat(glass(), boxMesh({-0.35F, 5.5F, 2}, {0.35F, 6.6F, 2.97F}), placedAt({0, 0, 0}, yawDegrees));
    }
    return mill;
}

Model windmillSails() {
    const Paint lath{Surface::Wood, rgb(0xa07a52)};
    Model sail;
    sail.beam(timber(), {0, 0.15F, 0}, {0, 9, 0}, {0.26F, 0.26F});
    for (const float y : spread(1.8F, 8.8F, 0.7F)) sail.beam(lath, {-0.5F, y, 0.05F}, {2, y, 0.05F}, {0.1F, 0.12F});
    for (const float x : {0.7F, 1.3F, 1.9F}) sail.beam(lath, {x, 1.7F, 0.12F}, {x, 8.9F, 0.12F}, {0.11F, 0.08F});
    sail.add({Surface::Cloth, rgb(0xf2ead8)}, quadMesh({0.1F, 1.8F, -0.03F}, {0.6F, 0, 0}, {0, 7, 0}));
    Model sails;
    for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
        sails.add(sail, glm::rotate(glm::mat4(1), glm::radians(degrees), {0, 0, 1}));
    }
    return sails;
}

}  // namespace sunfit::scene

#include "scene/builtin/city_building.h"

#include "scene/builtin/facade.h"
#include "scene/builtin/random.h"

namespace sunfit::scene {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float kFloorMeters = 3.3F;

Paint steel() { return {Surface::Plain, rgb(0x3a3a3e)}; }
Paint trim() { return {Surface::Plaster, rgb(0xe2dccd)}; }

struct Style {
    Paint wall;
    vec3 awningColor;
    vec2 windowMeters;
    int balconyEvery;  ///< In columns.
};

/// A slatted landing under `opening`, with the stair down to the one below.
void addFireEscape(Model& wall, const Bay& bay, const Rectangle& opening) {
    const float left = opening.min.x - 1;
    const float right = opening.max.x + 1;
    const float y = bay.area.min.y + 0.3F;
    for (const float z : spread(0.1F, 1.1F, 0.25F))
        wall.box(steel(), {left, y, z - 0.07F}, {right, y + 0.04F, z + 0.07F});
    for (const float x : spread(left, right, 0.5F)) wall.rod(steel(), {x, y, 1.15F}, {x, y + 1, 1.15F}, 0.02F);
    wall.rod(steel(), {left, y + 1, 1.15F}, {right, y + 1, 1.15F}, 0.03F);
    if (bay.floor == 1) return;
    const vec3 top(left + 0.3F, y, 0.4F);
    const vec3 bottom(right - 0.3F, y - kFloorMeters, 0.4F);
    const vec3 width(0, 0, 0.55F);
    wall.rod(steel(), top, bottom, 0.04F);
    wall.rod(steel(), top + width, bottom + width, 0.04F);
    for (const float share : spread(0.1F, 0.9F, 0.1F)) {
        wall.rod(steel(), glm::mix(top, bottom, share), glm::mix(top, bottom, share) + width, 0.05F);
    }
}

void addBay(Model& wall, const Bay& bay, const Style& style, Random& random) {
    const bool shop = bay.floor == 0 && bay.side != 2;
    const bool balcony = bay.floor > 0 && bay.side == 0 && bay.column % style.balconyEvery == 1;
    Rectangle opening = bay.opening(0.9F, style.windowMeters);
    if (shop) opening = bay.opening(0.5F, {2, 2.2F});
    if (balcony) opening = bay.opening(0.2F, {1.2F, 2.4F});
    addRecess(wall, bay, opening, style.wall, {Surface::Gloss, rgb(0x3c5064) * random.between(0.4F, 1.6F)});
    if (shop) {
        if (bay.side == 0 && random.chance(0.6F)) addAwning(wall, opening, style.awningColor, 1.4F);
        return;
    }
    addWindowFrame(wall, opening, trim());
    if (balcony) {
        addBalcony(wall, opening, trim(), steel(), 0.22F);
        return;
    }
    addLedge(wall, opening, trim(), -0.12F);
    if (bay.side == 2 && bay.floor > 0 && bay.column == bay.columns / 2) addFireEscape(wall, bay, opening);
}

void addWaterTank(Model& building, const vec3& base) {
    for (const vec3& leg : {vec3(1, 0, 1), vec3(1, 0, -1), vec3(-1, 0, -1), vec3(-1, 0, 1)}) {
        building.rod(steel(), base + leg * 1.2F, base + leg + vec3(0, 2.5F, 0), 0.09F);
        building.rod(steel(), base + leg * 1.2F, base + vec3(leg.z, 2.5F, -leg.x), 0.04F);
    }
    building.lathe({Surface::Plaster, rgb(0x8a6848)}, base,
                   {{0, 2.45F}, {1.6F, 2.5F}, {1.5F, 5.3F}, {1.75F, 5.32F}, {0, 6.3F}}, 14);
}

void addRoof(Model& building, const Storeys& storeys, const Style& style, Random& random) {
    const vec2 half = storeys.footprintMeters / 2.0F;
    const float cornice = storeys.heightMeters();
    building.box(trim(), {-half.x - 0.5F, cornice, -half.y - 0.5F}, {half.x + 0.5F, cornice + 0.35F, half.y + 0.5F});
    const float deck = cornice + 0.45F;
    building.box({Surface::Plaster, rgb(0x9a9690)}, {-half.x + 0.3F, deck - 0.1F, -half.y + 0.3F},
                 {half.x - 0.3F, deck, half.y - 0.3F});
    for (const float side : {-1.0F, 1.0F}) {
        building.block(style.wall, {0, deck - 0.1F, side * (half.y - 0.15F)}, {2 * half.x, 0.9F, 0.3F});
        building.block(style.wall, {side * (half.x - 0.15F), deck - 0.1F, 0}, {0.3F, 0.9F, 2 * half.y - 0.6F});
        for (const float x : spread(0.3F - half.x, half.x - 0.3F, 1.1F)) {
            building.block(trim(), {x, cornice - 0.3F, side * (half.y + 0.18F)}, {0.25F, 0.3F, 0.36F});
        }
    }
    addWaterTank(building, {random.between(-6, -3), deck, random.between(-6, 5)});
    building.block(style.wall, {random.between(2, 5), deck, random.between(-6, -3)}, {3.4F, 2.7F, 3});
    for (const float x : {1.0F, 3.5F, 6.0F}) {
        building.block({Surface::Plain, rgb(0xb4b8bc)}, {x, deck, random.between(1, 6)},
                       {1.5F, random.between(0.7F, 1.4F), 1.2F});
    }
    const vec3 mast{0, deck + random.between(4, 8), random.between(-6, 0)};
    building.rod(steel(), {mast.x, deck, mast.z}, mast, 0.05F);
    for (const float drop : {0.3F, 0.7F, 1.1F}) {
        building.rod(steel(), mast - vec3(0.5F + drop / 2, drop, 0), mast + vec3(0.5F + drop / 2, -drop, 0), 0.025F);
    }
}

}  // namespace

Model cityBuilding(int seed, int floors) {
    constexpr std::array<uint32_t, 8> kWalls{0xb5674c, 0xd9c7a4, 0x9c5a48, 0xc9c4ba,
                                             0xd8a874, 0x8f9aa3, 0xe4d9c4, 0xa88468};
    constexpr std::array<uint32_t, 3> kAwnings{0xb83a32, 0x2f6f58, 0x2f5690};
    Random random(seed);
    const Style style{{random.chance(0.5F) ? Surface::Stone : Surface::Plaster, rgb(kWalls[seed % kWalls.size()])},
                      rgb(random.pick(kAwnings)),
                      {random.between(1.1F, 1.8F), random.between(1.5F, 1.9F)},
                      random.chance(0.5F) ? 2 : 3};
    const Storeys storeys{
        {random.between(17, kBuildingMeters), kBuildingMeters}, floors, kFloorMeters, random.between(2.8F, 3.4F)};
    Model building = walls(storeys, [&](Model& wall, const Bay& bay) { addBay(wall, bay, style, random); });
    const vec2 band = storeys.footprintMeters + 0.4F;
    for (int floor = 1; floor < floors; floor += 4) {
        building.block(trim(), {0, static_cast<float>(floor) * kFloorMeters - 0.1F, 0}, {band.x, 0.14F, band.y});
    }
    addRoof(building, storeys, style, random);
    return building;
}

}  // namespace sunfit::scene

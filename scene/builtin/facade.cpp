#include "scene/builtin/facade.h"

namespace sunfit::scene {
namespace {

using glm::vec3;

constexpr float kRecessMeters = 0.22F;

std::array<vec3, 4> cornersOf(const Rectangle& area, float z) {
    return {vec3(area.min, z), {area.max.x, area.min.y, z}, {area.max, z}, {area.min.x, area.max.y, z}};
}

/// Four mitred faces, which meet their neighbours corner to corner and so leave no cracks.
void bridge(Model& wall, const Paint& paint, const std::array<vec3, 4>& outer, const std::array<vec3, 4>& inner) {
    for (size_t corner = 0; corner < 4; ++corner) {
        const size_t next = (corner + 1) % 4;
        wall.quad(paint, {outer[corner], outer[next], inner[next], inner[corner]});
    }
}

}  // namespace

Rectangle Bay::opening(float sillMeters, const glm::vec2& size) const {
    const glm::vec2 min((area.min.x + area.max.x - size.x) / 2, area.min.y + sillMeters);
    return {min, min + size};
}

Model walls(const Storeys& storeys, const std::function<void(Model&, const Bay&)>& buildBay) {
    Model building;
    const std::vector<float> levels = spread(0, storeys.heightMeters(), storeys.floorMeters);
    for (int side = 0; side < 4; ++side) {
        const float halfWidth = storeys.footprintMeters[side % 2] / 2;
        const std::vector<float> edges = spread(-halfWidth, halfWidth, storeys.bayMeters);
        const int columns = static_cast<int>(edges.size()) - 1;
        Model wall;
        for (int floor = 0; floor < storeys.floors; ++floor) {
            for (int column = 0; column < columns; ++column) {
                const Rectangle area{{edges[column], levels[floor]}, {edges[column + 1], levels[floor + 1]}};
                buildBay(wall, {side, floor, column, columns, area});
            }
        }
        const glm::dvec3 outward(0, 0, storeys.footprintMeters[1 - side % 2] / 2);
        building.add(wall, placedAt({0, 0, 0}, 90.0 * side) * placedAt(outward));
    }
    return building;
}

void addRecess(Model& wall, const Bay& bay, const Rectangle& opening, const Paint& paint, const Paint& infill) {
    bridge(wall, paint, cornersOf(bay.area, 0), cornersOf(opening, 0));
    bridge(wall, paint, cornersOf(opening, 0), cornersOf(opening, -kRecessMeters));
    wall.quad(infill, cornersOf(opening, -kRecessMeters));
}

void addWindowFrame(Model& wall, const Rectangle& opening, const Paint& paint) {
    constexpr float kFrameZ = 0.04F - kRecessMeters;
    bridge(wall, paint, cornersOf(opening, kFrameZ), cornersOf({opening.min + 0.08F, opening.max - 0.08F}, kFrameZ));
    const glm::vec2 cross = glm::mix(opening.min, opening.max, glm::vec2(0.5F, 0.64F));
    wall.quad(paint, cornersOf({{cross.x - 0.03F, opening.min.y}, {cross.x + 0.03F, opening.max.y}}, kFrameZ - 0.01F));
    wall.quad(paint, cornersOf({{opening.min.x, cross.y - 0.02F}, {opening.max.x, cross.y + 0.02F}}, kFrameZ - 0.02F));
}

void addLedge(Model& wall, const Rectangle& opening, const Paint& paint, float thickness) {
    const float edge = thickness < 0 ? opening.min.y : opening.max.y;
    wall.box(paint, {opening.min.x - 0.12F, edge + std::min(thickness, 0.0F), 0},
             {opening.max.x + 0.12F, edge + std::max(thickness, 0.0F), 0.14F});
}

void addBalcony(Model& wall, const Rectangle& opening, const Paint& slab, const Paint& railing,
                float barSpacingMeters) {
    const float left = opening.min.x - 0.55F;
    const float right = opening.max.x + 0.55F;
    const float y = opening.min.y;
    wall.box(slab, {left - 0.07F, y - 0.14F, 0}, {right + 0.07F, y, 1});
    const std::array<vec3, 4> path{vec3(left, y, 0), {left, y, 0.93F}, {right, y, 0.93F}, {right, y, 0}};
    const vec3 rise(0, 0.95F, 0);
    for (size_t leg = 0; leg < 3; ++leg) {
        wall.rod(railing, path[leg] + rise, path[leg + 1] + rise, 0.035F);
        for (const float share : spread(0, 1, barSpacingMeters / glm::distance(path[leg], path[leg + 1]))) {
            const vec3 foot = glm::mix(path[leg], path[leg + 1], share);
            if (share > 0) wall.rod(railing, foot, foot + rise, 0.018F);
        }
    }
}

void addAwning(Model& wall, const Rectangle& opening, const vec3& color, float reachMeters) {
    const std::vector<float> edges = spread(opening.min.x - 0.3F, opening.max.x + 0.3F, 0.26F);
    const vec3 slope(0, -0.36F * reachMeters, reachMeters);
    for (size_t stripe = 1; stripe < edges.size(); ++stripe) {
        const Paint cloth{Surface::Cloth, stripe % 2 == 0 ? rgb(0xf2ead8) : color};
        const vec3 left(edges[stripe - 1], opening.max.y + 0.5F, 0);
        const vec3 right(edges[stripe], left.y, 0);
        wall.quad(cloth, {left + slope, right + slope, right, left});
        wall.quad(cloth, {left + slope + vec3(0.07F, -0.17F, 0), right + slope + vec3(-0.07F, -0.17F, 0), right + slope,
                          left + slope});
    }
}

}  // namespace sunfit::scene

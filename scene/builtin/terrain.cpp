#include "scene/builtin/terrain.h"

#include "scene/builtin/random.h"

namespace sunfit::scene {
namespace {

using glm::smoothstep;
using glm::vec2;
using glm::vec3;

// Cells widen with distance from the village, so that all are about the same size in a picture.
constexpr uint32_t kCells = 156;
constexpr float kWarp = 8.4F;
constexpr float kWarpMeters = 45;
constexpr vec2 kCenter(0, -40);

vec2 placeOf(vec2 uv) { return kCenter + glm::sinh((uv - 0.5F) * kWarp) * vec2(kWarpMeters, -kWarpMeters); }

vec2 uvOf(vec2 place) { return glm::asinh((place - kCenter) / vec2(kWarpMeters, -kWarpMeters)) / kWarp + 0.5F; }

float heightAt(vec2 place) {
    const auto hill = [&](vec2 top, float radius) {
        return std::exp(-glm::dot(place - top, place - top) / (radius * radius));
    };
    const float distance = glm::distance(place, kCenter);
    const float rolling = (noise(place / 110.0F + 7.0F, 2) - 0.35F) * (8 + 40 * smoothstep(90.0F, 400.0F, distance));
    const float ridges = 1.08F - std::hypot(2 * noise(place / 520.0F + 3.0F, 3) - 1, 0.1F);
    // The mountains sink toward -X, or they would hide the low sun.
    const float mountains = smoothstep(450.0F, 1300.0F, distance) * (30 + 215 * ridges * ridges) *
                            glm::mix(0.5F, 1.0F, smoothstep(-1200.0F, -300.0F, place.x));
    const float wild = rolling + mountains + 11 * hill({-20, -120}, 42) + 16 * hill({70, -110}, 55);
    const float outsideVillage = glm::length(glm::max(glm::abs(place - vec2(4, -10)) - vec2(24, 46), 0.0F));
    return wild * smoothstep(0.0F, 50.0F, outsideVillage);
}

vec3 vertexAt(vec2 uv) {
    const vec2 place = placeOf(uv);
    return {place.x, heightAt(place), place.y};
}

vec3 colorAt(const vec3& position, const vec3& normal) {
    const vec2 place(position.x, position.z);
    const float distance = glm::distance(place, kCenter);
    vec3 color = glm::mix(rgb(0x6f9a48), rgb(0xa3ae58), noise(place / 14.0F, 2));
    const float wheat = smoothstep(0.56F, 0.62F, noise(place / 60.0F + 11.0F)) * smoothstep(45.0F, 70.0F, distance);
    color = glm::mix(color, rgb(0xd9b968), wheat);
    const float forest = smoothstep(250.0F, 650.0F, distance) * smoothstep(0.2F, 0.5F, noise(place / 130.0F, 2));
    color = glm::mix(color, rgb(0x4a6f4c), forest);
    const float rock = smoothstep(200.0F, 300.0F, position.y + 300 * (1 - normal.y));
    return glm::mix(color, rgb(0x8f9290), rock);
}

/// A strip between two offsets from the road's middle, `liftMeters` above the ground.
Mesh strip(vec2 rangeZ, vec2 offsets, float liftMeters) {
    const auto cells = static_cast<uint32_t>((rangeZ.x - rangeZ.y) / 1.5F);
    return gridMesh(4, cells, [&](vec2 uv) {
        const float z = glm::mix(rangeZ.x, rangeZ.y, uv.y);
        return groundAt(roadX(z) + glm::mix(offsets.x, offsets.y, uv.x), z) + vec3(0, liftMeters, 0);
    });
}

}  // namespace

float roadX(float z) {
    const float beyond = std::max(-30 - z, 0.0F);
    return -17 * smoothstep(0.0F, 85.0F, beyond) - 5 * std::sin(beyond / 11) * smoothstep(0.0F, 30.0F, beyond);
}

vec3 groundAt(float x, float z) {
    const vec2 cell = glm::floor(uvOf({x, z}) * float{kCells});
    const vec3 low = vertexAt(cell / float{kCells});
    const vec3 high = vertexAt((cell + 1.0F) / float{kCells});
    const vec2 share((x - low.x) / (high.x - low.x), (z - low.z) / (high.z - low.z));
    const float middle = vertexAt((cell + (share.x > share.y ? vec2(1, 0) : vec2(0, 1))) / float{kCells}).y;
    return {x, low.y + (middle - low.y) * std::max(share.x, share.y) + (high.y - middle) * std::min(share.x, share.y),
            z};
}

Model terrain() {
    Model land;
    land.add({Surface::Ground}, gridMesh(kCells, kCells, vertexAt));
    Mesh& ground = land.mesh(Surface::Ground);
    for (size_t vertex = 0; vertex < ground.positions.size(); ++vertex) {
        ground.colors[vertex] = {colorAt(ground.positions[vertex], ground.normals[vertex]), 1};
    }
    land.add({Surface::Ground, rgb(0xe0c294)}, strip({kPavingEndZ, kRoadEndZ}, {-2.2F, 2.2F}, 0.06F));
    for (size_t vertex = 0; vertex < ground.positions.size(); ++vertex) {
        ground.uvs[0][vertex] = {ground.positions[vertex].x, ground.positions[vertex].z};
    }
    land.addFlat({Surface::Paving, rgb(0xd6c2a2)}, strip({kRoadStartZ, kPavingEndZ}, {-3, 14}, kPavingY));
    // The paving can be baked: its lightmap is a plan of it.
    Mesh& paving = land.mesh(Surface::Paving);
    paving.name = "paving";
    Box plan;
    for (const vec3& position : paving.positions) plan.grow(position);
    for (const vec3& position : paving.positions) {
        paving.uvs[1].emplace_back((position.z - plan.max.z) / (plan.min.z - plan.max.z),
                                   (position.x - plan.min.x) / (plan.max.x - plan.min.x));
    }
    return land;
}

}  // namespace sunfit::scene

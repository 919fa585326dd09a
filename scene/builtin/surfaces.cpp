#include "scene/builtin/surfaces.h"

#include "scene/builtin/random.h"
#include "scene/builtin/shapes.h"

namespace sunfit::scene {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

Image paintImage(uint32_t side, const std::function<vec4(vec2 uv)>& colorAt) {
    Image image{side, side};
    image.rgba.reserve(size_t{side} * side * 4);
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const vec4 color = glm::clamp(colorAt((vec2(x, y) + 0.5F) / static_cast<float>(side)), 0.0F, 1.0F);
            const glm::u8vec4 bytes(color * 255.0F + 0.5F);
            image.rgba.insert(image.rgba.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return image;
}

vec4 grey(float value) { return {value, value, value, 1}; }

vec4 plaster(vec2 uv) { return grey(0.86F + 0.14F * noise(uv * 4.0F, 5, 4)); }

vec4 wood(vec2 uv) { return grey(0.76F + 0.24F * noise(uv * vec2(16, 2), 3, 2)); }

vec4 ground(vec2 uv) {
    const float patches = noise(uv * 8.0F, 2, 8);
    return {vec3(0.72F + 0.1F * patches, 0.77F, 0.7F) + 0.22F * noise(uv * 64.0F, 2, 64), 1};
}

/// A block's own shade, which fades into the joint as `inset` falls from one to zero.
vec4 block(Random random, vec2 uv, float inset, float jointShade) {
    const float shade = random.between(0.8F, 0.95F) + 0.12F * (noise(uv * 32.0F, 2, 32) - 0.5F);
    const float warmth = random.between(-0.015F, 0.035F);
    return {glm::mix(vec3(jointShade), shade + vec3(warmth, 0, -warmth), glm::smoothstep(0.0F, 1.0F, inset)), 1};
}

/// Eight courses of four blocks, each course shifted by half a block.
vec4 masonry(vec2 uv) {
    vec2 point = uv * vec2(4, 8);
    point.x += std::floor(point.y) / 2;
    const vec2 cell = glm::floor(point);
    const vec2 inset = (0.5F - glm::abs(point - cell - 0.5F)) * vec2(24, 12);
    return block(randomAt({glm::mod(cell.x, 4.0F), cell.y}, 8), uv, std::min(inset.x, inset.y), 0.62F);
}

vec4 tiles(vec2 uv) {
    const vec2 point = uv * vec2(8, 6);
    return block(randomAt(glm::floor(point), 8), uv, (1 - glm::fract(point.y)) * 5, 0.55F);
}

/// Flagstones: the cells of a jittered lattice's Voronoi diagram.
vec4 paving(vec2 uv) {
    constexpr float kStones = 9;
    const vec2 point = uv * kStones;
    vec2 nearestCell(0);
    float nearest = kStones;
    float second = kStones;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const vec2 cell = glm::floor(point) + vec2(glm::ivec2(neighbour % 3, neighbour / 3) - 1);
        Random random = randomAt(cell, kStones);
        const float distance =
            glm::distance(point, cell + vec2{random.between(0.2F, 0.8F), random.between(0.2F, 0.8F)});
        second = std::min(second, std::max(distance, nearest));
        if (distance < nearest) nearestCell = cell;
        nearest = std::min(nearest, distance);
    }
    return block(randomAt(nearestCell, kStones), uv, (second - nearest) * 11, 0.66F);
}

/// A lens from `root` to `tip`: a leaf or a blade of grass.
struct Leaf {
    vec2 root;
    vec2 tip;
    float halfWidth;
    float shade;
};

Image paintLeaves(const std::vector<Leaf>& leaves) {
    constexpr uint32_t kSide = 128;
    return paintImage(kSide, [&](vec2 uv) {
        vec4 color(0.85F, 0.85F, 0.85F, 0);
        for (const Leaf& leaf : leaves) {
            const vec2 axis = leaf.tip - leaf.root;
            const float along = glm::dot(uv - leaf.root, axis) / glm::dot(axis, axis);
            if (along < 0 || along > 1) continue;
            const float across = glm::distance(uv, leaf.root + axis * along);
            const float alpha = (4 * along * (1 - along) * leaf.halfWidth - across) * kSide + 0.5F;
            if (alpha > 0) color = {vec3(leaf.shade * (0.8F + 0.2F * along)), std::max(color.a, alpha)};
        }
        return color;
    });
}

Image spray() {
    Random random(1);
    std::vector<Leaf> leaves;
    for (int index = 0; index < 30; ++index) {
        // The golden angle spreads leaves evenly over a disc.
        const float radians = 2.4F * static_cast<float>(index);
        const float lean = radians + random.between(-0.7F, 0.7F);
        const vec2 root =
            0.5F + vec2(std::cos(radians), std::sin(radians)) * std::sqrt(static_cast<float>(index)) * 0.055F;
        leaves.push_back({root, root + vec2(std::cos(lean), std::sin(lean)) * 0.19F, 0.046F, random.between(0.82F, 1)});
    }
    return paintLeaves(leaves);
}

Image tuft() {
    Random random(2);
    std::vector<Leaf> blades;
    for (int index = 0; index < 22; ++index) {
        const float side = random.between(-1, 1);
        const vec2 tip{0.5F + side * 0.35F + random.between(-0.12F, 0.12F), random.between(0.03F, 0.55F)};
        blades.push_back({{0.5F + side * 0.15F, 1.4F}, tip, 0.014F, random.between(0.85F, 1)});
    }
    return paintLeaves(blades);
}

}  // namespace

vec3 rgb(uint32_t hex) {
    const vec3 encoded = vec3(glm::uvec3(hex >> 16U, hex >> 8U, hex) & 255U) / 255.0F;
    return glm::pow(encoded, vec3(2.2F));
}

Scene sceneWithSurfaces() {
    Scene scene;
    const auto add = [&](const char* name) -> Material& {
        Material& material = scene.materials[addMaterial(scene, matte(vec3(1)))];
        material.name = name;
        return material;
    };
    const auto addTiled = [&](const char* name, Image image, float repeatMeters) {
        add(name).baseColorTexture = {.image = addImage(scene, std::move(image)),
                                      .imageFromUv = glm::mat3(glm::mat2(1 / repeatMeters))};
    };
    const auto addCutOut = [&](const char* name, Image image) {
        Material& material = add(name);
        material.baseColorTexture = {
            .image = addImage(scene, std::move(image)), .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp};
        material.alphaMode = AlphaMode::Mask;
        material.doubleSided = true;
    };
    add("plain");
    add("cloth").doubleSided = true;
    add("gloss").roughness = 0.25F;
    addTiled("plaster", paintImage(128, plaster), 4);
    addTiled("stone", paintImage(256, masonry), 2.4F);
    addTiled("paving", paintImage(384, paving), 3.2F);
    addTiled("tiles", paintImage(128, tiles), 2.4F);
    addTiled("wood", paintImage(128, wood), 1);
    addTiled("ground", paintImage(256, ground), 5);
    addCutOut("leaves", spray());
    addCutOut("blades", tuft());
    return scene;
}

}  // namespace sunfit::scene

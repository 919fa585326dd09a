#include "scene/builtin/plants.h"

namespace sunfit::scene {
namespace {

using glm::vec3;

Paint bark() { return {Surface::Wood, rgb(0x7a624c)}; }

}  // namespace

void addFoliage(Model& model, Random& random, const Foliage& foliage) {
    for (int index = 0; index < foliage.cards; ++index) {
        const vec3 outward = random.direction();
        const vec3 center = foliage.center + outward * foliage.radii * random.between(0.6F, 1);
        const vec3 facing = glm::normalize(outward + vec3(0, 0.3F, 0) + random.direction() * 0.6F);
        const vec3 edgeU = glm::normalize(glm::cross(facing, random.direction())) * foliage.cardMeters;
        const vec3 edgeV = glm::cross(facing, edgeU);
        Mesh card = quadMesh(center - (edgeU + edgeV) / 2.0F, edgeU, edgeV);
        // Normals that lean outward shade the cards as one round mass.
        card.normals.assign(4, glm::normalize(facing + outward + vec3(0, 0.4F, 0)));
        const float shade = random.between(0.8F, 1.1F) + 0.2F * outward.y;
        model.add({Surface::Leaves, glm::min(foliage.color * shade, 1.0F)}, card);
    }
}

Model broadleafTree(int seed, const vec3& leafColor, int cardsPerBough) {
    constexpr int kBoughs = 9;
    Random random(seed);
    Model tree;
    const bool detailed = cardsPerBough > 15;
    const vec3 fork{random.between(-0.2F, 0.2F), 2.4F, random.between(-0.2F, 0.2F)};
    tree.add(bark(), tubeMesh({0, -0.5F, 0}, fork + vec3(0, 0.2F, 0), 0.26F, 0.15F, detailed ? 8 : 3));
    for (int bough = 0; bough < kBoughs; ++bough) {
        const float rise = fraction(bough, kBoughs - 1);
        const float radians = 2.4F * static_cast<float>(bough);
        const float reach = random.between(1.7F, 2.3F) * std::sqrt(1 - rise * rise);
        const vec3 tip(reach * std::cos(radians), 3.7F + 2.5F * rise, reach * std::sin(radians));
        if (detailed) tree.add(bark(), tubeMesh(fork, tip, 0.11F, 0.03F, 4));
        addFoliage(tree, random,
                   {tip,
                    {1.25F, 0.9F, 1.25F},
                    leafColor * random.between(0.85F, 1.15F),
                    cardsPerBough,
                    6.5F / std::sqrt(static_cast<float>(cardsPerBough))});
    }
    return tree;
}

Model cypressTree(int seed, int cards) {
    constexpr int kTiers = 10;
    Random random(seed);
    Model tree;
    const vec3 green = rgb(0x4f7238);
    tree.lathe({Surface::Plain, green * 0.6F}, {0, 0, 0}, {{0.15F, -0.5F}, {0.6F, 2}, {0, 8.6F}}, 5);
    for (int tier = 0; tier < kTiers; ++tier) {
        const float rise = fraction(tier, kTiers - 1);
        const float radius = 0.8F * std::sin(2.3F * rise + 0.7F);
        const float cardMeters = (radius + 0.7F) * 9 / std::sqrt(static_cast<float>(cards));
        addFoliage(tree, random,
                   {{0, 1.1F + 7.3F * rise, 0}, {radius, 0.7F, radius}, green, cards / kTiers, cardMeters});
    }
    return tree;
}

Model bush(int seed, const vec3& flowerColor) {
    Random random(seed);
    Model plant;
    addFoliage(plant, random, {{0, 0.4F, 0}, {0.5F, 0.42F, 0.5F}, rgb(0x679140), 34, 0.6F});
    addFoliage(plant, random, {{0, 0.55F, 0}, {0.62F, 0.5F, 0.62F}, flowerColor, 36, 0.26F});
    return plant;
}

Model grassTuft(const vec3& color) {
    Model tuft;
    Mesh card = quadMesh({-0.3F, 0.42F, 0.16F}, {0.6F, 0, 0}, {0, -0.45F, -0.2F});
    for (const double yawDegrees : {0, 120, 240})
        tuft.add({Surface::Blades, color}, card, placedAt({0, 0, 0}, yawDegrees));
    return tuft;
}

}  // namespace sunfit::scene

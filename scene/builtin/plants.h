// Plants of alpha-cut cards. Each stands on its origin, and reaches below it so that it can stand on a slope.
#pragma once

#include "scene/builtin/model.h"
#include "scene/builtin/random.h"

namespace sunfit::scene {

/// Leaf cards over an ellipsoid.
struct Foliage {
    glm::vec3 center{0};
    glm::vec3 radii{1};
    glm::vec3 color{1};
    int cards = 30;
    float cardMeters = 1;
};

void addFoliage(Model& model, Random& random, const Foliage& foliage);

/// About 7 m tall. The fewer the cards, the larger each is.
Model broadleafTree(int seed, const glm::vec3& leafColor, int cardsPerBough);

/// About 9 m tall.
Model cypressTree(int seed, int cards);

/// About 1 m tall, with flowers.
Model bush(int seed, const glm::vec3& flowerColor);

Model grassTuft(const glm::vec3& color);

}  // namespace sunfit::scene

#include "scene/view.h"

namespace sunfit::scene {

glm::dmat3 worldFromCameraAxes(const View& view) {
    const glm::dvec3 back = glm::normalize(view.eye - view.target);
    glm::dvec3 right = glm::cross(glm::normalize(view.up), back);
    if (glm::length(right) < 1e-9) {
        const glm::dvec3 sideways = std::abs(back.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
        right = sideways - back * glm::dot(sideways, back);
    }
    right = glm::normalize(right);
    return {right, glm::cross(back, right), back};
}

}  // namespace sunfit::scene

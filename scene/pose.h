// A scene at one moment.
#pragma once

#include "scene/scene.h"

namespace sunfit::scene {

/// How one skinned or morphed instance bends: morph first, then skin, then the instance's `worldFromMesh`.
struct Deformation {
    uint32_t instance = 0;
    /// One a joint, or empty. Results stay near zero, so single precision holds far from the origin.
    std::vector<glm::mat4> posedFromRest;
    /// One for each of the mesh's morph targets.
    std::vector<float> morphWeights;
};

struct Pose {
    std::vector<glm::dmat4> worldFromNode;
    std::vector<glm::dmat4> worldFromMesh;  ///< One an instance. May be singular or mirrored; always finite.
    std::vector<Deformation> deformations;  ///< The same instances, in ascending order, at every time.
};

/// A unit quaternion from glTF's order of components; zero becomes the identity.
glm::dquat rotationFromXyzw(const glm::dvec4& xyzw);

/// Scales, then rotates, then translates.
glm::dmat4 matrixFromTrs(const glm::dvec3& translation, const glm::dquat& rotation, const glm::dvec3& scale);

/// The first animation at `seconds`, held at its ends; with no time, the nodes as the file leaves them.
/// This and the functions below throw std::runtime_error where a result overflows single precision.
Pose poseAt(const Scene& scene, std::optional<double> seconds);

/// The length of the first animation; zero without one.
double animationSeconds(const Scene& scene);

/// The deformed positions on the CPU, before `worldFromMesh`.
std::vector<glm::vec3> deformedPositions(const Mesh& mesh, const Deformation& deformation);

/// The world-space box around each posed instance.
std::vector<Box> instanceBounds(const Scene& scene, const Pose& pose);

/// The box around them all; empty for an empty scene.
Box sceneBounds(const Scene& scene, const Pose& pose);

}  // namespace sunfit::scene

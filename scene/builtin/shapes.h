// Simple meshes, and the calls that assemble a scene from them. Every shape faces outward and has normals and UVs.
#pragma once

#include <functional>

#include "scene/scene.h"

namespace sunfit::scene {

/// Faces along `cross(edgeU, edgeV)`. UVs run from (0, 0) at `corner` to (1, 1).
Mesh quadMesh(const glm::vec3& corner, const glm::vec3& edgeU, const glm::vec3& edgeV);

/// A level square centred on the Y axis, facing up. U grows with X and V with -Z, from 0 to 1.
Mesh planeMesh(float sideMeters, float heightMeters = 0);

/// One triangle, counter-clockwise from the front.
Mesh triangleMesh(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c);

/// Twelve triangles.
Mesh boxMesh(const glm::vec3& min, const glm::vec3& max);

/// A smooth sheet over UVs from 0 to 1, facing along the cross product of its U and V directions.
Mesh gridMesh(uint32_t cellsU, uint32_t cellsV, const std::function<glm::vec3(glm::vec2 uv)>& positionAt);

/// A square of terrain centred on the Y axis, with `cells` along each side.
Mesh heightFieldMesh(float sideMeters, uint32_t cells, const std::function<float(float x, float z)>& heightAt);

/// The open side of a cylinder or cone: two triangles a side.
Mesh tubeMesh(const glm::vec3& from, const glm::vec3& to, float fromRadius, float toRadius, uint32_t sides);

/// A tube with its ends closed; a cone when one radius is zero.
Mesh cylinderMesh(const glm::vec3& from, const glm::vec3& to, float fromRadius, float toRadius, uint32_t sides = 16);

Mesh sphereMesh(const glm::vec3& center, float radius, uint32_t sides = 16);

/// Adds the positions, normals, first UVs, colours and joints of `part`, which keeps facing outward when mirrored.
/// Vertices without a colour become white where others have one; the other attributes must be in both or in neither.
void append(Mesh& mesh, const Mesh& part, const glm::mat4& meshFromPart = glm::mat4(1));

/// A rough material that is not a metal; `color` is linear.
Material matte(const glm::vec3& color = glm::vec3(0.8F));

/// Scales, then turns about +Y, then moves to `position`.
glm::dmat4 placedAt(const glm::dvec3& position, double yawDegrees = 0, const glm::dvec3& scale = glm::dvec3(1));

// Each of these returns the new item's index.
uint32_t addImage(Scene& scene, Image image);
uint32_t addMaterial(Scene& scene, Material material = matte());
uint32_t addNode(Scene& scene, Node node);
/// With no `material`, the mesh gets a new matte one.
uint32_t addMesh(Scene& scene, Mesh mesh, uint32_t material = kNone);
uint32_t addInstance(Scene& scene, uint32_t mesh, const glm::dmat4& worldFromMesh = glm::dmat4(1));
/// Adds a mesh and one instance of it; returns the instance's index.
uint32_t addObject(Scene& scene, Mesh mesh, const glm::dmat4& worldFromMesh = glm::dmat4(1), uint32_t material = kNone);

}  // namespace sunfit::scene

#include "reference/geometry.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

namespace sunfit::reference {
namespace {

/// Times kGreatestMeters, this stays inside the range that Embree accepts for a ray in an instance's space.
constexpr double kGreatestScale = 1e5;
constexpr double kGreatestCondition = 1e3;

double norm(const glm::dmat3& matrix) {
    return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

/// Embree carries rays through an instance's inverse in single precision, which a flattened instance does not survive.
bool wellConditioned(const glm::dmat3& linear) {
    const double scale = norm(linear);
    if (glm::determinant(linear) == 0 || scale > kGreatestScale || scale < 1 / kGreatestScale) return false;
    return scale * norm(glm::inverse(linear)) < kGreatestCondition;
}

bool keepsAnyArea(const glm::dmat3& linear) {
    const glm::dmat3 areas(glm::cross(linear[0], linear[1]), glm::cross(linear[1], linear[2]),
                           glm::cross(linear[2], linear[0]));
    return norm(areas) > 0;
}

/// The point of the positions' box that is nearest to zero. Taking it off rounds nothing when the box is far away.
glm::dvec3 nearestToZero(const std::vector<glm::vec3>& positions) {
    scene::Box box;
    for (const glm::vec3& position : positions) box.grow(position);
    const glm::dvec3 nearest = glm::clamp(glm::dvec3(0), box.min, box.max);
    return glm::mix(glm::dvec3(0), nearest, glm::greaterThan(glm::abs(nearest), box.max - box.min));
}

}  // namespace

Geometry::Geometry(const scene::Scene& scene, const scene::Pose& pose) : scene_(scene), device_(rtcNewDevice(nullptr)) {
    throwOnError();
    std::vector<const scene::Deformation*> deformationOf(scene.instances.size());
    for (const scene::Deformation& deformation : pose.deformations) deformationOf[deformation.instance] = &deformation;

    std::vector<uint32_t> sharedShapeOf(scene.meshes.size(), scene::kNone);
    for (size_t instance = 0; instance < scene.instances.size(); ++instance) {
        const scene::Mesh& mesh = scene.meshes[scene.instances[instance].mesh];
        const glm::dmat4& worldFromMesh = pose.worldFromMesh[instance];
        const glm::dmat3 linear(worldFromMesh);
        if (!scene.materials[mesh.material].solid() || !keepsAnyArea(linear)) continue;

        const scene::Deformation* deformation = deformationOf[instance];
        if (deformation == nullptr && wellConditioned(linear)) {
            uint32_t& shape = sharedShapeOf[scene.instances[instance].mesh];
            if (shape == scene::kNone) shape = addShape(mesh, mesh.positions, glm::dmat3(1));
            place(shape, worldFromMesh);
        } else {
            const auto positions = deformation != nullptr ? deformedPositions(mesh, *deformation) : mesh.positions;
            place(addShape(mesh, positions, linear), glm::translate(glm::dmat4(1), glm::dvec3(worldFromMesh[3])));
        }
    }
}

uint32_t Geometry::addShape(const scene::Mesh& mesh, const std::vector<glm::vec3>& positions, const glm::dmat3& baked) {
    const glm::dvec3 offset = nearestToZero(positions);
    Shape shape{.mesh = &mesh, .meshOffset = baked * offset, .insideOut = glm::determinant(baked) < 0};
    shape.positions.reserve(positions.size() + 1);
    for (const glm::vec3& position : positions) shape.positions.emplace_back(baked * (glm::dvec3(position) - offset));
    shape.positions.emplace_back(0);

    const EmbreeGeometry triangles(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE));
    rtcSetSharedGeometryBuffer(triangles.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, shape.positions.data(), 0,
                               sizeof(glm::vec3), positions.size());
    rtcSetSharedGeometryBuffer(triangles.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(), 0,
                               3 * sizeof(uint32_t), mesh.indices.size() / 3);
    rtcCommitGeometry(triangles.get());
    shape.tree = newTree();
    rtcAttachGeometry(shape.tree.get(), triangles.get());
    rtcCommitScene(shape.tree.get());
    throwOnError();

    shapes_.push_back(std::move(shape));
    return static_cast<uint32_t>(shapes_.size() - 1);
}

void Geometry::place(uint32_t shape, const glm::dmat4& worldFromMesh) {
    placements_.push_back({.shape = shape, .worldFromShape = glm::translate(worldFromMesh, shapes_[shape].meshOffset)});
}

EmbreeScene Geometry::treeAround(const glm::dvec3& worldOrigin) const {
    EmbreeScene tree = newTree();
    for (uint32_t index = 0; index < placements_.size(); ++index) {
        glm::dmat4 rebased = placements_[index].worldFromShape;
        rebased[3] -= glm::dvec4(worldOrigin, 0);
        if (!(glm::length(rebased[3]) < kGreatestMeters)) continue;

        const glm::mat4 treeFromShape(rebased);
        const EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
        rtcSetGeometryInstancedScene(instance.get(), shapeOf(index).tree.get());
        rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &treeFromShape);
        rtcCommitGeometry(instance.get());
        rtcAttachGeometryByID(tree.get(), instance.get(), index);
    }
    rtcCommitScene(tree.get());
    throwOnError();
    return tree;
}

EmbreeScene Geometry::newTree() const {
    EmbreeScene tree(rtcNewScene(device_.get()));
    rtcSetSceneFlags(tree.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    return tree;
}

void Geometry::throwOnError() const {
    const RTCError error = rtcGetDeviceError(device_.get());
    if (error == RTC_ERROR_NONE) return;
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::runtime_error("the ray tracer ran out of memory");
    throw std::runtime_error(fmt::format("the ray tracer failed with Embree's error {}", static_cast<int>(error)));
}

}  // namespace sunfit::reference

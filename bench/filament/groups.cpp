#include "bench/filament/groups.h"

#include <algorithm>
#include <span>

#include "scene/builtin/shapes.h"

namespace sunfit::bench {
namespace {

constexpr size_t kMostGroups = 64;

struct Member {
    const scene::Mesh* mesh = nullptr;
    glm::dmat4 worldFromMesh{1};
    glm::dvec3 center{0};
};

/// Halves the members across their longest extent until there are `count` groups.
void split(std::span<Member> members, size_t count, bool doubleSided, std::vector<Group>& groups) {
    if (members.empty()) return;
    if (count <= 1 || members.size() == 1) {
        scene::Mesh& merged = groups.emplace_back(Group{.doubleSided = doubleSided}).mesh;
        for (const Member& member : members) {
            scene::append(merged, {.positions = member.mesh->positions, .indices = member.mesh->indices},
                          member.worldFromMesh);
        }
        return;
    }
    scene::Box box;
    for (const Member& member : members) box.grow(member.center);
    const glm::dvec3 size = box.max - box.min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.begin() + static_cast<ptrdiff_t>(half), {},
                             [axis](const Member& member) { return member.center[axis]; });
    split(members.first(half), count / 2, doubleSided, groups);
    split(members.subspan(half), count - count / 2, doubleSided, groups);
}

}  // namespace

std::vector<Group> groupsOf(const scene::Scene& scene, const scene::Pose& pose) {
    std::array<std::vector<Member>, 2> bySides;
    for (size_t i = 0; i < scene.instances.size(); ++i) {
        const scene::Mesh& mesh = scene.meshes[scene.instances[i].mesh];
        const scene::Material& surface = scene.materials[mesh.material];
        if (!surface.solid()) continue;
        scene::Box box;
        for (const glm::vec3& position : mesh.positions) box.grow(position);
        bySides[surface.doubleSided ? 1 : 0].push_back(
            {&mesh, pose.worldFromMesh[i], pose.worldFromMesh[i] * glm::dvec4((box.min + box.max) / 2.0, 1)});
    }
    std::vector<Group> groups;
    const size_t total = std::max<size_t>(bySides[0].size() + bySides[1].size(), 1);
    for (const size_t sides : {0, 1})
        split(bySides[sides], kMostGroups * bySides[sides].size() / total, sides == 1, groups);
    return groups;
}

}  // namespace sunfit::bench

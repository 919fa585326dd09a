#include "scene/gltf/load.h"

#include <set>

#include "scene/gltf/animation.h"
#include "scene/gltf/images.h"
#include "scene/gltf/instances.h"
#include "scene/gltf/materials.h"
#include "scene/gltf/parallel.h"
#include "scene/gltf/primitives.h"
#include "scene/pose.h"

namespace sunfit::scene {
namespace gltf {
namespace {

struct PrimitiveJob {
    int mesh = 0;
    std::string label;
    const tinygltf::Primitive* source = nullptr;
    std::optional<Mesh> result;
};

std::vector<PrimitiveJob> listShownPrimitives(const tinygltf::Model& model, const NodeOrder& order, Scene& scene) {
    std::set<int> meshes;
    for (const int node : order.shown) meshes.insert(model.nodes[node].mesh);
    meshes.erase(-1);

    std::vector<PrimitiveJob> jobs;
    size_t skipped = 0;
    for (const int index : meshes) {
        const tinygltf::Mesh& mesh = model.meshes[index];
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            if (isPointsOrLines(primitive)) {
                ++skipped;
            } else {
                jobs.push_back({index, describe("mesh", index, mesh.name), &primitive});
            }
        }
    }
    if (skipped > 0)
        scene.warnings.push_back(fmt::format("points and lines have no area; primitives skipped: {}", skipped));
    return jobs;
}

/// Fills in the scene's meshes and the materials that they use.
MeshParts readMeshes(Buffers& buffers, const NodeOrder& order, Budget& geometryBytes, Scene& scene) {
    const tinygltf::Model& model = buffers.model();
    std::vector<PrimitiveJob> jobs = listShownPrimitives(model, order, scene);
    for (const PrimitiveJob& job : jobs)
        withContext(job.label, [&] { budgetPrimitive(model, *job.source, geometryBytes); });
    forEachInParallel(jobs.size(), [&](size_t i) {
        jobs[i].result = withContext(jobs[i].label, [&] { return readPrimitive(buffers, *jobs[i].source); });
    });

    MeshParts parts(model.meshes.size());
    std::map<int, uint32_t> sceneMaterials;
    for (PrimitiveJob& job : jobs) {
        if (!job.result) continue;
        const auto [material, isNew] = sceneMaterials.try_emplace(job.source->material, scene.materials.size());
        if (isNew) scene.materials.push_back(readMaterial(model, job.source->material, scene.warnings));
        job.result->name = model.meshes[job.mesh].name;
        job.result->material = material->second;
        parts[job.mesh].push_back(static_cast<uint32_t>(scene.meshes.size()));
        scene.meshes.push_back(std::move(*job.result));
    }
    return parts;
}

Scene readScene(const std::filesystem::path& path) {
    const Document document = readDocument(path);
    Buffers buffers(document);
    Budget geometryBytes(kGeometryBytes);
    Scene scene;
    const NodeOrder order = readNodes(document.model, scene);
    const MeshParts parts = readMeshes(buffers, order, geometryBytes, scene);
    readInstances(buffers, order, parts, geometryBytes, scene);
    readAnimation(buffers, order, geometryBytes, scene);
    // Finite transforms can still multiply to infinity; posing once finds that while the file can be named.
    instanceBounds(scene, poseAt(scene, std::nullopt));
    readImages(document, buffers, scene);
    for (std::string& warning : scene.warnings) warning = oneLine(warning);
    return scene;
}

}  // namespace
}  // namespace gltf

Scene loadGltf(const std::filesystem::path& path) {
    return withContext(path.string(), [&] { return gltf::readScene(path); });
}

}  // namespace sunfit::scene

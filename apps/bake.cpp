#include "apps/bake.h"

#include <algorithm>
#include <map>

#include "apps/progress.h"
#include "renderer/bake.h"
#include "scene/input.h"

namespace sunfit::apps {
namespace {

using scene::fail;

/// A file's mesh where one node places it: an instance for each of its primitives.
struct Candidate {
    std::string meshName;
    std::string nodeName;
    uint32_t firstMesh = 0;
    std::vector<uint32_t> instances;
    int lastUvSet = -1;

    std::string label() const { return meshName.empty() ? nodeName : meshName; }
};

std::vector<Candidate> candidatesIn(const scene::Scene& scene) {
    std::vector<Candidate> candidates;
    std::map<std::pair<uint32_t, uint32_t>, size_t> placesByOwner;
    for (uint32_t i = 0; i < scene.instances.size(); ++i) {
        const scene::Instance& instance = scene.instances[i];
        const scene::Mesh& mesh = scene.meshes[instance.mesh];
        const bool onNode = instance.node != scene::kNone;
        const auto [entry, isNew] =
            placesByOwner.try_emplace({instance.node, onNode ? 0 : instance.mesh}, candidates.size());
        if (isNew) candidates.push_back({mesh.name, onNode ? scene.nodes[instance.node].name : "", instance.mesh});
        Candidate& candidate = candidates[entry->second];
        candidate.instances.push_back(i);
        for (const int set : {0, 1}) {
            if (!mesh.uvs.at(set).empty()) candidate.lastUvSet = std::max(candidate.lastUvSet, set);
        }
    }
    return candidates;
}

/// Each mesh with UVs once, at its first place.
std::vector<Candidate> bakeable(const std::vector<Candidate>& candidates) {
    std::map<uint32_t, Candidate> byMesh;
    for (const Candidate& candidate : candidates) {
        if (candidate.lastUvSet >= 0) byMesh.try_emplace(candidate.firstMesh, candidate);
    }
    std::vector<Candidate> result;
    for (auto& [mesh, candidate] : byMesh) {
        // So that --mesh can still choose it.
        if (candidate.label().empty()) candidate.meshName = std::to_string(result.size());
        result.push_back(std::move(candidate));
    }
    return result;
}

std::string labelsOf(const std::vector<Candidate>& candidates) {
    constexpr size_t kMostListed = 12;
    std::string labels;
    for (size_t i = 0; i < std::min(candidates.size(), kMostListed); ++i) {
        labels.append(i == 0 ? "" : ", ").append(candidates[i].label());
    }
    if (candidates.size() > kMostListed) labels += fmt::format(" and {} more", candidates.size() - kMostListed);
    return labels;
}

Candidate chooseMesh(const scene::Scene& scene, const std::optional<std::string>& name) {
    std::vector<Candidate> all = candidatesIn(scene);
    std::vector<Candidate> withUvs = bakeable(all);
    if (withUvs.empty()) fail("no mesh has lightmap UVs (TEXCOORD_1 or TEXCOORD_0) to bake through");
    if (!name) {
        // A second set is made for a lightmap, while a first is often for textures alone.
        const auto hasSecondSet = [](const Candidate& candidate) { return candidate.lastUvSet == 1; };
        if (std::any_of(withUvs.begin(), withUvs.end(), hasSecondSet))
            std::erase_if(withUvs, std::not_fn(hasSecondSet));
        if (withUvs.size() > 1) fail("several meshes have lightmap UVs; choose one with --mesh: {}", labelsOf(withUvs));
        return withUvs.front();
    }
    all.insert(all.begin(), withUvs.begin(), withUvs.end());
    const auto named = std::find_if(all.begin(), all.end(), [&](const Candidate& candidate) {
        return candidate.meshName == *name || candidate.nodeName == *name;
    });
    if (named == all.end())
        fail("--mesh is \"{}\", but the meshes with lightmap UVs are: {}", *name, labelsOf(withUvs));
    if (named->lastUvSet < 0) fail("mesh \"{}\" has no lightmap UVs (TEXCOORD_1 or TEXCOORD_0)", *name);
    return *named;
}

}  // namespace

void bakeMesh(Session& session) {
    const Options& options = session.options();
    const scene::Scene& scene = session.scene();
    const scene::View& view = session.views().front();
    const glm::uvec2 size(options.settings.width, options.settings.height);
    const Candidate mesh = chooseMesh(scene, options.bakedMesh);
    std::vector<renderer::LightmapTexel> texels =
        renderer::lightmapTexelsOf(scene, scene::poseAt(scene, view.seconds), mesh.instances, size);
    if (texels.empty()) fail("the lightmap UVs of mesh \"{}\" cover no texel between 0 and 1", mesh.label());
    session.report(fmt::format("Mesh: {}, over {} texels\n", scene::oneLine(mesh.label()), texels.size()));

    const ProgressBar bar("Baking");
    renderer::BakeSettings settings{
        .size = size, .towardSun = view.towardSun, .seconds = view.seconds, .onProgress = [&](double share) {
            bar.show(share);
        }};
    settings.sunDegrees = options.bakedSunDegrees.value_or(settings.sunDegrees);
    session.writePicture(view, 1, renderer::bakeLightmap(session.headless(), scene, std::move(texels), settings));
}

}  // namespace sunfit::apps

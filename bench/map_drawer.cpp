#include "bench/map_drawer.h"

#include <algorithm>

#include "bench/fits.h"
#include "bench_shaders.h"

namespace sunfit::bench {
namespace {

using renderer::Solidity;

/// Whatever lies toward the sun can cast; only what is beside the map, or behind it, cannot.
bool mayCast(const glm::dmat4& clipFromBox, const scene::Box& box) {
    const scene::Box clip = transformed(clipFromBox, box);
    return clip.min.x < 1 && clip.min.y < 1 && clip.max.x > -1 && clip.max.y > -1 && clip.max.z > 0;
}

}  // namespace

MapDrawer::MapDrawer(renderer::Headless& headless, const renderer::Model& model)
    : depthClamp_(headless.device().capabilities().depthClamp), uploads_(headless), partOrder_(castingParts(model)) {
    for (ChunkedMesh& mesh : chunkedMeshesOf(model)) {
        meshes_.push_back({uploads_.add(mesh.positions), uploads_.add(mesh.uvAlphas), uploads_.add(mesh.indices),
                           std::move(mesh.chunks)});
    }
    uploads_.flush();
}

uint64_t MapDrawer::draw(gpu::Commands& commands, const renderer::FrameInputs& frame, const glm::dmat4& clipFromWorld,
                         const gpu::Image& map, uint32_t layer) {
    draws_.clear();
    instances_.clear();
    for (const uint32_t part : partOrder_) listPart(frame.model, part, clipFromWorld);

    commands.beginPass({.depth = {&map, gpu::ClearValue{0}}, .firstLayer = layer});
    if (!draws_.empty()) recordDraws(commands, frame);
    commands.endPass();

    uint64_t triangles = 0;
    for (const Draw& draw : draws_) triangles += uint64_t{draw.indexCount} / 3 * draw.instanceCount;
    return triangles;
}

void MapDrawer::listPart(const renderer::Model& model, uint32_t part, const glm::dmat4& clipFromWorld) {
    const renderer::Part& drawn = model.parts()[part];
    for (uint32_t i = drawn.firstPlacement; i < drawn.firstPlacement + drawn.placementCount; ++i) {
        const renderer::Placement& placement = model.placements()[i];
        if (!mayCast(clipFromWorld, placement.bounds)) continue;
        const glm::dmat4 clipFromPart = clipFromWorld * placement.worldFromPart;
        if (placement.deformation == scene::kNone) {
            listChunks(part, clipFromPart);
        } else {
            const auto indexCount = static_cast<uint32_t>(drawn.mesh->indices.size());
            listInstance({.part = part, .indexCount = indexCount, .deformedPlacement = i}, clipFromPart);
        }
    }
}

/// Each run of surviving chunks is one range of indices.
void MapDrawer::listChunks(uint32_t part, const glm::dmat4& clipFromPart) {
    Draw run{.part = part};
    for (const Chunk& chunk : meshes_[part].chunks) {
        if (mayCast(clipFromPart, chunk.bounds)) {
            run.indexCount += chunk.indexCount;
            continue;
        }
        listInstance(run, clipFromPart);
        run = {.part = part, .firstIndex = chunk.firstIndex + chunk.indexCount};
    }
    listInstance(run, clipFromPart);
}

/// Joins the draw before it if that draws the same triangles.
void MapDrawer::listInstance(Draw draw, const glm::dmat4& clipFromPart) {
    if (draw.indexCount == 0) return;
    const auto trianglesOf = [](const Draw& of) {
        return std::tie(of.part, of.firstIndex, of.indexCount, of.deformedPlacement);
    };
    draw.firstInstance = static_cast<uint32_t>(instances_.size());
    instances_.emplace_back(glm::transpose(clipFromPart));
    if (!draws_.empty() && trianglesOf(draws_.back()) == trianglesOf(draw)) {
        ++draws_.back().instanceCount;
    } else {
        draws_.push_back(draw);
    }
}

void MapDrawer::recordDraws(gpu::Commands& commands, const renderer::FrameInputs& frame) const {
    const gpu::BufferRange instances = commands.upload(std::as_bytes(std::span(instances_)));
    const auto bindMaterial = [&](const renderer::MaterialBindings* cutout, const Mesh& mesh) {
        gpu::DrawProgram program{.vertex = cutout != nullptr ? &kCutoutCasterVertex : &kCasterVertex,
                                 .fragment = cutout != nullptr ? &kCutoutCasterFragment : nullptr,
                                 .depthClamp = depthClamp_};
        const std::array uvAlphas = {frame.assets.stream<glm::vec3>(mesh.uvAlphas)};
        renderer::bindStreams(commands, program, mesh.positions, instances, {uvAlphas.data(), cutout != nullptr});
        // The first binding is unused; it keeps the material's where the renderer's shaders declare them.
        if (cutout == nullptr) return commands.bind(program, {gpu::sampler()});
        commands.bind(program, {gpu::sampler(), cutout->block, cutout->images[0], cutout->samplers[0]});
    };

    std::optional<const renderer::MaterialBindings*> bound;
    for (const Draw& draw : draws_) {
        const renderer::Part& part = frame.model.parts()[draw.part];
        const Mesh& mesh = meshes_[draw.part];
        const auto* cutout = part.solidity == Solidity::CutOut ? &frame.assets.material(part) : nullptr;
        if (std::exchange(bound, cutout) != cutout) bindMaterial(cutout, mesh);
        if (draw.deformedPlacement == scene::kNone) {
            commands.bindVertices(0, mesh.positions);
        } else {
            commands.bindVertices(0, frame.casters.posedVertices(draw.deformedPlacement).positions.range());
        }
        if (cutout != nullptr) commands.bindVertices(renderer::kFirstOtherStream, mesh.uvAlphas);
        commands.bindIndices(mesh.indices);
        commands.drawIndexed(draw.indexCount, draw.instanceCount, draw.firstIndex, 0, draw.firstInstance);
    }
}

}  // namespace sunfit::bench

#include "src/shadows/lights/atlas_draw.h"

#include <sunfit/lights.h>

#include <numeric>

#include "shadow_shaders.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

using gpu::storage;

// 16 MiB.
constexpr uint64_t kMostListed = uint64_t{1} << 21;
// Bounds the turns of one thread's loops, which lavapipe ends at 65,535.
constexpr uint32_t kMostClustersPerGroup = 32768;
constexpr uint32_t kGroupSize = 64;

uint64_t offsetOfRun(uint64_t run) { return sizeof(glsl::LightTotals) + run * sizeof(glsl::LightRun); }
uint32_t runCount(uint32_t lights) { return lights * glsl::kRunsPerLight + 2; }

}  // namespace

struct AtlasDraw::Page {
    gpu::Commands& commands;
    uint32_t index;
    gpu::Binding lights;
    gpu::Binding instances;
    gpu::Binding geometry;
    gpu::BufferRange faceNumbers;
};

AtlasDraw::AtlasDraw(gpu::Device& device, uint32_t maxListEntries)
    : device_(device), plain_(device), maxListEntries_(maxListEntries != 0 ? maxListEntries : UINT32_MAX) {
    const uint64_t bytes = std::min(offsetOfRun(runCount(SUNFIT_MAX_LIGHTS)), device.capabilities().maxBufferBytes);
    runs_ = device.createBuffer(bytes, gpu::Memory::Device, "light runs");
}

void AtlasDraw::reserve(const CasterBuffers* casters, const std::vector<glsl::DrawnLight>& lights, uint32_t viewMask) {
    const gpu::Capabilities& device = device_.capabilities();
    batch_.viewMask = viewMask;
    if (casters == nullptr || lights.empty() || !device.compute) return;
    const auto lightCount = static_cast<uint32_t>(lights.size());
    const uint64_t parts = casters->totals.clusters * glsl::kClusterParts;
    const uint32_t slices = std::max(gpu::groupsFor(casters->totals.clusters, kMostClustersPerGroup), 1U);
    const uint64_t most =
        std::min<uint64_t>(mostEntries(device, sizeof(glsl::ListedPart)), INT32_MAX / glsl::kPartCorners);
    if (parts > most || offsetOfRun(runCount(lightCount)) > runs_->bytes() ||
        uint64_t{gpu::groupsFor(casters->slotCount, kGroupSize)} * slices > mostEntries(device, 1)) {
        fail(SUNFIT_LIMIT_EXCEEDED, "the casters have ", casters->totals.triangles,
             " triangles over all instances, which is more than this device can cull for ", lightCount, " lights");
    }
    // The last term keeps the sum of the runs' claims within 32 bits.
    const uint64_t capacity =
        std::min({parts * glsl::kSunfitLightFaces * std::bit_ceil(lightCount), kMostListed, uint64_t{maxListEntries_},
                  most - parts, uint64_t{UINT32_MAX / runCount(lightCount)}});
    ensureBuffer(device_, list_, (capacity + parts + 1) * sizeof(glsl::ListedPart), "light clusters");
    batch_ = {.instanceCount = casters->slotCount,
              .lightCount = lightCount,
              .viewMask = viewMask,
              .capacity = static_cast<uint32_t>(capacity),
              .slices = slices};
}

uint32_t AtlasDraw::record(gpu::Commands& commands, const CasterBuffers* casters,
                           const std::vector<glsl::DrawnLight>& lights, const gpu::Image& atlas) {
    commands.fill({*runs_, 0, sizeof(sunfit_lights_counters)}, 0);
    if (lights.empty()) return 0;
    if (casters == nullptr || casters->totals.clusters == 0) {
        commands.clear(atlas, {});
        return 0;
    }
    if (!device_.capabilities().compute) return plain_.recordLights(commands, *casters, batch_.viewMask, lights, atlas);
    std::vector<uint32_t> numbers(lights.size() * glsl::kSunfitLightFaces);
    std::iota(numbers.begin(), numbers.end(), 0);
    const gpu::BufferRange faceNumbers = uploadAll(commands, numbers);
    const gpu::Binding lightBlock = storage(uploadAll(commands, lights));
    const auto pageCount = static_cast<uint32_t>(casters->pages.size());
    for (uint32_t index = 0; index < pageCount; ++index) {
        const Page page{commands,   index, lightBlock, storage(*casters->instances), storage(*casters->pages[index]),
                        faceNumbers};
        cull(page);
        commands.endStage("lights_cull");

        gpu::Pass pass{.depth = {&atlas}};
        if (index == 0) pass.depth.clear = gpu::ClearValue{};
        commands.beginPass(pass);
        drawRuns(page, lights, false);
        if (casters->totals.alphaTested > 0) drawRuns(page, lights, true);
        commands.endPass();
        commands.endStage("lights_draw");
    }
    return pageCount;
}

void AtlasDraw::cull(const Page& page) const {
    gpu::Commands& commands = page.commands;
    glsl::LightBatch batch = batch_;
    batch.page = page.index;
    const auto dispatch = [&](const gpu::ComputeProgram& program, gpu::Groups groups) {
        commands.dispatch(program,
                          {page.lights, page.instances, page.geometry, storage(commands.uploadValue(batch)),
                           storage(*runs_), storage(*list_)},
                          groups);
    };
    // A layer of groups for each light, and one for the whole runs.
    const auto cullAll = [&](uint32_t listing) {
        const uint32_t groups = gpu::groupsFor(batch.instanceCount, kGroupSize) * batch.slices;
        const uint32_t mostLayers = device_.capabilities().maxDispatchGroups;
        for (batch.firstLight = 0; batch.firstLight <= batch.lightCount; batch.firstLight += mostLayers) {
            dispatch({&shaders::lightsCull, {listing}},
                     linearGroups(groups, std::min(batch.lightCount + 1 - batch.firstLight, mostLayers)));
        }
    };

    constexpr uint64_t kKeptBytes = sizeof(sunfit_lights_counters);
    if (page.index > 0) commands.barrier(gpu::kAnyGpu, gpu::kTransfer | gpu::kCompute);
    commands.fill({*runs_, kKeptBytes, offsetOfRun(runCount(batch.lightCount)) - kKeptBytes}, 0);
    commands.barrier(gpu::kTransfer, gpu::kCompute);
    cullAll(0);
    computeBarrier(commands);
    dispatch({&shaders::lightsPlaceRuns}, {gpu::groupsFor(runCount(batch.lightCount), kGroupSize)});
    computeBarrier(commands);
    cullAll(1);
    commands.barrier(gpu::kCompute | gpu::kTransfer, gpu::kIndirect | gpu::kGraphics);
}

void AtlasDraw::drawRuns(const Page& page, const std::vector<glsl::DrawnLight>& lights, bool alphaTested) const {
    gpu::DrawProgram program{.vertex = alphaTested ? &shaders::lightsDrawCutOut : &shaders::lightsDraw,
                             .fragment = alphaTested ? &shaders::cutOut : nullptr};
    // An attribute names the face, so that all of them share one set of bindings.
    program.attributes[0] = {gpu::Format::R32Uint, sizeof(uint32_t), true};
    page.commands.bind(program, {page.lights, page.instances, page.geometry, storage(*list_)});
    for (uint64_t face = 0; face < lights.size() * glsl::kSunfitLightFaces; ++face) {
        const std::optional<gpu::Rect> tile =
            tileOf(lights[face / glsl::kSunfitLightFaces].light, face % glsl::kSunfitLightFaces);
        if (!tile) continue;
        page.commands.setViewport(*tile);
        page.commands.bindVertices(
            0, {*page.faceNumbers.buffer, page.faceNumbers.offset + face * sizeof(uint32_t), sizeof(uint32_t)});
        page.commands.drawIndirect({*runs_, offsetOfRun(2 * face + (alphaTested ? 1 : 0))});
    }
}

}  // namespace sunfit::shadows

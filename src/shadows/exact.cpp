#include "src/shadows/exact.h"

#include <numbers>
#include <utility>

#include "shadow_shaders.h"

namespace sunfit::shadows {
namespace {

using gpu::storage;
using gpu::uniform;

// A larger picture is done in bands of rows.
constexpr uint64_t kMostSamples = uint64_t{7} << 20;
constexpr double kCellsPerSample = 0.5;
// A triangle pays for each row that it touches, but not for each column.
constexpr double kColumnsPerRow = 2;

/// A lattice: evenly spread across the pixel, and by the golden ratio down it.
glsl::vec2 subsampleOffset(uint32_t index, uint32_t count) {
    const double fromMiddle = index - 0.5 * (count - 1);
    const double down = fromMiddle * std::numbers::phi;
    return {static_cast<float>(fromMiddle / count), static_cast<float>(down - std::round(down))};
}

}  // namespace

glsl::Tracing Exact::reserve(const CasterPasses& passes, const glsl::Frame& frame) {
    const auto [x, y, width, height] = frame.camera.viewport;
    const uint64_t mostSamples = std::min(kMostSamples, mostEntries(passes.device, sizeof(glsl::uvec4)));
    const auto rows = static_cast<uint32_t>(std::clamp<uint64_t>(mostSamples / width, 1, height));
    const uint64_t samples = uint64_t{rows} * width;

    const double cellRows =
        std::sqrt(static_cast<double>(samples) * kCellsPerSample / kColumnsPerRow / frame.cascadeCount);
    const glsl::uvec2 cells{4 * static_cast<uint32_t>(std::ceil(cellRows * kColumnsPerRow / 4)),
                            static_cast<uint32_t>(std::ceil(cellRows))};
    const uint64_t cellBytes = sizeof(uint32_t) * (cells[0] + 4) * cells[1] * frame.cascadeCount;
    const uint64_t ranges =
        std::min({samples + 1024, uint64_t{maxRanges_}, mostEntries(passes.device, sizeof(glsl::SampleRange))});

    if (ensureBuffer(device_, cellCounts_, cellBytes, "exact cell counts")) countsAreZero_ = false;
    ensureBuffer(device_, cellStarts_, cellBytes, "exact cell starts");
    ensureBuffer(device_, unsorted_, samples * sizeof(glsl::uvec4), "exact unsorted");
    ensureBuffer(device_, samples_, samples * sizeof(glsl::uvec4), "exact samples");
    ensureBuffer(device_, shades_, samples * sizeof(uint32_t), "exact shades");
    ensureBuffer(device_, ranges_, ranges * sizeof(glsl::SampleRange), "exact ranges");
    return {.viewport = frame.camera.viewport,
            .cells = cells,
            .cellsPerTexel = {static_cast<float>(cells[0]) / frame.lookup.resolution,
                              static_cast<float>(cells[1]) / frame.lookup.resolution},
            .subsampleCount = passes.settings.edgeSamples,
            .rowCount = rows,
            .rangeCapacity = static_cast<uint32_t>(ranges)};
}

void Exact::record(const CasterPasses& passes, const Inputs& inputs) {
    gpu::Commands& commands = passes.commands;
    glsl::Tracing round = reserve(passes, inputs.frame);
    if (!std::exchange(countsAreZero_, false)) commands.fill(*cellCounts_, 0);

    const auto [x, y, width, height] = round.viewport;
    for (; round.firstRow < height; round.firstRow += round.rowCount) {
        round.rowCount = std::min(round.rowCount, height - round.firstRow);
        gpu::Binding constants;
        for (uint32_t subsample = 0; subsample < round.subsampleCount; ++subsample) {
            round.subsample = subsampleOffset(subsample, round.subsampleCount);
            round.subsampleBit = 1U << subsample;
            constants = uniform(commands.uploadValue(round));
            sortSamples(passes, inputs, round, constants);
            for (uint32_t page = 0; page < passes.pageCount(); ++page) {
                if (page > 0) passes.emptyLists();
                trace(CasterBatch(passes, page, std::nullopt), passes, constants);
            }
        }
        computeBarrier(commands);
        commands.dispatch(
            {&shaders::resolveSamples},
            {constants, storage(*cellStarts_), storage(*samples_), storage(*shades_), gpu::storageImage(inputs.mask)},
            {gpu::groupsFor(width, 32), gpu::groupsFor(round.rowCount, 4)});
    }
    countsAreZero_ = true;
}

void Exact::sortSamples(const CasterPasses& passes, const Inputs& inputs, const glsl::Tracing& round,
                        const gpu::Binding& constants) const {
    gpu::Commands& commands = passes.commands;
    const Surfaces& surfaces = inputs.surfaces;
    const uint32_t cascades = inputs.frame.cascadeCount;
    const uint32_t width = round.viewport[2];
    commands.barrier(gpu::kAnyGpu, gpu::kCompute);
    commands.dispatch(
        {&shaders::placeSamples, {surfaces.normals != nullptr, inputs.hostCasters, cascades, round.subsampleCount > 1}},
        {uniform(passes.fit.cascades()), gpu::texture(inputs.maps.depths()), gpu::texture(inputs.maps.words()),
         gpu::sampler(), uniform(commands.uploadValue(inputs.frame)), gpu::texture(*surfaces.depth),
         gpu::texture(surfaces.normalsOrDepth()), constants, storage(*cellStarts_), storage(*samples_),
         storage(*shades_), storage(*cellCounts_), storage(*unsorted_)},
        {gpu::groupsFor(width, 16), gpu::groupsFor(round.rowCount, 4)});
    passes.lists.reset(commands, passes.tiles, false);
    computeBarrier(commands);
    commands.dispatch({&shaders::sumCells, {passes.device.kind == gpu::Capabilities::Kind::Software ? 8U : 64U}},
                      {constants, storage(*cellCounts_), storage(*cellStarts_), storage(passes.lists.header())},
                      linearGroups(round.cells[1], cascades));
    computeBarrier(commands);
    commands.dispatch({&shaders::sortSamples},
                      {constants, storage(*cellStarts_), storage(*samples_), storage(*shades_), storage(*unsorted_)},
                      {gpu::groupsFor(width, 8), gpu::groupsFor(round.rowCount, 16)});
    commands.endStage("samples");
}

void Exact::trace(const CasterBatch& batch, const CasterPasses& passes, const gpu::Binding& constants) const {
    const Lists& lists = passes.lists;
    const auto run = [&](const gpu::Shader& kernel, size_t list, const auto&... own) {
        batch.runOverList({&kernel, {batch.anyAlphaTest(), true, true}}, list, own..., constants, storage(*cellStarts_),
                          storage(*samples_), storage(*shades_));
    };
    const gpu::Binding triangles = storage(lists.triangles());
    batch.cull();
    run(shaders::setUpTrianglesExact, offsetof(glsl::Lists, clusterGroups), storage(lists.survivors()), triangles,
        storage(lists.jobs()), storage(lists.occluders()));
    passes.commands.endStage("triangles");
    batch.occlude();
    run(shaders::traceRows, offsetof(glsl::Lists, jobGroups), triangles, storage(lists.jobs()), storage(*ranges_));
    run(shaders::traceRanges, offsetof(glsl::Lists, rangeGroups), triangles, storage(*ranges_));
    run(shaders::traceSpilled, offsetof(glsl::Lists, spillGroups));
    passes.commands.endStage("large_triangles");
}

uint64_t Exact::bytes() const {
    return bytesOf({&cellCounts_, &cellStarts_, &unsorted_, &samples_, &shades_, &ranges_});
}

}  // namespace sunfit::shadows

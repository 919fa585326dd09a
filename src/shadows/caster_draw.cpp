#include "src/shadows/caster_draw.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {

using gpu::storage;
using gpu::uniform;

uint32_t CasterDraw::record() const {
    // The first page's bins clear their own tiles.
    if (maps.hasWords() && !(who.largeInCompute && pageCount() > 0)) {
        commands.barrier(gpu::kCompute, gpu::kIndirect);
        commands.dispatchIndirect({&shaders::clearWords},
                                  {uniform(fit.cascades()), storage(tiles.clears()), gpu::storageImage(maps.words())},
                                  {tiles.clears(), offsetof(glsl::Clears, groups)});
    }
    uint32_t passes = 0;
    for (uint32_t page = 0; page < std::max(pageCount(), 1U); ++page) {
        if (page > 0) emptyLists();
        if (page < pageCount()) cullAndRasterize(page);
        const bool hardwareCasters = page < pageCount() && !who.largeInCompute;
        if (maps.hasDepths() && (page == 0 || hardwareCasters)) passes += recordPasses(page, hardwareCasters);
    }
    return passes;
}

void CasterDraw::drawWide(const CasterBatch& batch) const {
    batch.runOverList({&shaders::listWide}, offsetof(glsl::Lists, wideGroups), storage(lists.survivors()),
                      storage(lists.triangles()), storage(lists.wide()));
    computeBarrier(commands);
    commands.dispatchIndirect(
        {&shaders::rasterizeBins, {settings.culling && !settings.exact}},
        {uniform(fit.cascades()), storage(tiles.floors()), storage(lists.header()), storage(lists.triangles()),
         storage(lists.wide()), uniform(batch.constants()), gpu::storageImage(maps.words()), storage(tiles.clears())},
        {tiles.clears(), offsetof(glsl::Clears, binGroups)});
    commands.endStage("wide_triangles");
}

void CasterDraw::cullAndRasterize(uint32_t page) const {
    const CasterBatch batch(*this, page, who);
    const gpu::Binding triangles = storage(lists.triangles());
    const gpu::Binding words = gpu::storageImage(maps.words());
    batch.cull();
    if (who.largeInCompute) drawWide(batch);
    commands.barrier(gpu::kCompute, who.largeInCompute ? gpu::kCompute : gpu::kCompute | gpu::kIndirect);
    batch.dispatchOver({device.inRuns ? &shaders::setUpTrianglesInRuns : &shaders::setUpTriangles,
                        {batch.anyAlphaTest(), who.smallInCompute, who.largeInCompute}},
                       offsetof(glsl::Lists, clusterGroups), storage(lists.survivors()), triangles,
                       storage(lists.jobs()), storage(lists.occluders()), words);
    commands.endStage("triangles");
    if (!who.largeInCompute) return batch.occlude();
    batch.runOverList({&shaders::rasterizeJobs, {batch.anyAlphaTest()}}, offsetof(glsl::Lists, jobGroups), triangles,
                      storage(lists.jobs()), words);
    computeBarrier(commands);
    batch.dispatchOver({&shaders::rasterizeSpilled, {batch.anyAlphaTest()}}, offsetof(glsl::Lists, spillGroups), words);
    commands.endStage("large_triangles");
}

gpu::DrawProgram CasterDraw::program(const gpu::Shader& plain, const gpu::Shader& layered) const {
    return {.vertex = device.layerOutput ? &layered : &plain, .depthClamp = device.depthClamp};
}

uint32_t CasterDraw::recordPasses(uint32_t page, bool hardwareCasters) const {
    commands.barrier(gpu::kCompute, gpu::kIndirect | gpu::kGraphics);
    const bool atlas = maps.layout().atlas;
    const uint32_t perPass = atlas || device.layerOutput ? settings.cascadeCount : 1;
    const uint32_t perViewport = atlas ? 1 : perPass;
    uint32_t passes = 0;
    for (uint32_t first = 0; first < settings.cascadeCount; first += perPass) {
        if ((~frozenCascades >> first & ((1U << perPass) - 1)) == 0) continue;
        gpu::Pass pass{.depth = {&maps.depths()}, .firstLayer = first, .layerCount = perViewport};
        if (page == 0 && nothingKept) pass.depth.clear = gpu::ClearValue{};
        commands.beginPass(pass);
        for (uint32_t square = first; square < first + perPass; square += perViewport) {
            commands.setViewport(maps.layout().squareOf(square));
            drawSquares(page, hardwareCasters, square, perViewport);
        }
        commands.endPass();
        ++passes;
    }
    commands.endStage("hardware");
    return passes;
}

/// For the cascades that the viewport shows.
void CasterDraw::drawSquares(uint32_t page, bool hardwareCasters, uint32_t first, uint32_t count) const {
    const gpu::Binding cascades = uniform(commands.uploadValue(glsl::uvec4{first, count}));
    if (page == 0 && !nothingKept) {
        gpu::DrawProgram clear = program(shaders::clearDepth, shaders::clearDepthLayered);
        clear.depthTest = gpu::DepthTest::Always;
        commands.bind(clear, {uniform(fit.cascades()), cascades, storage(tiles.clears())});
        commands.drawIndirect({tiles.clears(), offsetof(glsl::Clears, draw)});
    }
    if (hardwareCasters) {
        const gpu::Buffer& geometry = *casters->pages[page];
        for (uint32_t cascade = first; cascade < first + count; ++cascade) drawRuns(geometry, cascade);
        gpu::DrawProgram spilled = program(shaders::drawSpilled, shaders::drawSpilledLayered);
        spilled.fragment = &shaders::cutOut;
        commands.bind(spilled, {uniform(fit.cascades()), cascades, storage(geometry), uniform(fit.grids()),
                                storage(*casters->instances), storage(lists.bundles())});
        commands.drawIndirect(lists.arguments(offsetof(glsl::Lists, spillDraw)));
    }
    if (page != 0 || !drawHostCasters) return;
    for (uint32_t start = first, end = first; start < first + count; start = ++end) {
        while (end < first + count && (frozenCascades >> end & 1U) == 0) ++end;
        if (end > start) drawHostCasters(start, end - start);
    }
}

void CasterDraw::drawDirect(const gpu::Buffer& page, uint32_t cascade, const gpu::Binding& cascadeBlock) const {
    constexpr uint16_t kDrawBytes = sizeof(glsl::DirectDraw);
    gpu::DrawProgram direct = program(shaders::drawDirect, shaders::drawDirectLayered);
    direct.attributes[0] = {gpu::Format::Rgb32Float, sizeof(glsl::vec3)};
    direct.attributes[1] = {gpu::Format::R32Float, kDrawBytes, true};
    commands.bindIndices(page);
    commands.bindVertices(0, page);
    commands.bindVertices(1, {lists.directDraws(), offsetof(glsl::DirectDraw, sinkPerUnit)});
    for (uint32_t axis = 0; axis < 3; ++axis) {
        direct.attributes[2 + axis] = {gpu::Format::Rgba32Float, kDrawBytes, true};
        commands.bindVertices(2 + axis,
                              {lists.directDraws(), offsetof(glsl::DirectDraw, axes) + axis * sizeof(glsl::vec4)});
    }
    commands.bind(direct, {uniform(fit.cascades()), cascadeBlock});
    const uint64_t cascadeBytes = uint64_t{lists.batch().directCapacity} * kDrawBytes;
    commands.drawIndexedIndirect({lists.directDraws(), cascade * cascadeBytes, cascadeBytes}, kDrawBytes,
                                 lists.arguments(offsetof(glsl::Lists, directCounts) + cascade * sizeof(uint32_t)));
}

void CasterDraw::drawRuns(const gpu::Buffer& page, uint32_t cascade) const {
    const gpu::Binding one = uniform(commands.uploadValue(glsl::uvec4{cascade, 1}));
    const size_t opaqueRun = offsetof(glsl::Lists, runDraws) + sizeof(glsl::DrawArguments) * 2 * cascade;

    if (!who.smallInCompute && lists.batch().directCapacity > 0) drawDirect(page, cascade, one);

    gpu::DrawProgram opaque = program(shaders::drawOpaque, shaders::drawOpaqueLayered);
    opaque.attributes[0] = {gpu::Format::Rgb32Float, sizeof(glsl::LargeTriangle) / 3};
    commands.bind(opaque, {uniform(fit.cascades()), one});
    commands.bindVertices(0, lists.triangles());
    commands.drawIndirect(lists.arguments(opaqueRun));
    if (casters->totals.alphaTested == 0) return;

    gpu::DrawProgram cutOut = program(shaders::drawCutOut, shaders::drawCutOutLayered);
    cutOut.fragment = &shaders::cutOut;
    commands.bind(cutOut, {uniform(fit.cascades()), one, storage(page), storage(lists.triangles())});
    commands.drawIndirect(lists.arguments(opaqueRun + sizeof(glsl::DrawArguments)));
}

}  // namespace sunfit::shadows

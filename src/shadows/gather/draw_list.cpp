#include "src/shadows/gather/draw_list.h"

#include "shadow_shaders.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

// What gather/place_instances.vert writes.
constexpr uint32_t kPlacementVectors = 4;
constexpr uint16_t kPlacementBytes = kPlacementVectors * sizeof(glsl::vec4);

// With more instances than this, one draw of the whole mesh costs less than draws of each one's chunks.
constexpr size_t kMostChunkedInstances = 4;

}  // namespace

DrawList::Range DrawList::add(std::span<const Roster::Group* const> groups, const Volume& volume, uint32_t target) {
    const size_t firstDraw = draws_.size();
    std::vector<uint32_t> slots;
    for (const Roster::Group* group : groups) {
        slots.clear();
        group->crowd.list(volume, viewMask_, slots);
        if (slots.empty()) continue;
        const Outline& outline = *group->outline;
        if ((*casters_.roster)[slots[0]].alphaTest != glsl::kAbsent && !alphaTests_.contains(&outline))
            alphaTests_[&outline] = commands_.uploadValue(outline.alphaTest);

        const bool chunked = !outline.chunks.empty() && slots.size() <= kMostChunkedInstances;
        if (!chunked) {
            draws_.push_back({&outline, slots[0], static_cast<uint32_t>(listed_.size()),
                              static_cast<uint32_t>(slots.size()), 0, outline.indexCount});
        }
        for (const uint32_t slot : slots) {
            if (chunked) addChunks(outline, slot, volume);
            listed_.push_back({slot, target});
        }
    }
    return {firstDraw, draws_.size()};
}

/// For the instance that is listed next.
void DrawList::addChunks(const Outline& outline, uint32_t slot, const Volume& volume) {
    bool continues = false;
    for (const Outline::Chunk& chunk : outline.chunks) {
        const bool drawn = touches(volume, placedBox((*casters_.roster)[slot], chunk.box));
        if (drawn && !continues)
            draws_.push_back({&outline, slot, static_cast<uint32_t>(listed_.size()), 1, chunk.firstIndex});
        if (drawn) draws_.back().indexCount += chunk.indexCount;
        continues = drawn;
    }
}

void DrawList::place(gpu::Device& device, const gpu::Shader& shader, gpu::Binding targets,
                     const glsl::SunfitLookup& lookup, uint32_t copies, BufferPointer& placements) {
    if (listed_.empty()) return;
    const uint64_t count = uint64_t{copies} * listed_.size();
    if (count > mostEntries(device.capabilities(), kPlacementBytes))
        fail(SUNFIT_LIMIT_EXCEEDED, "the frame draws ", count, " instances, which is more than this device can place");
    ensureBuffer(device, placements, count * kPlacementBytes, "placements");
    placements_ = placements.get();
    const struct {
        glsl::SunfitLookup lookup;
        uint32_t listedCount;
    } block{lookup, static_cast<uint32_t>(listed_.size())};
    commands_.capture({.vertex = &shader},
                      {targets, gpu::storage(*casters_.instances), gpu::storage(uploadAll(commands_, listed_)),
                       gpu::uniform(commands_.uploadValue(block))},
                      static_cast<uint32_t>(count), {*placements, 0, count * kPlacementBytes});
}

void DrawList::draw(Range range, uint32_t copy, bool perspective) const {
    if (range.first == range.end) return;
    gpu::DrawProgram opaque{.vertex = &shaders::drawPlaced, .constants = {perspective}};
    opaque.attributes[0] = {gpu::Format::Rgb32Float, sizeof(glsl::vec3)};
    for (uint32_t i = 0; i < kPlacementVectors; ++i) {
        opaque.attributes[1 + i] = {gpu::Format::Rgba32Float, kPlacementBytes, true};
        commands_.bindVertices(1 + i, {*placements_, copy * listed_.size() * kPlacementBytes + i * sizeof(glsl::vec4)});
    }
    gpu::DrawProgram cutOut = opaque;
    cutOut.vertex = &shaders::drawPlacedCutOut;
    cutOut.fragment = &shaders::cutOutPlaced;

    // Opaque ones first: they need one program, and hide some of the others.
    commands_.bind(opaque, {});
    for (const bool tested : {false, true}) {
        for (const Draw& draw : std::span(draws_).subspan(range.first, range.end - range.first)) {
            const glsl::Instance& instance = (*casters_.roster)[draw.slot];
            if (tested != (instance.alphaTest != glsl::kAbsent)) continue;
            const gpu::Buffer& page = *casters_.pages[instance.page];
            if (tested) commands_.bind(cutOut, {gpu::storage(page), gpu::uniform(alphaTests_.at(draw.outline))});
            commands_.bindVertices(0, {page, uint64_t{4} * instance.positions});
            commands_.bindIndices(page);
            commands_.drawIndexed(draw.indexCount, draw.instanceCount, instance.indices + draw.firstIndex, 0,
                                  draw.firstInstance);
        }
    }
}

}  // namespace sunfit::shadows

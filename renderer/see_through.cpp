#include "renderer/see_through.h"

#include "renderer/gbuffer.h"
#include "renderer_shaders.h"

namespace sunfit::renderer {
namespace {

/// Halves the boxes that are large for their distance and drops what is out of view, so that a lake around the camera
/// asks for detail only where it is near.
void trimToView(std::deque<scene::Box>& boxes, const Camera& camera) {
    constexpr int kMostTurns = 1024;
    for (int turn = 0; turn < kMostTurns && !boxes.empty(); ++turn) {
        const scene::Box box = boxes.front();
        boxes.pop_front();
        const glm::dvec3 size = box.max - box.min;
        if (glm::length(size) <= glm::distance(camera.eye, glm::clamp(camera.eye, box.min, box.max))) {
            boxes.push_back(box);
            continue;
        }
        const int axis = box.longestAxis();
        std::array halves = {box, box};
        halves[0].max[axis] = halves[1].min[axis] = box.min[axis] + size[axis] / 2;
        for (const scene::Box& half : halves) {
            if (camera.maySee(half)) boxes.push_back(half);
        }
    }
}

}  // namespace

std::vector<sunfit_box> seeThroughBoxesOf(const Model& model, const Camera& camera) {
    std::deque<scene::Box> boxes;
    for (const Placement& placement : model.placements()) {
        if (model.parts()[placement.part].seeThrough && camera.maySee(placement.bounds))
            boxes.push_back(placement.bounds);
    }
    trimToView(boxes, camera);

    const size_t mergedCount = gpu::groupsFor(boxes.size(), SUNFIT_MAX_COVER_BOXES);
    std::vector<sunfit_box> covers;
    for (size_t first = 0; first < boxes.size(); first += mergedCount) {
        scene::Box all;
        for (size_t i = first; i < std::min(first + mergedCount, boxes.size()); ++i) {
            all.grow(boxes[i].min);
            all.grow(boxes[i].max);
        }
        covers.push_back(declaredBox(all));
    }
    return covers;
}

void drawSeeThrough(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                    std::span<const BorrowedMaps* const> suns, const Lights* lights) {
    const Targets& targets = frame.targets;
    // A draw cannot be an image's first use.
    if (frame.shaftMeters == 0) commands.clear(*targets.shafts, {});

    commands.beginPass({.depth = {targets.nearestLayerDepth.get(), gpu::ClearValue{frame.camera.backgroundDepth()}}});
    drawSeeThroughParts(commands, frame, frameBlock,
                        {.fragment = frame.ownDepth ? &kLayerDepthFragmentWithDepth : &kLayerDepthFragment});
    commands.endPass();

    gpu::Pass pass;
    for (size_t i = 0; i < targets.layers.size(); ++i) pass.colors[i] = {targets.layers[i].get(), gpu::ClearValue{}};
    commands.beginPass(pass);
    for (uint32_t sun = 0; sun < suns.size(); ++sun) {
        const BorrowedMaps& maps = *suns[sun];
        MaterialShading shading{
            .fragment = lights != nullptr ? &kLayerWithLightsFragment : &kLayerFragment,
            .sun = sun,
            .additive = true,
            .bindings = {gpu::texture(*targets.depth), gpu::texture(*targets.nearestLayerDepth),
                         gpu::texture(*targets.shafts), gpu::sampler({.linear = true}), gpu::uniform(maps.fit.range()),
                         gpu::texture(*maps.depths), maps.wordBinding(), gpu::sampler(), gpu::texture(*maps.soft)}};
        if (lights != nullptr) {
            for (const gpu::Binding& binding : lights->bindings()) shading.bindings.push_back(binding);
        }
        drawSeeThroughParts(commands, frame, frameBlock, shading);
    }
    commands.endPass();
}

}  // namespace sunfit::renderer

#include "src/shadows/gather/planner.h"

#include "shadow_shaders.h"
#include "src/shadows/gather/layouts.h"

namespace sunfit::shadows {
namespace {

constexpr uint32_t kAllPoints = glsl::kCandidates * glsl::kMostPoints;
constexpr uint32_t kAllBoxes = glsl::kCandidates * glsl::kSunfitMaxCascades;
constexpr uint32_t kFreshParts = glsl::kFreshCandidates * glsl::kSunfitMaxCascades;
constexpr uint32_t kSplitRows = glsl::kFreshCandidates * glsl::kSlots;

}  // namespace

Planner::Planner(gpu::Device& device)
    : points_(device.createImage({gpu::Format::Rgba32Float, glsl::kMaxCells, 2, 0, 1, gpu::ImageUse::Storage})),
      survey_(device.createBuffer(sizeof(glsl::Survey))),
      placed_(device.createBuffer(kAllPoints * sizeof(glsl::PlacedPoint))),
      parts_(device.createBuffer(kAllBoxes * sizeof(glsl::Part))),
      boxes_(device.createBuffer(kAllBoxes * sizeof(glsl::PlannedBox))) {
    for (ImagePointer& image : splits_) {
        const gpu::Format format = &image == splits_.data() ? gpu::Format::R32Uint : gpu::Format::Rgba32Float;
        image = device.createImage({format, glsl::kSplitsPerPart, kSplitRows, 0, 1, gpu::ImageUse::Storage});
    }
}

void Planner::record(gpu::Commands& commands, const gpu::ComputeProgram& plan, gpu::Bindings bindings) const {
    std::vector all(bindings.begin(), bindings.end());
    // Without compute, only the shader says whether an image is read or written.
    all.insert(all.end(), {gpu::storageImage(*points_), gpu::storage(*survey_), gpu::storage(*placed_),
                           gpu::storage(*parts_), gpu::storage(*boxes_)});
    for (const ImagePointer& image : splits_) all.push_back(gpu::storageImage(*image));
    const auto run = [&](const gpu::Shader& kernel, gpu::Groups groups) {
        commands.dispatch({&kernel, plan.constants}, all, groups);
    };
    run(shaders::findPoints, {glsl::kMaxCells, 2});
    run(shaders::survey, {});
    run(shaders::placePoints, {kAllPoints});
    run(shaders::startSplits, {kFreshParts});
    // At worst each round splits one cascade off. One that finds nothing to split loops over no point.
    const uint32_t cascadeCount = plan.constants[0];
    for (uint32_t round = 1; round < cascadeCount; ++round) {
        run(shaders::sortPoints, {kAllPoints});
        run(shaders::scoreSplits, {glsl::kSplitsPerPart, kSplitRows});
        run(shaders::applySplits, {kFreshParts});
    }
    run(shaders::settleBoxes, {kAllBoxes});
    run(shaders::weighBoxes, {kAllBoxes});
    run(shaders::priceCandidates, {});
    run(shaders::choosePlan, {});
}

}  // namespace sunfit::shadows

#include "renderer/gbuffer.h"

#include <utility>

#include "renderer_shaders.h"

namespace sunfit::renderer {
namespace {

/// Instances of one part that wind the same way, or one deformed instance.
struct Batch {
    uint32_t part = 0;
    bool mirrored = false;
    uint32_t deformedPlacement = scene::kNone;
    uint32_t firstInstance = 0;
    uint32_t instanceCount = 0;
};

struct DrawList {
    void add(const Placement& placement, uint32_t index, const glm::dvec3& eye) {
        const uint32_t deformed = placement.deformation == scene::kNone ? scene::kNone : index;
        if (batches.empty() || batches.back().part != placement.part || batches.back().mirrored != placement.mirrored ||
            batches.back().deformedPlacement != deformed) {
            batches.push_back({placement.part, placement.mirrored, deformed, static_cast<uint32_t>(instances.size())});
        }
        ++batches.back().instanceCount;
        glm::dmat4 relativeFromPart = placement.worldFromPart;
        relativeFromPart[3] -= glm::dvec4(eye, 0);
        instances.emplace_back(glm::transpose(relativeFromPart));
    }

    std::vector<Batch> batches;
    std::vector<InstanceRows> instances;
};

DrawList listVisible(const FrameInputs& frame, bool seeThroughAlone) {
    DrawList list;
    for (const Part& part : frame.model.parts()) {
        if (part.solidity == Solidity::None && frame.settings.show != Show::Color) continue;
        if (seeThroughAlone && !part.seeThrough) continue;
        for (const bool mirrored : {false, true}) {
            for (uint32_t i = part.firstPlacement; i < part.firstPlacement + part.placementCount; ++i) {
                const Placement& placement = frame.model.placements()[i];
                if (placement.mirrored != mirrored || !frame.camera.maySee(placement.bounds)) continue;
                list.add(placement, i, frame.camera.eye);
            }
        }
    }
    return list;
}

class BatchRecorder {
public:
    BatchRecorder(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                  gpu::BufferRange instances, const MaterialShading& shading)
        : commands_(commands),
          frame_(frame),
          frameBlock_(gpu::uniform(frameBlock)),
          instances_(instances),
          shading_(shading) {}

    void draw(const Batch& batch) {
        const Part& part = frame_.model.parts()[batch.part];
        PartBuffers buffers = frame_.assets.buffers(batch.part);
        std::optional<PosedVertices> posed;
        if (batch.deformedPlacement != scene::kNone) {
            posed = frame_.casters.posedVertices(batch.deformedPlacement);
            buffers.positions = posed->positions.range();
            buffers.normals = posed->normals.range();
        }
        gpu::DrawProgram program{.depthTest =
                                     frame_.settings.reversedDepth ? gpu::DepthTest::Greater : gpu::DepthTest::Less};
        if (!part.material->doubleSided) {
            program.cull = batch.mirrored ? gpu::Cull::CounterClockwise : gpu::Cull::Clockwise;
        }
        if (frame_.settings.show == Show::Color) {
            bindForColor(program, part, buffers);
        } else {
            bindForMask(program, part, buffers);
        }
        commands_.bindIndices(buffers.indices);
        commands_.drawIndexed(static_cast<uint32_t>(part.mesh->indices.size()), batch.instanceCount, 0, 0,
                              batch.firstInstance);
    }

private:
    void bindForMask(gpu::DrawProgram& program, const Part& part, const PartBuffers& buffers) {
        if (part.solidity == Solidity::Whole) {
            program.vertex = &kSolidVertex;
            program.fragment = frame_.ownDepth ? &kSolidFragmentWithDepth : &kSolidFragment;
            bindStreams(commands_, program, buffers.positions, instances_, {});
            return bindOnce(program, nullptr, {frameBlock_});
        }
        const Assets& assets = frame_.assets;
        const MaterialBindings& material = assets.material(part);
        program.vertex = &kCutoutVertex;
        program.fragment = frame_.ownDepth ? &kCutoutFragmentWithDepth : &kCutoutFragment;
        bindStreams(commands_, program, buffers.positions, instances_,
                    std::array{assets.stream<glm::vec2>(buffers.uvs), assets.stream<glm::vec4>(buffers.colors, true)});
        bindOnce(program, &material, {frameBlock_, material.block, material.images[0], material.samplers[0]});
    }

    void bindForColor(gpu::DrawProgram& program, const Part& part, const PartBuffers& buffers) {
        const Assets& assets = frame_.assets;
        const MaterialBindings& material = assets.material(part);
        const scene::AlphaMode mode = part.material->alphaMode;
        const bool cutsOut = mode == scene::AlphaMode::Mask && part.solidity != Solidity::Whole;
        program.vertex = &kMaterialVertex;
        program.fragment = shading_.fragment;
        program.additive = shading_.additive;
        program.constants = {material.slotsInUse, cutsOut, part.seeThrough, shading_.sun, frame_.ownDepth};
        bindStreams(commands_, program, buffers.positions, instances_,
                    std::array{assets.stream<glm::vec2>(buffers.uvs), assets.stream<glm::vec4>(buffers.colors, true),
                               assets.stream<glm::vec2>(buffers.otherUvs), assets.stream<glm::vec3>(buffers.normals),
                               assets.stream<glm::vec4>(buffers.tangents)});
        std::vector bindings = {frameBlock_, material.block};
        for (uint32_t slot = 0; slot < kTextureSlots; ++slot) {
            bindings.insert(bindings.end(), {material.images[slot], material.samplers[slot]});
        }
        bindings.insert(bindings.end(), shading_.bindings.begin(), shading_.bindings.end());
        bindOnce(program, &material, bindings);
    }

    void bindOnce(const gpu::DrawProgram& program, const MaterialBindings* material, gpu::Bindings bindings) {
        const std::pair wanted(program, material);
        if (std::exchange(bound_, wanted) != wanted) commands_.bind(program, bindings);
    }

    gpu::Commands& commands_;
    const FrameInputs& frame_;
    gpu::Binding frameBlock_;
    gpu::BufferRange instances_;
    const MaterialShading& shading_;
    std::pair<gpu::DrawProgram, const MaterialBindings*> bound_;
};

void drawList(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock, const DrawList& list,
              const MaterialShading& shading) {
    commands.setViewport(frame.targets.viewport);
    if (list.batches.empty()) return;
    BatchRecorder recorder(commands, frame, frameBlock, commands.upload(std::as_bytes(std::span(list.instances))),
                           shading);
    for (const Batch& batch : list.batches) recorder.draw(batch);
}

/// Leaves the background in the viewport, and around it a depth that would ruin a fit that read it.
void clearViewportAlone(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock) {
    commands.beginPass({.depth = {targets.depth.get(), gpu::ClearValue{0.5F}}});
    commands.setViewport(targets.viewport);
    commands.bind({.vertex = &kBackgroundVertex, .depthTest = gpu::DepthTest::Always}, {gpu::uniform(frameBlock)});
    commands.draw(3, 1, 0, 0);
    commands.endPass();
}

}  // namespace

void drawGBuffer(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock) {
    const Targets& targets = frame.targets;
    const gpu::ClearValue zeros{};
    gpu::Pass pass{.colors = {{{targets.triangleNormals.get(), zeros}}}, .depth = {targets.depth.get()}};
    if (frame.settings.show == Show::Color) {
        pass.colors[1] = {targets.colorOcclusion.get(), zeros};
        pass.colors[2] = {targets.normalRoughness.get(), zeros};
        pass.colors[3] = {targets.emissiveMetallic.get(), zeros};
    }
    if (frame.settings.marginBefore + frame.settings.marginAfter == glm::uvec2(0)) {
        pass.depth.clear = gpu::ClearValue{frame.camera.backgroundDepth()};
    } else {
        clearViewportAlone(commands, targets, frameBlock);
    }

    commands.beginPass(pass);
    drawList(commands, frame, frameBlock, listVisible(frame, false),
             {.fragment = frame.ownDepth ? &kMaterialFragmentWithDepth : &kMaterialFragment});
    commands.endPass();
}

void drawSeeThroughParts(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                         const MaterialShading& shading) {
    drawList(commands, frame, frameBlock, listVisible(frame, true), shading);
}

}  // namespace sunfit::renderer

#include "bench/host_drawn.h"

#include <glm/gtc/matrix_transform.hpp>

#include "bench/fits.h"
#include "bench_shaders.h"
#include "src/shadows/resources.h"
#include "src/shadows/settings.h"

namespace sunfit::bench {
namespace {

using glm::vec3;
using glm::vec4;
using uint = uint32_t;
#include "bench/shaders/host_layout.h"

using renderer::require;
using renderer::Solidity;

sunfit_box boxOf(const scene::Box& box) {
    if (box.empty()) return {};
    return {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

template <typename Element>
void extend(std::vector<Element>& elements, const std::vector<Element>& more) {
    elements.insert(elements.end(), more.begin(), more.end());
}

}  // namespace

HostDrawn::HostDrawn(renderer::Headless& headless, const renderer::Model& model)
    : headless_(headless),
      context_(renderer::createContext(headless)),
      uploads_(headless),
      counter_(headless.device().createBuffer(sizeof(uint32_t))),
      triangles_(headless.device().createBuffer(sizeof(uint32_t), gpu::Memory::Readback)) {
    if (!headless.device().capabilities().indirectCount) {
        throw std::runtime_error("--host-drawn needs a device with VK_KHR_draw_indirect_count");
    }
    sunfit_view* view = nullptr;
    require(sunfit_view_create(context_.get(), nullptr, &view));
    view_.reset(view);

    const std::vector<ChunkedMesh> meshes = chunkedMeshesOf(model);
    const auto isPlain = [&](uint32_t part) {
        return model.parts()[part].solidity == Solidity::Whole && !model.parts()[part].deforms;
    };
    const std::vector<uint32_t> order = castingParts(model);
    std::vector<uint32_t> plain;
    std::copy_if(order.begin(), order.end(), std::back_inserter(plain), isPlain);
    if (!plain.empty()) addBatch(model, plain, meshes, scene::kNone);
    for (const uint32_t& index : order) {
        const renderer::Part& part = model.parts()[index];
        if (!isPlain(index) && !part.deforms) addBatch(model, {&index, 1}, meshes, scene::kNone);
        for (uint32_t i = 0; part.deforms && i < part.placementCount; ++i)
            addBatch(model, {&index, 1}, meshes, part.firstPlacement + i);
    }
    uploads_.flush();
}

void HostDrawn::addBatch(const renderer::Model& model, std::span<const uint32_t> parts,
                         std::span<const ChunkedMesh> meshes, uint32_t deformedPlacement) {
    const auto firstDraw = static_cast<uint32_t>(draws_.size());
    ChunkedMesh all;
    for (const uint32_t index : parts) {
        const renderer::Part& part = model.parts()[index];
        const bool rigid = deformedPlacement == scene::kNone;
        for (Chunk chunk : meshes[index].chunks) {
            chunk.firstIndex += static_cast<uint32_t>(all.indices.size());
            draws_.push_back({chunk, static_cast<uint32_t>(all.positions.size()),
                              rigid ? part.firstPlacement : deformedPlacement, rigid ? part.placementCount : 1});
        }
        extend(all.positions, meshes[index].positions);
        extend(all.uvAlphas, meshes[index].uvAlphas);
        extend(all.indices, meshes[index].indices);
    }
    batches_.push_back({parts.front(), deformedPlacement, firstDraw, static_cast<uint32_t>(draws_.size()) - firstDraw,
                        uploads_.add(all.positions), uploads_.add(all.uvAlphas), uploads_.addIndices(all.indices)});
}

void HostDrawn::record(gpu::Commands& commands, const renderer::FrameInputs& frame) {
    const shadows::Settings settings(frame.settings.shadows, headless_.device().capabilities());
    const sunfit_box box = boxOf(frame.model.bounds());
    sunfit_frame declared = frame.declared();
    declared.casters = nullptr;
    declared.host_casters = &box;
    declared.host_casters_unchanged = frame.model.scene().animation.empty();
    require(sunfit_context_begin_frame(context_.get(), headless_.frame(), headless_.frame() - 1));
    require(sunfit_view_configure(view_.get(), &frame.settings.shadows));
    require(headless_.fitView(commands, *view_, declared, frame.targets.depth.get(),
                              frame.settings.giveNormals ? frame.targets.triangleNormals.get() : nullptr));
    require(headless_.viewResources(*view_, maps_));
    cull(commands, frame, settings.cascadeCount);

    auto& vulkan = static_cast<gpu::vulkan::VulkanCommands&>(commands);
    vulkan.expectForeignPass(settings.depthFormat);
    std::function draw = [&](uint32_t cascade) { drawCascade(commands, frame, cascade); };
    const auto drawEach = [](void* user, VkCommandBuffer, uint32_t first, uint32_t count) {
        for (uint32_t i = 0; i < count; ++i) (*static_cast<decltype(draw)*>(user))(first + i);
    };
    require(sunfit_vk_view_draw(view_.get(), vulkan.handle(), drawEach, &draw));
    require(headless_.resolveView(commands, *view_, *frame.targets.mask));
    commands.copy(*counter_, *triangles_, 0);
}

void HostDrawn::cull(gpu::Commands& commands, const renderer::FrameInputs& frame, uint32_t cascadeCount) {
    commands.fill(*counter_, 0);
    const glm::dmat4 relativeFromWorld = glm::translate(glm::dmat4(1), -frame.camera.eye);
    std::vector<HostItem> items;
    for (uint32_t number = 0; number < draws_.size(); ++number) {
        const Draw& draw = draws_[number];
        for (const renderer::Placement& placed :
             frame.model.placements().subspan(draw.firstPlacement, draw.placementCount)) {
            const glm::dmat4 relativeFromPart = relativeFromWorld * placed.worldFromPart;
            const scene::Box box = placed.deformation == scene::kNone ? transformed(relativeFromPart, draw.chunk.bounds)
                                                                      : transformed(relativeFromWorld, placed.bounds);
            const renderer::InstanceRows rows(glm::transpose(relativeFromPart));
            items.push_back(
                {{rows[0], rows[1], rows[2]}, (box.min + box.max) / 2.0, number, (box.max - box.min) / 2.0});
        }
    }
    if (items.empty()) return;

    std::vector<HostDraw> arguments;
    uint32_t instances = 0;
    for (uint32_t cascade = 0; cascade < cascadeCount; ++cascade) {
        for (const Draw& draw : draws_) {
            arguments.push_back({draw.chunk.indexCount, 0, draw.chunk.firstIndex, draw.baseVertex, instances});
            instances += draw.placementCount;
        }
    }
    shadows::ensureBuffer(headless_.device(), arguments_, arguments.size() * sizeof(HostDraw));
    shadows::ensureBuffer(headless_.device(), instances_, instances * sizeof(renderer::InstanceRows));
    commands.copy(shadows::uploadAll(commands, arguments), *arguments_, 0);
    commands.barrier(gpu::kTransfer, gpu::kCompute);
    commands.dispatch(
        {&kHostCull},
        {gpu::uniform(maps_.fit.range()), gpu::storage(maps_.tiles.range()),
         gpu::storage(shadows::uploadAll(commands, items)), gpu::storage(*arguments_), gpu::storage(*instances_),
         gpu::storage(*counter_), gpu::uniform(commands.uploadValue(glm::uvec4(draws_.size())))},
        {gpu::groupsFor(items.size(), 64)});
    commands.endStage("host_cull");
}

void HostDrawn::drawCascade(gpu::Commands& commands, const renderer::FrameInputs& frame, uint32_t cascade) const {
    if (!arguments_) return;
    const gpu::Capabilities& device = headless_.device().capabilities();
    const gpu::Binding fit = gpu::uniform(maps_.fit.range());
    const gpu::Binding target = gpu::uniform(commands.uploadValue(glm::uvec4(cascade)));
    for (const Batch& batch : batches_) {
        const renderer::Part& part = frame.model.parts()[batch.part];
        const bool cutOut = part.solidity == Solidity::CutOut;
        constexpr std::array kVertexShaders = {&kHostVertex, &kHostCutoutVertex, &kHostLayeredVertex,
                                               &kHostLayeredCutoutVertex};
        gpu::DrawProgram program{.vertex = kVertexShaders[(device.layerOutput ? 2 : 0) + (cutOut ? 1 : 0)],
                                 .fragment = cutOut ? &kCutoutCasterFragment : nullptr,
                                 .depthClamp = device.depthClamp};
        const std::array uvAlphas = {frame.assets.stream<glm::vec3>(batch.uvAlphas)};
        renderer::bindStreams(commands, program, batch.positions, *instances_, {uvAlphas.data(), cutOut});
        if (batch.deformedPlacement != scene::kNone &&
            frame.model.placements()[batch.deformedPlacement].deformation != scene::kNone) {
            commands.bindVertices(0, frame.casters.posedVertices(batch.deformedPlacement).positions.range());
        }
        const renderer::MaterialBindings& material = frame.assets.material(part);
        commands.bind(program, {fit, material.block, material.images[0], material.samplers[0], target});
        commands.bindIndices(batch.indices);
        const uint64_t first = cascade * draws_.size() + batch.firstDraw;
        commands.drawIndexedIndirect({*arguments_, first * sizeof(HostDraw), batch.drawCount * sizeof(HostDraw)},
                                     sizeof(HostDraw), commands.uploadValue(batch.drawCount));
    }
}

renderer::ShadowWork HostDrawn::work() const {
    renderer::ShadowWork work;
    require(sunfit_view_get_info(view_.get(), &work.info));
    std::memcpy(&work.counters.triangles_rasterized, triangles_->mapped(), sizeof(uint32_t));
    return work;
}

}  // namespace sunfit::bench

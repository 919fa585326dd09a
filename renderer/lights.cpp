#include "renderer/lights.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "renderer/shaders/light_blocks.h"
#include "renderer_shaders.h"

namespace sunfit::renderer {
namespace {

// The picture's exposure is fixed, and at this one a lamp of some ten candelas lights a room.
constexpr float kRadiancePerLux = 0.1F;
constexpr float kHaloRadii = 14;

sunfit_light declare(const scene::Light& light, const scene::Pose& pose) {
    const glm::dmat4& worldFromNode = pose.worldFromNode[light.node];
    const double scale = glm::length(glm::dvec3(worldFromNode[2]));
    // A node that is scaled to nothing points nowhere.
    const glm::vec3 axis = scale > 0 ? glm::dvec3(worldFromNode[2]) / -scale : glm::dvec3(0, 0, -1);
    return {.position = {worldFromNode[3].x, worldFromNode[3].y, worldFromNode[3].z},
            .range = light.rangeMeters,
            .clearance = light.radiusMeters,
            .direction = {axis.x, axis.y, axis.z},
            .cone_radians = light.outerConeRadians};
}

LightBlock blockOf(const scene::Light& light, const sunfit_light& declared, const glm::dvec3& eye) {
    const glm::vec3 relative = glm::dvec3(declared.position[0], declared.position[1], declared.position[2]) - eye;
    LightBlock block{.relative = relative,
                     .rangeMeters = light.rangeMeters,
                     .axis = {declared.direction[0], declared.direction[1], declared.direction[2]},
                     .haloMeters = kHaloRadii * light.radiusMeters,
                     .color = light.color * light.candelas * kRadiancePerLux,
                     .radiusMeters = light.radiusMeters,
                     .bounds = {relative, light.rangeMeters},
                     .coneOffset = 1};
    if (light.outerConeRadians == 0) return block;
    const float outerCosine = std::cos(light.outerConeRadians);
    block.haloMeters = 0;
    block.coneScale = 1 / std::max(std::cos(light.innerConeRadians) - outerCosine, 1e-3F);
    block.coneOffset = -outerCosine * block.coneScale;
    if (outerCosine > 0.5F) {
        // The sphere through the cone's tip and rim.
        const float radius = 0.5F * light.rangeMeters / outerCosine;
        block.bounds = {relative + block.axis * radius, radius};
    }
    return block;
}

LightsHeader headerOf(const std::vector<LightBlock>& blocks, const FrameInputs& frame) {
    glm::dvec2 reach(std::numeric_limits<double>::infinity(), 0);
    for (const LightBlock& block : blocks) {
        const double viewMeters = -glm::dot(frame.camera.worldFromAxes[2], glm::dvec3(block.bounds));
        reach = {std::min(reach.x, viewMeters - block.bounds.w), std::max(reach.y, viewMeters + block.bounds.w)};
    }
    const double nearestMeters = std::max(reach.x, frame.view.nearMeters);
    return {.count = static_cast<uint32_t>(blocks.size()),
            .wordsPerCluster = gpu::groupsFor(blocks.size(), 32),
            .nearestMeters = static_cast<float>(nearestMeters),
            .spanMeters = static_cast<float>(std::max(reach.y - nearestMeters, 1e-6))};
}

}  // namespace

Lights::Lights(Backend& backend, sunfit_context& context)
    : backend_(backend), clusters_(backend.device().createBuffer(uint64_t{kLightClusters} * SUNFIT_MAX_LIGHTS / 8)) {
    sunfit_lights* shadows = nullptr;
    require(sunfit_lights_create(&context, nullptr, &shadows));
    shadows_.reset(shadows);
}

void Lights::record(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock) {
    std::vector<sunfit_light> declared;
    std::vector<LightBlock> blocks;
    for (const scene::Light& light : frame.model.scene().lights) {
        declared.push_back(declare(light, frame.model.pose()));
        blocks.push_back(blockOf(light, declared.back(), frame.camera.eye));
    }
    drawShadows(commands, frame, declared);

    const LightsHeader header = headerOf(blocks, frame);
    const size_t blockBytes = blocks.size() * sizeof(LightBlock);
    blocks_ = commands.transient(sizeof header + blockBytes);
    std::byte* mapped = blocks_.buffer->mapped() + blocks_.offset;
    std::memcpy(mapped, &header, sizeof header);
    std::memcpy(mapped + sizeof header, blocks.data(), blockBytes);
    commands.dispatch({&kLightClustersCompute},
                      {gpu::uniform(frameBlock), gpu::storage(blocks_), gpu::storage(*clusters_)},
                      {kLightClusters / kLightGroupSize * header.wordsPerCluster});
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kGraphics);
    commands.endStage("lights_clusters");
}

void Lights::drawShadows(gpu::Commands& commands, const FrameInputs& frame, const std::vector<sunfit_light>& lights) {
    // The sun's soft and exact filters are its own; lights then take the widest of theirs.
    const sunfit_lights_settings settings{.atlas_resolution = std::bit_floor(frame.settings.lightAtlasResolution),
                                          .filter = std::min(frame.settings.shadows.filter, SUNFIT_FILTER_PCF5)};
    const sunfit_lights_frame declared{.camera = frame.camera.declared,
                                       .lights = lights.data(),
                                       .light_count = static_cast<uint32_t>(lights.size()),
                                       .casters = frame.casters.handle(),
                                       .forget_history = frame.settings.forgetHistory};
    require(sunfit_lights_configure(shadows_.get(), &settings));
    require(backend_.drawLights(commands, *shadows_, declared));
    require(backend_.lightsResources(*shadows_, atlas_));
}

std::array<gpu::Binding, 6> Lights::bindings() const {
    return {gpu::storage(blocks_),        gpu::storage(*clusters_), gpu::storage(atlas_.table.range()),
            gpu::texture(*atlas_.depths), atlas_.wordBinding(),     gpu::sampler()};
}

}  // namespace sunfit::renderer

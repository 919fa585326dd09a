#include "src/shadows/gather/draws.h"

#include "shadow_shaders.h"
#include "src/shadows/gather/draw_list.h"

namespace sunfit::shadows {
namespace {

/// The CPU does not know the cascades' texels, so it takes the filter's reach in a map several times the casters' size.
double marginMeters(const glsl::SunfitLookup& lookup, const Box& casters) {
    return length(casters.high - casters.low) * (4 * lookup.reachTexels / lookup.resolution + lookup.sunTangent);
}

/// What a light can reach, or with `face` that face's part of it.
Volume volumeOf(const glsl::DrawnLight& drawn, std::optional<uint32_t> face) {
    const glsl::SunfitLightLens& lens = drawn.light.lens;
    const std::array axes{toVector(lens.axisZ), toVector(lens.axisX), toVector(lens.axisY)};
    Volume volume{toVector(drawn.positionHigh) + toVector(drawn.positionLow)};
    for (uint32_t side = 0; side < glsl::kSunfitLightFaces; ++side) {
        const auto outward = [&](uint32_t of) { return axes[of / 2] * (of % 2 == 0 ? 1 : -1); };
        if (!face || side == *face) {
            volume.planes.push_back({outward(side) * -1, lens.range});
        } else if (side / 2 != *face / 2) {
            volume.planes.push_back({normalized(outward(*face) * lens.edgeTangent - outward(side))});
        }
    }
    return volume;
}

}  // namespace

void PlainDraw::aim(const sunfit_frame& frame, bool hasDepth, const Settings& settings) {
    const bool allInView = hasDepth && frame.cover_box_count == 0 && frame.second_eye == nullptr;
    receivers_ = settings.culling && allInView ? frustumOf(frame.camera) : Volume{};
}

uint32_t PlainDraw::recordCascades(gpu::Commands& commands, const glsl::Frame& frame, const Fit& fit, const Maps& maps,
                                   const CasterBuffers* casters, const HostDraw& drawHostCasters) {
    const Vector towardSun = toVector(frame.lookup.towardSun);
    std::optional<DrawList> list;
    DrawList::Range all;
    if (casters != nullptr && casters->roster && towardSun != Vector{}) {
        const Roster& roster = *casters->roster;
        list.emplace(commands, *casters, frame.viewMask);
        const Volume casting = sweptToward(towardSun, receivers_, marginMeters(frame.lookup, roster.box()));
        all = list->add(roster.groupsTouching(casting), casting, 0);
        list->place(device_, shaders::placeInCascades, gpu::uniform(fit.grids()), frame.lookup, frame.cascadeCount,
                    placements_);
    }

    const bool atlas = maps.layout().atlas;
    const bool partlyKept = atlas && frame.frozenCascades != 0;
    uint32_t passes = 0;
    for (uint32_t cascade = 0; cascade < frame.cascadeCount; ++cascade) {
        if ((frame.frozenCascades >> cascade & 1U) != 0) continue;
        if (!atlas || passes == 0) {
            if (passes++ > 0) commands.endPass();
            commands.beginPass({.depth = {&maps.depths(), partlyKept ? std::nullopt : std::optional(gpu::ClearValue{})},
                                .firstLayer = atlas ? 0 : cascade});
        }
        commands.setViewport(maps.layout().squareOf(cascade));
        if (partlyKept) {
            commands.bind({.vertex = &shaders::clearSquare, .depthTest = gpu::DepthTest::Always}, {});
            commands.draw(3, 1, 0, 0);
        }
        if (list) list->draw(all, cascade, false);
        if (drawHostCasters) drawHostCasters(cascade, 1);
    }
    if (passes > 0) commands.endPass();
    return passes;
}

uint32_t PlainDraw::recordLights(gpu::Commands& commands, const CasterBuffers& casters, uint32_t viewMask,
                                 const std::vector<glsl::DrawnLight>& lights, const gpu::Image& atlas) {
    const Roster& roster = *casters.roster;
    DrawList list(commands, casters, viewMask);
    std::vector<std::pair<gpu::Rect, DrawList::Range>> tiles;
    for (uint32_t index = 0; index < lights.size(); ++index) {
        const std::vector inRange = roster.groupsTouching(volumeOf(lights[index], {}));
        for (uint32_t face = 0; face < glsl::kSunfitLightFaces; ++face) {
            if (const std::optional<gpu::Rect> tile = tileOf(lights[index].light, face)) {
                tiles.emplace_back(
                    *tile, list.add(inRange, volumeOf(lights[index], face), index * glsl::kSunfitLightFaces + face));
            }
        }
    }
    list.place(device_, shaders::placeInLights, gpu::storage(uploadAll(commands, lights)), {}, 1, placements_);

    commands.beginPass({.depth = {&atlas, gpu::ClearValue{}}});
    for (const auto& [tile, draws] : tiles) {
        commands.setViewport(tile);
        list.draw(draws, 0, true);
    }
    commands.endPass();
    return 1;
}

}  // namespace sunfit::shadows

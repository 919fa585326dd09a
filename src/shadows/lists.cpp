#include "src/shadows/lists.h"

#include "shadow_shaders.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

// Together 59 MiB at most. Only triangles that cover a texel which will be read are listed.
constexpr uint64_t kMostSurvivors = uint64_t{512} << 10;
constexpr uint64_t kMostTrianglesForHardware = uint64_t{960} << 10;
// No device with multi-draw allows fewer.
constexpr uint64_t kMostDirectDraws = 65535;
constexpr uint64_t kMostTrianglesForJobs = uint64_t{768} << 10;
constexpr uint64_t kMostOccluders = uint64_t{64} << 10;
constexpr uint64_t kMostWide = uint64_t{64} << 10;
constexpr uint64_t kMostJobs = uint64_t{2560} << 10;

}  // namespace

Lists::Lists(gpu::Device& device, uint32_t maxEntries)
    : device_(device),
      maxEntries_(maxEntries != 0 ? maxEntries : UINT32_MAX),
      header_(device.createBuffer(sizeof(glsl::Lists))) {}

uint32_t Lists::reserveList(BufferPointer& list, uint64_t wanted, uint64_t cap, uint64_t entryBytes) {
    const uint64_t entries = std::min({wanted, cap, mostEntries(device_.capabilities(), entryBytes)});
    ensureBuffer(device_, list, std::max<uint64_t>(entries, 1) * entryBytes, "caster list");
    return static_cast<uint32_t>(entries);
}

void Lists::reserve(const CasterTotals& casters, const Settings& settings) {
    const uint64_t bundles = casters.bundles * settings.cascadeCount;
    if (reserveList(bundles_, bundles, UINT32_MAX / glsl::kBundleClusters, sizeof(glsl::Bundle)) < bundles) {
        fail(SUNFIT_LIMIT_EXCEEDED, "the casters have ", casters.triangles,
             " triangles over all instances, which is more than this device can cull for ", settings.cascadeCount,
             " cascades");
    }
    const bool jobs = settings.rasterizers.largeInCompute || settings.exact;
    const uint64_t triangles = casters.triangles * settings.cascadeCount;
    const auto capped = [&](uint64_t cap) { return std::min<uint64_t>(cap, maxEntries_); };
    batch_.survivorCapacity = reserveList(survivors_, casters.clusters * settings.cascadeCount, capped(kMostSurvivors),
                                          sizeof(glsl::Survivor));
    batch_.triangleCapacity =
        reserveList(triangles_, triangles, capped(jobs ? kMostTrianglesForJobs : kMostTrianglesForHardware),
                    sizeof(glsl::LargeTriangle));
    batch_.jobCapacity = reserveList(jobs_, jobs ? triangles * std::max(settings.resolution / 8, 512U) : 0,
                                     capped(kMostJobs), sizeof(uint32_t));
    batch_.occluderCapacity =
        reserveList(occluders_, settings.culling ? triangles : 0, capped(kMostOccluders), sizeof(uint32_t));
    // An entry here is four of each part of the buffer that bins.glsl describes.
    batch_.wideCapacity = 4 * reserveList(wide_, jobs ? gpu::groupsFor(casters.triangles, 4) : 0, capped(kMostWide) / 4,
                                          sizeof(glsl::uvec4) * (2 * settings.cascadeCount + 1));
    batch_.cascadeCount = settings.cascadeCount;
    // A GPU with little fixed-function hardware gains more from having each triangle culled for it.
    const gpu::Capabilities& device = device_.capabilities();
    const bool direct = !settings.rasterizers.smallInCompute && device.indirectCount &&
                        device.kind != gpu::Capabilities::Kind::ComputeGpu;
    batch_.directCapacity = reserveList(directDraws_, direct ? casters.clusters * settings.cascadeCount : 0,
                                        capped(kMostDirectDraws), sizeof(glsl::DirectDraw)) /
                            settings.cascadeCount;

    batch_.viewMask = settings.viewMask;

    // lavapipe ends a thread's loops after 65,535 turns in all, so there a spilled cluster is shared among more groups.
    const bool software = device.kind == gpu::Capabilities::Kind::Software;
    spillBands_ = software ? std::clamp(settings.resolution * settings.resolution / 32768, 1U,
                                        device.maxDispatchGroups / glsl::kBundleClusters)
                           : 1;
}

void Lists::reset(gpu::Commands& commands, const Tiles& tiles, bool newFrame) const {
    commands.dispatch({&shaders::resetLists, {newFrame}},
                      {gpu::storage(*header_), gpu::storage(tiles.floors()), gpu::storage(tiles.clears()),
                       gpu::uniform(commands.uploadValue(glsl::uvec4{spillBands_}))},
                      {});
}

uint64_t Lists::bytes() const {
    return bytesOf({&header_, &bundles_, &survivors_, &triangles_, &directDraws_, &jobs_, &wide_, &occluders_});
}

}  // namespace sunfit::shadows

#include "apps/json.h"

#include <nlohmann/json.hpp>

namespace sunfit::apps {
namespace {

using Json = nlohmann::ordered_json;

std::string document(const std::string& device, const char* listName, const Json& list) {
    // Names come from users' files, and need not be UTF-8.
    return Json{{"device", device}, {listName, list}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void addWork(Json& object, const renderer::ShadowWork& work) {
    object["shadow_map_bytes"] = work.info.map_bytes;
    object["working_bytes"] = work.info.working_bytes;
    object["shadow_render_passes"] = work.info.render_passes;
    object["triangles_rasterized"] = work.counters.triangles_rasterized;
    object["triangles_in_compute"] = work.counters.triangles_in_compute;
    object["clusters_spilled"] = work.counters.clusters_spilled;
    object["tiles_drawn"] = work.counters.tiles_drawn;
}

void addStages(Json& object, std::span<const renderer::StageTime> stages) {
    for (const renderer::StageTime& stage : stages) object[stage.name] = stage.milliseconds;
}

Json rowOf(const bench::Row& row) {
    Json object{{"view", row.view}, {"technique", nameOf(row.technique)}};
    if (row.computeMaxTexels != 0) object["compute_max_texels"] = row.computeMaxTexels;
    if (row.score) {
        object["wrong_percent"] = 100 * row.score->wrongShare();
        object["scored_pixels"] = row.score->scored;
        object["wrongly_lit"] = row.score->wronglyLit;
        object["wrongly_shadowed"] = row.score->wronglyShadowed;
        if (row.score->meanAbsoluteError) object["mean_absolute_error"] = *row.score->meanAbsoluteError;
    }
    if (row.layout) {
        object["layout"] = nameOf(row.layout->passes);
        object["cascades"] = row.layout->cascadeCount;
        object["bytes_loaded"] = row.layout->bytesLoaded;
        object["bytes_stored"] = row.layout->bytesStored;
    }
    return object;
}

}  // namespace

std::string statisticsJson(const std::string& device,
                           std::span<const std::pair<std::string, renderer::Statistics>> frames) {
    Json list = Json::array();
    for (const auto& [name, statistics] : frames) {
        Json& frame = list.emplace_back(Json{{"name", name}});
        addWork(frame, statistics.work);
        frame["cpu_ms"] = statistics.shadowsCpuMs;
        frame["gpu_ms"]["shadows"] = statistics.shadowsGpuMs;
        addStages(frame["gpu_ms"], statistics.stages);
    }
    return document(device, "frames", list);
}

std::string compareJson(const std::string& device, std::span<const bench::Row> rows) {
    Json list = Json::array();
    for (const bench::Row& row : rows) list.push_back(rowOf(row));
    return document(device, "rows", list);
}

std::string benchJson(const std::string& device, std::span<const bench::Row> rows) {
    Json list = Json::array();
    for (const bench::Row& row : rows) {
        Json& object = list.emplace_back(rowOf(row));
        object["gpu_ms"] = row.median.shadowsGpuMs;
        object["slowest_gpu_ms"] = row.slowestGpuMs;
        object["cpu_ms"] = row.median.shadowsCpuMs;
        addWork(object, row.median.work);
        addStages(object["stages_ms"], row.median.stages);
    }
    return document(device, "rows", list);
}

}  // namespace sunfit::apps

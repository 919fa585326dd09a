#include "scene/views_file.h"

#include <set>

#include <nlohmann/json.hpp>

#include "scene/finite.h"
#include "scene/input.h"
#include "scene/json.h"

namespace sunfit::scene {
namespace {

std::string describe(const glm::dvec3& vector) { return fmt::format("{},{},{}", vector.x, vector.y, vector.z); }

/// The GPU divides by these lengths in single precision.
void requirePositive(std::string_view key, double meters) {
    if (!(meters > 0)) fail("{} is {}, but must be greater than 0", key, meters);
    if (!std::isnormal(static_cast<float>(meters))) fail("{} is {}, which single precision cannot hold", key, meters);
}

void requireFinite(std::string_view key, const glm::dvec3& vector) {
    if (!isFinite(glm::vec3(vector))) fail("{} is {}, but must be finite in single precision", key, describe(vector));
}

const Json& required(const Json& entry, const char* key) {
    if (!entry.contains(key)) fail("{} is missing", key);
    return entry[key];
}

std::optional<double> readNumber(const Json& entry, const char* key, std::optional<double> otherwise) {
    if (!entry.contains(key) || entry[key].is_null()) return otherwise;
    if (!entry[key].is_number()) failValue(key, entry[key], "a number");
    return entry[key].get<double>();
}

glm::dvec3 readVector(const Json& entry, const char* key) {
    const Json& value = required(entry, key);
    const auto isNumber = [](const Json& element) { return element.is_number(); };
    if (!value.is_array() || value.size() != 3 || !std::all_of(value.begin(), value.end(), isNumber)) {
        failValue(key, value, "a list of three numbers");
    }
    return {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

bool isPlainFileName(const std::string& name) {
    constexpr size_t kMostBytes = 240;  // Leaves room for an extension in the 255 that file systems allow.
    const auto forbidden = [](unsigned char byte) { return byte < ' ' || byte == '/' || byte == '\\'; };
    return !name.empty() && name.size() <= kMostBytes && name != "." && name != ".." &&
           std::none_of(name.begin(), name.end(), forbidden);
}

std::string readName(const Json& entry) {
    const Json& name = required(entry, "name");
    if (!name.is_string() || !isPlainFileName(name.get<std::string>())) {
        failValue("name", name, "a plain file name in quotes, without a folder");
    }
    return name.get<std::string>();
}

View readView(const Json& entry, const View& defaults) {
    if (!entry.is_object()) failValue("it", entry, "an object");
    View view{.name = readName(entry), .eye = readVector(entry, "eye"), .target = readVector(entry, "target")};
    view.fovDegrees = *readNumber(entry, "fov", defaults.fovDegrees);
    view.orthoHeightMeters =
        readNumber(entry, "ortho", entry.contains("fov") ? std::nullopt : defaults.orthoHeightMeters);
    view.nearMeters = *readNumber(entry, "near", defaults.nearMeters);
    if (entry.value("far", Json()) != "inf") view.farMeters = *readNumber(entry, "far", defaults.farMeters);
    view.seconds = readNumber(entry, "time", defaults.seconds);
    if (!entry.contains("sun")) {
        view.towardSun = defaults.towardSun;
    } else if (!entry["sun"].is_null() && entry["sun"] != "none") {
        view.towardSun = unitSunDirection(readVector(entry, "sun"));
    }
    validateView(view);
    return view;
}

std::vector<View> readViews(const Json& root, const View& defaults) {
    const Json& entries = required(root, "views");
    if (!entries.is_array() || entries.empty()) failValue("views", entries, "a list of at least one view");
    std::vector<View> views;
    std::set<std::string> names;
    for (const Json& entry : entries) {
        withContext(fmt::format("views[{}]", views.size()), [&] {
            views.push_back(readView(entry, defaults));
            if (!names.insert(views.back().name).second) fail("name \"{}\" is used twice", views.back().name);
        });
    }
    return views;
}

}  // namespace

std::vector<View> loadViews(const std::filesystem::path& path, const View& defaults) {
    return withContext(path.string(), [&] { return readViews(parseJson(readFile(path)), defaults); });
}

void validateView(const View& view) {
    requireFinite("eye", view.eye);
    requireFinite("target", view.target);
    requireFinite("up", view.up);
    if (glm::vec3(view.target - view.eye) == glm::vec3(0)) {
        fail("target is {}, but must differ from eye", describe(view.target));
    }
    if (glm::vec3(view.up) == glm::vec3(0)) fail("up is {}, but must not be zero", describe(view.up));
    if (!(view.fovDegrees > 0 && view.fovDegrees < 180)) {
        fail("fov is {}, but must be between 0 and 180 degrees", view.fovDegrees);
    }
    requirePositive("fov", view.fovDegrees);
    if (view.orthoHeightMeters) {
        requirePositive("ortho", *view.orthoHeightMeters);
        if (!isFinite(static_cast<float>(view.nearMeters))) fail("near is {}, but must be finite", view.nearMeters);
    } else {
        requirePositive("near", view.nearMeters);
    }
    if (!(view.farMeters > view.nearMeters)) {
        fail("far is {}, but must be greater than near, which is {}", view.farMeters, view.nearMeters);
    }
    if (view.towardSun) unitSunDirection(*view.towardSun);
    if (view.seconds && !isFinite(*view.seconds)) fail("time is {}, but must be finite", *view.seconds);
}

glm::dvec3 unitSunDirection(const glm::dvec3& towardSun) {
    const double largest = std::max({std::abs(towardSun.x), std::abs(towardSun.y), std::abs(towardSun.z)});
    if (!isFinite(towardSun) || largest == 0) fail("sun is {}, but must be finite and not zero", describe(towardSun));
    // Dividing first keeps the squares from overflowing or vanishing.
    return glm::normalize(towardSun / largest);
}

}  // namespace sunfit::scene

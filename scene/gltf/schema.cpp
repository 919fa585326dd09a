#include "scene/gltf/schema.h"

#include <nlohmann/json.hpp>

#include "scene/finite.h"
#include "scene/input_limits.h"

namespace sunfit::scene::gltf {
namespace {

constexpr std::string_view kReadExtensions[] = {"EXT_mesh_gpu_instancing",
                                                "EXT_meshopt_compression",
                                                "EXT_texture_webp",
                                                "KHR_draco_mesh_compression",
                                                "KHR_lights_punctual",
                                                "KHR_materials_emissive_strength",
                                                "KHR_materials_pbrSpecularGlossiness",
                                                "KHR_materials_transmission",
                                                "KHR_materials_unlit",
                                                "KHR_mesh_quantization",
                                                "KHR_texture_transform"};

/// Without these a surface looks different, but lies in the same place.
constexpr std::string_view kAppearanceExtensions[] = {"EXT_lights_ies",
                                                      "EXT_lights_image_based",
                                                      "EXT_texture_astc",
                                                      "EXT_texture_avif",
                                                      "KHR_materials_anisotropy",
                                                      "KHR_materials_clearcoat",
                                                      "KHR_materials_common",
                                                      "KHR_materials_diffuse_transmission",
                                                      "KHR_materials_dispersion",
                                                      "KHR_materials_ior",
                                                      "KHR_materials_iridescence",
                                                      "KHR_materials_sheen",
                                                      "KHR_materials_specular",
                                                      "KHR_materials_variants",
                                                      "KHR_materials_volume",
                                                      "KHR_techniques_webgl",
                                                      "KHR_texture_basisu",
                                                      "KHR_xmp_json_ld",
                                                      "MSFT_packing_normalRoughnessMetallic",
                                                      "MSFT_packing_occlusionRoughnessMetallic",
                                                      "MSFT_texture_dds"};

enum class Kind { Text, Flag, Number, Numbers, Integer, Size, Index, Object };

/// In `path`, `*` is each entry of a list, `#` each member of an object, `a|b` both members, and a last `!` marks a
/// member that must be there.
struct Rule {
    std::string_view path;
    Kind kind = Kind::Text;
    std::string_view list;  ///< What an Index points into.
    size_t length = 0;      ///< How many Numbers.
};

constexpr Rule indexInto(std::string_view list, std::string_view path) { return {path, Kind::Index, list}; }
constexpr Rule numbers(size_t length, std::string_view path) { return {path, Kind::Numbers, {}, length}; }

constexpr Rule kRootRules[] = {
    {"accessors|buffers|bufferViews|cameras|images|materials|meshes|nodes|samplers|scenes|skins|textures/*",
     Kind::Object},
    indexInto("scenes", "scene"),
    indexInto("nodes", "scenes/*/nodes/*"),

    {"buffers|images/*/uri", Kind::Text},
    {"images/*/name", Kind::Text},
    {"buffers|bufferViews/*/byteLength!", Kind::Size},
    {"bufferViews/*/byteOffset|byteStride", Kind::Size},
    indexInto("buffers", "bufferViews/*/buffer!"),
    indexInto("buffers", "bufferViews/*/extensions/EXT_meshopt_compression/buffer!"),
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteOffset|byteLength!|byteStride!|count!", Kind::Integer},
    {"bufferViews/*/extensions/EXT_meshopt_compression/mode!|filter", Kind::Text},

    indexInto("bufferViews", "accessors|images/*/bufferView"),
    {"accessors/*/byteOffset|count!|componentType!", Kind::Size},
    {"accessors/*/normalized", Kind::Flag},
    {"accessors/*/sparse/count!", Kind::Integer},
    indexInto("bufferViews", "accessors/*/sparse/indices!|values!/bufferView!"),
    {"accessors/*/sparse/indices|values/byteOffset|componentType", Kind::Integer},

    {"meshes|nodes/*/weights/*", Kind::Number},
    indexInto("accessors", "meshes/*/primitives/*/attributes!/#"),
    indexInto("accessors", "meshes/*/primitives/*/targets/*/#"),
    indexInto("accessors", "meshes/*/primitives/*/indices"),
    indexInto("materials", "meshes/*/primitives/*/material"),
    {"meshes/*/primitives/*/mode", Kind::Integer},
    indexInto("bufferViews", "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView!"),
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/attributes!/#", Kind::Integer},

    indexInto("nodes", "nodes/*/children/*"),
    indexInto("meshes", "nodes/*/mesh"),
    indexInto("skins", "nodes/*/skin"),
    indexInto("cameras", "nodes/*/camera"),
    numbers(3, "nodes/*/translation|scale"),
    numbers(4, "nodes/*/rotation"),
    numbers(16, "nodes/*/matrix"),
    indexInto("accessors", "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/#"),
    indexInto("extensions/KHR_lights_punctual/lights", "nodes/*/extensions/KHR_lights_punctual/light!"),
    numbers(3, "extensions/KHR_lights_punctual/lights/*/color"),
    {"extensions/KHR_lights_punctual/lights/*/intensity|range", Kind::Number},
    {"extensions/KHR_lights_punctual/lights/*/spot/innerConeAngle|outerConeAngle", Kind::Number},
    {"cameras/*/perspective|orthographic/yfov|ymag|znear|zfar", Kind::Number},

    indexInto("nodes", "skins/*/joints!/*"),
    indexInto("accessors", "skins/*/inverseBindMatrices"),
    indexInto("accessors", "animations/*/samplers/*/input!|output!"),
    {"animations/*/samplers/*/interpolation", Kind::Text},
    {"animations/*/channels/*/sampler!", Kind::Integer},
    {"animations/*/channels/*/target!/path!", Kind::Text},
    indexInto("nodes", "animations/*/channels/*/target/node"),

    {"materials/*/alphaMode", Kind::Text},
    {"materials/*/alphaCutoff", Kind::Number},
    {"materials/*/doubleSided", Kind::Flag},
    numbers(3, "materials/*/emissiveFactor"),
    {"materials/*/normalTexture|occlusionTexture/scale|strength", Kind::Number},
    numbers(4, "materials/*/pbrMetallicRoughness/baseColorFactor"),
    {"materials/*/pbrMetallicRoughness/metallicFactor|roughnessFactor", Kind::Number},
    {"materials/*/extensions/KHR_materials_emissive_strength/emissiveStrength", Kind::Number},
    {"materials/*/extensions/KHR_materials_transmission/transmissionFactor", Kind::Number},
    numbers(4, "materials/*/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor"),
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", Kind::Number},

    indexInto("samplers", "textures/*/sampler"),
    indexInto("images", "textures/*/source"),
    indexInto("images", "textures/*/extensions/EXT_texture_webp|KHR_texture_basisu/source"),
    {"samplers/*/magFilter|wrapS|wrapT", Kind::Integer},
};

constexpr std::string_view kTextureReferences[] = {
    "materials/*/normalTexture|occlusionTexture|emissiveTexture",
    "materials/*/pbrMetallicRoughness/baseColorTexture|metallicRoughnessTexture",
    "materials/*/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"};

constexpr Rule kTextureReferenceRules[] = {
    indexInto("textures", "index!"),
    {"texCoord", Kind::Integer},
    {"extensions/KHR_texture_transform/texCoord", Kind::Integer},
    {"extensions/KHR_texture_transform/rotation", Kind::Number},
    numbers(2, "extensions/KHR_texture_transform/offset|scale"),
};

/// Removes and returns what comes before the first `separator`.
std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), head.size() + 1));
    return head;
}

size_t listSize(const Json& root, std::string_view path) {
    const Json* value = &root;
    while (!path.empty()) {
        const auto member = value->find(takeUntil(path, '/'));
        if (member == value->end()) return 0;
        value = &*member;
    }
    return value->is_array() ? value->size() : 0;
}

bool fitsFloat(const Json& value) { return value.is_number() && isFinite(value.get<float>()); }

/// Applies one rule to every value on its path.
class RuleCheck {
public:
    RuleCheck(const Json& root, const Rule& rule) : rule_(rule), listSize_(listSize(root, rule.list)) {}

    void follow(Json& value, std::string_view path) {
        if (path.empty()) return check(value);
        std::string_view step = takeUntil(path, '/');
        if (step == "*") {
            require(value.is_array(), value, "a list");
            requireWithin(kListEntries, value.size());
            for (size_t i = 0; i < value.size(); ++i) descend(value[i], "[" + std::to_string(i) + "]", path);
            return;
        }
        require(value.is_object(), value, "an object");
        if (step == "#") {
            for (auto member = value.begin(); member != value.end(); ++member)
                descend(*member, "." + member.key(), path);
            return;
        }
        while (!step.empty()) followMember(value, takeUntil(step, '|'), path);
    }

private:
    void followMember(Json& object, std::string_view name, std::string_view path) {
        const bool required = name.ends_with('!');
        const std::string key(takeUntil(name, '!'));
        const auto member = object.find(key);
        if (member != object.end() && !member->is_null()) return descend(*member, "." + key, path);
        if (required) fail("{} is missing", (place_ + "." + key).substr(1));
        object.erase(key);
    }

    void descend(Json& value, const std::string& step, std::string_view path) {
        place_ += step;
        follow(value, path);
        place_.resize(place_.size() - step.size());
    }

    void require(bool holds, const Json& value, std::string_view expected) const {
        if (!holds) failValue(place_.empty() ? "the JSON" : place_.substr(1), value, expected);
    }

    void requireWholeBelow(uint64_t end, Json& value) const {
        const double number = value.is_number() ? value.get<double>() : -1;
        if (number < 0 || number >= static_cast<double>(end) || number != std::floor(number)) {
            require(false, value,
                    rule_.kind == Kind::Index ? fmt::format("an index into the file's {} {}", end, rule_.list)
                                              : fmt::format("a whole number from 0 to {}", end - 1));
        }
        value = static_cast<uint64_t>(number);
    }

    void check(Json& value) const {
        switch (rule_.kind) {
            case Kind::Text:
                return require(value.is_string(), value, "a string");
            case Kind::Flag:
                return require(value.is_boolean(), value, "true or false");
            case Kind::Object:
                return require(value.is_object(), value, "an object");
            case Kind::Number:
                return require(fitsFloat(value), value, "a number that is finite in single precision");
            case Kind::Numbers:
                return require(value.is_array() && value.size() == rule_.length &&
                                   std::all_of(value.begin(), value.end(), fitsFloat),
                               value, fmt::format("{} numbers that are finite in single precision", rule_.length));
            case Kind::Integer:
                return requireWholeBelow(uint64_t{1} << 31, value);
            case Kind::Size:
                return requireWholeBelow(uint64_t{1} << 40, value);
            case Kind::Index:
                return requireWholeBelow(listSize_, value);
        }
    }

    Rule rule_;
    size_t listSize_;
    std::string place_;
};

void checkVersionAndExtensions(Json& root) {
    for (const Rule& rule : {Rule{"asset!/version!"}, Rule{"extensionsRequired/*"}}) {
        RuleCheck(root, rule).follow(root, rule.path);
    }
    const Json& version = root["asset"]["version"];
    if (!version.get<std::string>().starts_with("2.")) failValue("asset.version", version, "glTF \"2.0\"");

    for (const Json& extension : root.value("extensionsRequired", Json::array())) {
        const auto name = extension.get<std::string>();
        const auto isIn = [&](std::span<const std::string_view> names) {
            return std::find(names.begin(), names.end(), name) != names.end();
        };
        if (!isIn(kReadExtensions) && !isIn(kAppearanceExtensions))
            fail("the required extension {} is not supported", name);
    }
}

}  // namespace

void checkSchema(Json& root) {
    checkVersionAndExtensions(root);
    for (const Rule& rule : kRootRules) RuleCheck(root, rule).follow(root, rule.path);
    for (const std::string_view reference : kTextureReferences) {
        for (const Rule& rule : kTextureReferenceRules) {
            RuleCheck(root, rule).follow(root, fmt::format("{}/{}", reference, rule.path));
        }
    }
}

}  // namespace sunfit::scene::gltf

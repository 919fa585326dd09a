// A scene as the programs hold it: plain, validated data. Metres, right-handed, +Y up.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <glm/ext/quaternion_double.hpp>
#include <glm/glm.hpp>

namespace sunfit::scene {

inline constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

struct Box {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x; }
    void grow(const glm::dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    int longestAxis() const {
        const glm::dvec3 size = max - min;
        if (size.x >= size.y && size.x >= size.z) return 0;
        return size.y >= size.z ? 1 : 2;
    }
    /// Corner `index`, 0 to 7; bits 0, 1 and 2 choose the greater X, Y and Z.
    glm::dvec3 corner(int index) const {
        return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y, (index & 4) != 0 ? max.z : min.z};
    }
};

/// Eight-bit RGBA, top row first.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> rgba;
};

enum class Wrap { Repeat, Clamp, Mirror };

struct Texture {
    uint32_t image = kNone;  ///< kNone: the material's factor stands alone.
    uint32_t uvSet = 0;      ///< 0 or 1.
    glm::mat3 imageFromUv{1};
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool nearest = false;
};

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metal-roughness model; colours are linear.
struct Material {
    std::string name;
    glm::vec4 baseColor{1};
    float metallic = 1;
    float roughness = 1;
    glm::vec3 emissive{0};
    float normalScale = 1;
    float occlusionStrength = 1;
    float transmission = 0;
    Texture baseColorTexture;
    Texture metallicRoughnessTexture;
    Texture normalTexture;
    Texture occlusionTexture;
    Texture emissiveTexture;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;

    /// Glass neither casts nor counts as the surface that a pixel of the mask sees.
    bool solid() const { return transmission == 0; }
    /// The surface exists where alpha reaches this. Alpha is the factor, times the vertex colour's, times one bilinear
    /// sample of the full-size base colour image.
    float solidAlpha() const {
        if (alphaMode == AlphaMode::Opaque) return 0;
        return alphaMode == AlphaMode::Mask ? alphaCutoff : 0.5F;
    }
};

struct MorphTarget {
    std::vector<glm::vec3> positionOffsets;  ///< One a vertex.
    std::vector<glm::vec3> normalOffsets;    ///< One a vertex, or empty.
};

/// A triangle list with one material, at least one triangle and finite positions. Every attribute but the positions
/// is either empty or has an entry for each vertex.
struct Mesh {
    std::string name;
    std::vector<glm::vec3> positions;
    std::vector<uint32_t> indices;
    std::vector<glm::vec3> normals;  ///< Empty: shade flat.
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, 2> uvs;
    std::vector<glm::vec4> colors;
    uint32_t jointsPerVertex = 0;  ///< A multiple of four.
    std::vector<uint16_t> joints;  ///< `jointsPerVertex` a vertex, all within every skin that the mesh is used with.
    std::vector<float> weights;    ///< As `joints`; each vertex's sum to one.
    std::vector<MorphTarget> morphTargets;
    uint32_t material = 0;  ///< Always a valid index.
};

/// Parents come before their children.
struct Node {
    std::string name;
    uint32_t parent = kNone;
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    std::optional<glm::dmat4> parentFromNode;  ///< Replaces the three above.
    std::vector<float> morphWeights;
};

struct Skin {
    std::vector<uint32_t> jointNodes;
    std::vector<glm::dmat4> jointFromMesh;
};

struct Instance {
    uint32_t mesh = 0;
    uint32_t node = kNone;  ///< kNone: placed in the world by `nodeFromMesh` alone.
    glm::dmat4 nodeFromMesh{1};
    uint32_t skin = kNone;
};

enum class AnimatedProperty { Translation, Rotation, Scale, MorphWeights };
enum class Interpolation { Step, Linear, CubicSpline };

/// Keys laid out as in glTF: rotations are XYZW, and a cubic key is in-tangent, value, out-tangent.
struct Channel {
    uint32_t node = 0;
    AnimatedProperty property = AnimatedProperty::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> seconds;
    std::vector<float> values;
};

/// Looks along its node's -Z.
struct Camera {
    uint32_t node = 0;
    double fovDegrees = 50;
    std::optional<double> orthoHeightMeters;
    double nearMeters = 0.1;
    double farMeters = std::numeric_limits<double>::infinity();
};

/// Shines along its node's -Z.
struct Sun {
    uint32_t node = 0;
    glm::vec3 color{1};
};

/// A point light, or a spot that shines along its node's -Z.
struct Light {
    uint32_t node = 0;
    glm::vec3 color{1};
    float candelas = 1;
    float rangeMeters = 1;
    float radiusMeters = 0;  ///< Of its bulb, within which nothing casts.
    float innerConeRadians = 0;
    float outerConeRadians = 0;  ///< Zero: a point light.
};

struct Scene {
    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Instance> instances;
    std::vector<Channel> animation;  ///< The file's first.
    std::optional<Camera> camera;    ///< The file's first.
    std::optional<Sun> sun;          ///< The file's first directional light.
    std::optional<Sun> secondSun;
    std::vector<Light> lights;
    bool night = false;  ///< The sky is dark, and the sun is the moon.
    std::vector<std::string> warnings;
};

}  // namespace sunfit::scene

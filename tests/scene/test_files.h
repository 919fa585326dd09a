// Files that the tests write for themselves.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include <gmock/gmock.h>

#include "scene/gltf/load.h"
#include "scene/json.h"

namespace sunfit::scene::test {

template <typename Element>
std::string asBytes(const std::vector<Element>& elements) {
    return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

/// A fresh folder, removed with this object.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

/// Starts as one node with the triangle (0,0,0) (1,0,0) (0,1,0) in accessor 0, and one unused default material.
/// Places are JSON pointers, in which `@` stands for the first primitive; values are JSON text.
class GltfFile {
public:
    GltfFile();
    ~GltfFile();

    GltfFile& set(std::string place, const std::string& value);
    GltfFile& set(std::string place, int value) { return set(std::move(place), std::to_string(value)); }

    int addView(std::string_view bytes);

    /// Adds an accessor of `type` ("VEC3") over `numbers`, and puts its index at `place`.
    template <typename Number = float>
    int add(const std::string& place, const std::string& type, const std::vector<Number>& numbers,
            bool normalized = false) {
        constexpr int kByte = 5120;
        constexpr int kFloat = 5126;
        const int integerType =
            kByte + (sizeof(Number) == 4 ? 4 : 2 * (sizeof(Number) - 1)) + std::is_unsigned_v<Number>;
        return addAccessor(place, type, asBytes(numbers), std::is_floating_point_v<Number> ? kFloat : integerType,
                           numbers.size(), normalized);
    }

    /// Gives the first material a base colour texture of these bytes, and the first primitive that material.
    GltfFile& setImage(std::string_view encoded);
    /// Gives the first primitive, of three vertices, a skin of two new nodes; each vertex follows the second.
    GltfFile& addSkin();
    /// Animates the first node.
    GltfFile& addChannel(const std::string& path, const std::string& type, const std::vector<float>& seconds,
                         const std::vector<float>& values);

    /// The place of every value in the JSON that holds no other.
    std::vector<std::string> leaves() const;
    const TemporaryFolder& folder() const { return folder_; }
    const std::string& binary() const { return binary_; }
    std::string json() const;
    std::string glb() const;
    Scene load() const { return loadGltf(folder_.write("scene.glb", glb())); }
    Scene loadAsText() const { return loadGltf(folder_.write("scene.gltf", json())); }

private:
    int addAccessor(const std::string& place, const std::string& type, std::string_view bytes, int componentType,
                    size_t numbers, bool normalized);

    TemporaryFolder folder_;
    std::unique_ptr<Json> root_;
    std::string binary_;
};

/// The message of the std::runtime_error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);

/// A PNG of a red pixel beside a half-transparent blue one.
std::string twoPixelPng();

void expectNear(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-5);

/// Checks everything that scene.h promises.
void expectValid(const Scene& scene);

}  // namespace sunfit::scene::test

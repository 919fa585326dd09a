// Typed arrays out of buffer views.
#pragma once

#include <cstring>

#include "scene/gltf/buffers.h"

namespace sunfit::scene::gltf {

/// Stored elements; `bytes` holds all `count` of them.
struct Elements {
    Bytes bytes;
    size_t count = 0;
    size_t strideBytes = 0;
    int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    size_t components = 1;
    bool normalized = false;
};

/// Which elements to read; empty for all of them. An accessor needs them in ascending order.
using Selection = std::span<const uint32_t>;

size_t componentCount(const tinygltf::Accessor& accessor);

/// The components one after another, all finite.
std::vector<float> readFloats(const Elements& elements, Selection selection);

/// As above, for an accessor, which must have `components` an element. Sparse values are applied.
std::vector<float> readFloats(Buffers& buffers, int accessor, size_t components, Selection selection = {});

/// An accessor of unsigned integer scalars.
std::vector<uint32_t> readIndices(Buffers& buffers, int accessor);

/// Groups components into glm vectors or matrices.
template <typename Vector>
std::vector<Vector> asVectors(const std::vector<float>& floats) {
    std::vector<Vector> vectors(floats.size() * sizeof(float) / sizeof(Vector));
    if (!vectors.empty())
        std::memcpy(static_cast<void*>(vectors.data()), floats.data(), vectors.size() * sizeof(Vector));
    return vectors;
}

template <typename Vector>
std::vector<Vector> readVectors(Buffers& buffers, int accessor, Selection selection = {}) {
    return asVectors<Vector>(readFloats(buffers, accessor, sizeof(Vector) / sizeof(float), selection));
}

}  // namespace sunfit::scene::gltf

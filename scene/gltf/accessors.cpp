#include "scene/gltf/accessors.h"

#include "scene/finite.h"

namespace sunfit::scene::gltf {
namespace {

template <typename Stored, typename Number>
std::vector<Number> convertFrom(const Elements& elements, Selection selection) {
    const size_t count = selection.empty() ? elements.count : selection.size();
    std::vector<Number> numbers(count * elements.components);
    for (size_t i = 0; i < count; ++i) {
        const uint8_t* element = &elements.bytes[(selection.empty() ? i : selection[i]) * elements.strideBytes];
        for (size_t component = 0; component < elements.components; ++component) {
            Stored stored;
            std::memcpy(&stored, element + component * sizeof(Stored), sizeof(Stored));
            numbers[i * elements.components + component] = static_cast<Number>(stored);
        }
    }
    if constexpr (std::is_integral_v<Stored> && std::is_same_v<Number, float>) {
        constexpr auto kOne = static_cast<float>(std::numeric_limits<Stored>::max());
        if (elements.normalized) {
            for (float& number : numbers) number = std::max(number / kOne, -1.0F);
        }
    }
    return numbers;
}

template <typename Number>
std::vector<Number> convert(const Elements& elements, Selection selection) {
    const int type = elements.componentType;
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return convertFrom<uint8_t, Number>(elements, selection);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return convertFrom<uint16_t, Number>(elements, selection);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return convertFrom<uint32_t, Number>(elements, selection);
    if constexpr (std::is_same_v<Number, float>) {
        if (type == TINYGLTF_COMPONENT_TYPE_BYTE) return convertFrom<int8_t, Number>(elements, selection);
        if (type == TINYGLTF_COMPONENT_TYPE_SHORT) return convertFrom<int16_t, Number>(elements, selection);
        if (type == TINYGLTF_COMPONENT_TYPE_INT) return convertFrom<int32_t, Number>(elements, selection);
        if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return convertFrom<float, Number>(elements, selection);
    }
    fail("componentType {} is not allowed here", type);
}

/// `layout` with its bytes, and with its stride if it has none.
Elements locate(Buffers& buffers, int view, uint64_t offset, Elements layout) {
    const int componentBytes = tinygltf::GetComponentSizeInBytes(layout.componentType);
    if (componentBytes <= 0) fail("componentType {} is unknown", layout.componentType);
    const size_t elementBytes = layout.components * componentBytes;
    if (layout.strideBytes == 0) layout.strideBytes = elementBytes;
    if (layout.strideBytes < elementBytes) {
        fail("byteStride is {}, but an element takes {} bytes", layout.strideBytes, elementBytes);
    }
    const uint64_t length = layout.count == 0 ? 0 : (uint64_t{layout.count} - 1) * layout.strideBytes + elementBytes;
    layout.bytes = slice(buffers.view(view), offset, length);
    return layout;
}

Elements layoutOf(const tinygltf::Accessor& accessor, size_t count, size_t strideBytes) {
    return {{}, count, strideBytes, accessor.componentType, componentCount(accessor), accessor.normalized};
}

template <typename Number>
void applySparse(Buffers& buffers, const tinygltf::Accessor& accessor, Selection selection,
                 std::vector<Number>& numbers) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<size_t>(sparse.count);
    if (count > accessor.count) fail("{} sparse values, but only {} elements", count, accessor.count);
    const Elements indexLayout{.count = count, .componentType = sparse.indices.componentType};
    const auto indices =
        convert<uint32_t>(locate(buffers, sparse.indices.bufferView, sparse.indices.byteOffset, indexLayout), {});
    const Elements stored =
        locate(buffers, sparse.values.bufferView, sparse.values.byteOffset, layoutOf(accessor, count, 0));
    const auto values = convert<Number>(stored, {});
    for (size_t i = 0; i < count; ++i) {
        size_t element = indices[i];
        if (element >= accessor.count) fail("sparse index {} is out of range for {} elements", element, accessor.count);
        if (!selection.empty()) {
            const auto selected = std::lower_bound(selection.begin(), selection.end(), element);
            if (selected == selection.end() || *selected != element) continue;
            element = selected - selection.begin();
        }
        std::copy_n(&values[i * stored.components], stored.components, &numbers[element * stored.components]);
    }
}

void requireFinite(const std::vector<float>& numbers) {
    if (!isFinite(numbers)) fail("holds a number that is not finite");
}

template <typename Number>
std::vector<Number> read(Buffers& buffers, int index, size_t components, Selection selection) {
    const tinygltf::Accessor& accessor = buffers.model().accessors[index];
    return withContext(describe("accessor", index, accessor.name), [&] {
        if (componentCount(accessor) != components) {
            fail("has {} components an element, but must have {}", componentCount(accessor), components);
        }
        std::vector<Number> numbers;
        if (accessor.bufferView < 0) {
            requireWithin(kElementsWithoutData, accessor.count);
            numbers.resize((selection.empty() ? accessor.count : selection.size()) * components);
        } else {
            const size_t strideBytes = buffers.model().bufferViews[accessor.bufferView].byteStride;
            const Elements layout = layoutOf(accessor, accessor.count, strideBytes);
            numbers = convert<Number>(locate(buffers, accessor.bufferView, accessor.byteOffset, layout), selection);
        }
        if (accessor.sparse.isSparse) applySparse(buffers, accessor, selection, numbers);
        if constexpr (std::is_same_v<Number, float>) requireFinite(numbers);
        return numbers;
    });
}

}  // namespace

size_t componentCount(const tinygltf::Accessor& accessor) { return tinygltf::GetNumComponentsInType(accessor.type); }

std::vector<float> readFloats(const Elements& elements, Selection selection) {
    std::vector<float> numbers = convert<float>(elements, selection);
    requireFinite(numbers);
    return numbers;
}

std::vector<float> readFloats(Buffers& buffers, int accessor, size_t components, Selection selection) {
    return read<float>(buffers, accessor, components, selection);
}

std::vector<uint32_t> readIndices(Buffers& buffers, int accessor) { return read<uint32_t>(buffers, accessor, 1, {}); }

}  // namespace sunfit::scene::gltf

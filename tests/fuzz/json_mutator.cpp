// Changes one value of a JSON or binary glTF file. Nearly every change of raw bytes stops at the JSON parser.
#include <array>
#include <cstring>
#include <random>
#include <string_view>

#include <nlohmann/json.hpp>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace {

using Json = nlohmann::json;

constexpr size_t kGlbLengthAt = 8;
constexpr size_t kGlbJsonLengthAt = 12;
constexpr size_t kGlbJsonAt = 20;

void listValues(Json& value, std::vector<Json*>& values) {
    values.push_back(&value);
    if (!value.is_structured()) return;
    for (Json& child : value) listValues(child, values);
}

Json changedNumber(const Json& number, std::mt19937& random) {
    constexpr std::array<int64_t, 12> kIntegers = {-1,   255,  65535, 5120,      5121,       5122,
                                                   5123, 5125, 5126,  INT32_MAX, UINT32_MAX, INT64_MAX};
    constexpr std::array kReals = {0.5, -0.5, 1e-320, 1e-160, 1e-40, 3e38, -3e38, 1e160, 1.7e308, -1.7e308};
    switch (random() % 4) {
        case 0:
            return kIntegers[random() % kIntegers.size()];
        case 1:
            return kReals[random() % kReals.size()];
        case 2:
            return random() % 8;
        default:
            return (number.is_number_unsigned() ? number.get<uint64_t>() : 4) + random() % 9 - 4;
    }
}

void changeOneValue(Json& root, std::mt19937& random) {
    std::vector<Json*> values;
    listValues(root, values);
    Json& value = *values[random() % values.size()];
    Json other = *values[random() % values.size()];
    if (value.is_number() && random() % 8 != 0) {
        value = changedNumber(value, random);
    } else if (value.is_structured() && !value.empty()) {
        const auto child = std::next(value.begin(), static_cast<int>(random() % value.size()));
        if (random() % 2 == 0) {
            value.erase(child);
        } else if (value.is_array()) {
            value.push_back(Json(*child));
        } else if (other.is_object()) {
            value.update(other);
        }
    } else {
        value = std::move(other);
    }
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    std::mt19937 random(seed);
    std::string file(data, data + size);
    const bool binary = size >= kGlbJsonAt && file.starts_with("glTF");
    const size_t jsonAt = binary ? kGlbJsonAt : 0;
    auto jsonBytes = static_cast<uint32_t>(size);
    if (binary) std::memcpy(&jsonBytes, &file[kGlbJsonLengthAt], sizeof jsonBytes);

    Json root = Json::parse(std::string_view(file).substr(jsonAt, jsonBytes), nullptr, false);
    if (root.is_discarded() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, maxSize);
    changeOneValue(root, random);
    const std::string json = root.dump();
    file.replace(jsonAt, jsonBytes, json);
    if (file.size() > maxSize) return LLVMFuzzerMutate(data, size, maxSize);
    if (binary) {
        const auto setWord = [&](size_t at, uint32_t word) { std::memcpy(&file[at], &word, sizeof word); };
        setWord(kGlbLengthAt, static_cast<uint32_t>(file.size()));
        setWord(kGlbJsonLengthAt, static_cast<uint32_t>(json.size()));
    }
    std::copy(file.begin(), file.end(), data);
    return file.size();
}

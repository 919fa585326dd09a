#include "scene/json.h"

#include <nlohmann/json.hpp>

#include "scene/input_limits.h"

namespace sunfit::scene {
namespace {

void requireShallow(const Json& value, uint64_t depth) {
    if (!value.is_structured()) return;
    requireWithin(kJsonDepth, depth);
    for (const Json& child : value) requireShallow(child, depth + 1);
}

}  // namespace

Json parseJson(std::span<const uint8_t> text) {
    requireWithin(kJsonBytes, text.size());
    try {
        Json root = Json::parse(std::string_view(reinterpret_cast<const char*>(text.data()), text.size()));
        requireShallow(root, 1);
        return root;
    } catch (const Json::exception& error) {
        const std::string_view taggedMessage = error.what();
        fail("not valid JSON: {}", taggedMessage.substr(taggedMessage.find(' ') + 1));
    }
}

void failValue(std::string_view key, const Json& value, std::string_view expected) {
    fail("{} is {:.80}, but must be {}", key, value.dump(), expected);
}

}  // namespace sunfit::scene

// One test for NaN and infinity, over numbers, vectors, matrices and lists of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <vector>

namespace sunfit::scene {

template <typename Value>
bool isFinite(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return std::isfinite(value);
    } else {
        for (int i = 0; i < Value::length(); ++i) {
            if (!isFinite(value[i])) return false;
        }
        return true;
    }
}

template <typename Value>
bool isFinite(const std::vector<Value>& values) {
    return std::all_of(values.begin(), values.end(), [](const Value& value) { return isFinite(value); });
}

}  // namespace sunfit::scene

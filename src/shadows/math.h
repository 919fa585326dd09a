// The little double-precision algebra that the CPU does.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "src/shadows/layouts.h"

namespace sunfit::shadows {

struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vector&) const = default;
};

inline Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(const Vector& a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline double dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(const Vector& a) { return std::hypot(a.x, a.y, a.z); }
inline Vector normalized(const Vector& a) { return {a.x / length(a), a.y / length(a), a.z / length(a)}; }
inline Vector magnitudes(const Vector& a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline Vector cross(const Vector& a, const Vector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline glsl::vec4 toVec4(const Vector& a, double w = 0) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), static_cast<float>(w)};
}
inline glsl::vec3 toVec3(const Vector& a) { return {toVec4(a)[0], toVec4(a)[1], toVec4(a)[2]}; }
template <size_t Size>
Vector toVector(const std::array<float, Size>& a) {
    return {a[0], a[1], a[2]};
}

/// A position as two floats whose sum is within 2^-47 of it.
struct SplitPosition {
    explicit SplitPosition(const Vector& position)
        : high(toVec4(rounded(position))), low(toVec4(position - rounded(position))) {}

    glsl::vec4 high;
    glsl::vec4 low;

private:
    // Not a cast to float and back, which optimisers have been known to drop.
    static double rounded(double value) {
        int exponent = 0;
        const double fraction = std::frexp(value, &exponent);
        return std::ldexp(std::round(std::ldexp(fraction, 24)), exponent - 24);
    }
    static Vector rounded(const Vector& a) { return {rounded(a.x), rounded(a.y), rounded(a.z)}; }
};

/// Column-major.
struct Matrix {
    std::array<double, 16> values{};

    template <typename Number>
    static Matrix from(const Number* columnMajor) {
        Matrix result;
        std::copy_n(columnMajor, 16, result.values.begin());
        return result;
    }
    double& at(size_t row, size_t column) { return values[4 * column + row]; }
    double at(size_t row, size_t column) const { return values[4 * column + row]; }
    Vector column(size_t index) const { return {at(0, index), at(1, index), at(2, index)}; }
};

Matrix operator*(const Matrix& a, const Matrix& b);
/// Nothing if the matrix is singular.
std::optional<Matrix> inverse(const Matrix& matrix);

/// Larger coordinates than this would overflow single precision when squared.
inline constexpr double kLargestNumber = 1e18;

template <typename Number>
bool allFinite(const Number* numbers, size_t count) {
    return std::all_of(numbers, numbers + count, [](Number number) { return std::abs(number) <= kLargestNumber; });
}

}  // namespace sunfit::shadows

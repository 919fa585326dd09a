#include "src/shadows/math.h"

namespace sunfit::shadows {

Matrix operator*(const Matrix& a, const Matrix& b) {
    Matrix product;
    for (size_t cell = 0; cell < 16; ++cell) {
        for (size_t k = 0; k < 4; ++k) product.values[cell] += a.at(cell % 4, k) * b.at(k, cell / 4);
    }
    return product;
}

std::optional<Matrix> inverse(const Matrix& matrix) {
    Matrix left = matrix;
    Matrix right{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    for (size_t step = 0; step < 4; ++step) {
        size_t pivot = step;
        for (size_t row = step + 1; row < 4; ++row) {
            if (std::abs(left.at(row, step)) > std::abs(left.at(pivot, step))) pivot = row;
        }
        const double divisor = left.at(pivot, step);
        if (divisor == 0) return {};
        for (Matrix* side : {&right, &left}) {
            for (size_t column = 0; column < 4; ++column) {
                std::swap(side->at(step, column), side->at(pivot, column));
                side->at(step, column) /= divisor;
            }
        }
        for (size_t row = 0; row < 4; ++row) {
            const double factor = row == step ? 0 : left.at(row, step);
            for (Matrix* side : {&right, &left}) {
                for (size_t column = 0; column < 4; ++column) side->at(row, column) -= factor * side->at(step, column);
            }
        }
    }
    if (!allFinite(right.values.data(), 16)) return {};
    return right;
}

}  // namespace sunfit::shadows

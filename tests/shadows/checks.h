// What it means for a frame to be right.
#pragma once

#include <gtest/gtest.h>

#include "tests/shadows/viewport.h"

namespace sunfit::test {

struct Tolerance {
    /// So many ray-traced pixels must lie well inside a shadow, and so many well outside.
    int leastShadowedPixels = 100;
    int leastLitPixels = 100;
    /// No pixel farther than this from a ray-traced edge is on the wrong side of a half.
    int edgePixels = 1;
    /// No pixel farther than this from such an edge or a crease is grey: there is no acne and no leak.
    int softPixels = 4;
};

/// A failure names a picture of the wrong pixels.
testing::AssertionResult matchesRayTracer(const scene::Scene& scene, const Shot& shot, const Tolerance& tolerance = {});

/// Whether every visible point is inside a cascade. All of them must face the sun, or back faces be covered.
testing::AssertionResult coversAllPoints(const Shot& shot);

/// How many pixels differ by more than `levels` of 255.
int differingPixels(const Shot& a, const Shot& b, int levels = 0);

int pixelsEqualTo(const Shot& shot, uint8_t level);

inline bool isAllLit(const Shot& shot) { return std::ssize(shot.mask.pixels) == pixelsEqualTo(shot, 255); }

bool sameCascades(const Shot& a, const Shot& b);

/// Where a row of the mask goes from lit to shadowed, and how gradually: the mean and deviation of its slope.
struct Edge {
    Edge(const Shot& shot, uint32_t y) {
        double squares = 0;
        for (uint32_t x = 1; x < shot.mask.width; ++x) {
            const double fall = (shot.mask.at(x - 1, y) - shot.mask.at(x, y)) / 255.0;
            centerPixels += fall * x;
            squares += fall * x * x;
            rises |= fall < -0.01;
        }
        widthPixels = std::sqrt(std::max(squares - centerPixels * centerPixels, 0.0));
    }

    double centerPixels = 0;
    double widthPixels = 0;
    bool rises = false;
};

}  // namespace sunfit::test

// Managed meshes that are cut out by alpha, under each rasteriser.
#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

/// Four bytes a texel. Opaque in the first three of its eight columns and the first two of its four rows.
std::vector<uint8_t> cornerTexels() {
    std::vector<uint8_t> texels(size_t{32} * 4, 77);
    for (size_t i = 0; i < 32; ++i) texels[i * 4] = i % 8 < 3 && i / 8 < 2 ? 255 : 0;
    return texels;
}

/// The bilinear sample along one axis of an image whose first `opaque` texels of `size` are set.
double sampleAlong(double coordinate, int opaque, int size, sunfit_wrap wrap) {
    const auto texel = [&](int index) {
        const int inPair = (index % (2 * size) + 2 * size) % (2 * size);
        if (wrap == SUNFIT_WRAP_REPEAT) index = inPair % size;
        if (wrap == SUNFIT_WRAP_MIRROR) index = std::min(inPair, 2 * size - 1 - inPair);
        return index < opaque ? 1.0 : 0.0;
    };
    const double place = coordinate * size - 0.5;
    const int low = static_cast<int>(std::floor(place));
    return glm::mix(texel(low), texel(low + 1), place - low);
}

double cornerAlpha(glm::dvec2 uv, sunfit_wrap wrapU, sunfit_wrap wrapV) {
    return sampleAlong(uv.x, 3, 8, wrapU) * sampleAlong(uv.y, 2, 4, wrapV);
}

class Alpha : public RasterTest {
protected:
    /// The card casts where `opaque` holds, as large triangles and as small ones. A vertex's texture coordinates are
    /// its X and Y, and with `fades` its alpha rises from 0 to 1 along X.
    void expectCutOut(sunfit_alpha_test test, bool fades, const std::function<bool(glm::dvec2)>& opaque) {
        for (const uint32_t cells : {1U, 32U}) {
            const Grid grid(cells);
            std::vector<float> alphas(grid.positions.size());
            for (size_t i = 0; i < alphas.size(); ++i) alphas[i] = 0.5F + 0.5F * grid.positions[i].x;
            const auto positionBuffer = context.bufferOf(grid.positions);
            const auto alphaBuffer = context.bufferOf(alphas);
            test.uvs = inBuffers ? sunfit_stream{.buffer = nameOf(*positionBuffer), .stride = sizeof(glm::vec3)}
                                 : sunfit_stream{.data = grid.positions.data(), .stride = sizeof(glm::vec3)};
            if (fades)
                test.alphas = inBuffers ? sunfit_stream{.buffer = nameOf(*alphaBuffer)} : sunfit_stream{alphas.data()};

            sunfit_mesh_desc desc = grid.desc();
            desc.alpha = test;
            const sunfit_instance instance = casters.add(casters.addMesh(desc), card);
            EXPECT_TRUE(shows({cutOut(card, opaque)})) << cells << " cells";
            sunfit_instance_remove(casters.handle, instance);
        }
    }

    const Card card = cardOver({0, 0}, 3.5);
    const sunfit_alpha_image corner = casters.addImage({cornerTexels().data(), 8, 4, 4});
    bool inBuffers = false;
};

TEST_P(Alpha, VertexAlphaIsComparedWithTheCutoff) {
    expectCutOut({.cutoff = 0.25F}, true, [](glm::dvec2 point) { return point.x >= -0.5; });
    expectCutOut({.cutoff = 0.75F}, true, [](glm::dvec2 point) { return point.x >= 0.5; });
}

TEST_P(Alpha, ACutoffOfZeroIsOpaqueAndOneStillCastsFullAlpha) {
    expectCutOut({.image = corner}, true, Card::inSquare);
    const uint8_t full = 255;
    expectCutOut({.cutoff = 1, .image = casters.addImage({&full, 1, 1})}, false, Card::inSquare);
}

TEST_P(Alpha, EachAxisWrapsInItsOwnWay) {
    constexpr std::array kWraps = {SUNFIT_WRAP_REPEAT, SUNFIT_WRAP_CLAMP, SUNFIT_WRAP_MIRROR};
    for (size_t i = 0; i < kWraps.size(); ++i) {
        const sunfit_wrap wrapU = kWraps[i];
        const sunfit_wrap wrapV = kWraps[(i + 1) % kWraps.size()];
        SCOPED_TRACE(testing::Message() << "wrap_u " << wrapU << ", wrap_v " << wrapV);
        expectCutOut({.cutoff = 0.5F, .image = corner, .wrap_u = wrapU, .wrap_v = wrapV}, false,
                     [&](glm::dvec2 uv) { return cornerAlpha(uv, wrapU, wrapV) >= 0.5; });
    }
}

TEST_P(Alpha, TheTransformTurnsScalesAndShiftsTheImage) {
    const auto opaque = [](glm::dvec2 point) {
        const glm::dvec2 uv = glm::dvec2(0, 0.5) * point.x + glm::dvec2(-0.6, 0.2) * point.y + glm::dvec2(0.1, 0.4);
        return cornerAlpha(uv, SUNFIT_WRAP_REPEAT, SUNFIT_WRAP_REPEAT) >= 0.5;
    };
    expectCutOut({.cutoff = 0.5F, .image = corner, .uv_transform = {0, 0.5F, -0.6F, 0.2F, 0.1F, 0.4F}}, false, opaque);
}

TEST_P(Alpha, ImageAndVertexAlphaMultiplyAndMayComeFromBuffers) {
    inBuffers = true;
    // Between its two texels' centres, the image is a ramp from 0 to 1 along Y.
    const std::array<uint8_t, 2> ramp = {0, 255};
    expectCutOut({.cutoff = 0.3F,
                  .image = casters.addImage({ramp.data(), 1, 2}),
                  .uv_transform = {1, 0, 0, 0.25F, 0, 0.5F},
                  .wrap_v = SUNFIT_WRAP_CLAMP},
                 true, [](glm::dvec2 point) { return (point.x + 1) * (point.y + 1) / 4 >= 0.3; });
}

TEST_P(Alpha, ARemovedImageLastsAsLongAsItsMeshes) {
    const Grid grid;
    sunfit_mesh_desc desc = grid.desc();
    desc.alpha = {.cutoff = 0.5F, .image = corner, .uvs = {.data = grid.positions.data(), .stride = sizeof(glm::vec3)}};
    const sunfit_mesh dropped = casters.addMesh(desc);
    const sunfit_mesh kept = casters.addMesh(desc);
    sunfit_mesh_remove(casters.handle, dropped);
    sunfit_alpha_image_remove(casters.handle, corner);
    EXPECT_TRUE(shows({}));

    // This image would take the other's memory, were it free.
    const std::vector<uint8_t> clear(32, 0);
    desc.alpha.image = casters.addImage({clear.data(), 8, 4});
    casters.add(casters.addMesh(desc), card);
    casters.add(kept, card);
    const auto opaque = [](glm::dvec2 uv) { return cornerAlpha(uv, SUNFIT_WRAP_REPEAT, SUNFIT_WRAP_REPEAT) >= 0.5; };
    EXPECT_TRUE(shows({cutOut(card, opaque)}));
}

INSTANTIATE_TEST_SUITE_P(Rasters, Alpha, kRasters, rasterName);

}  // namespace
}  // namespace sunfit::test

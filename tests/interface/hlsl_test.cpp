// The HLSL include gives the answers of the GLSL one.
#include "interface_shaders.h"
#include "tests/interface/canvas.h"

namespace sunfit::test {
namespace {

class Hlsl : public RasterTest {
protected:
    /// At each pixel's point of the ground.
    std::vector<glm::vec4> probe(const gpu::Shader& shader, const Eye& eye) {
        std::vector<glm::vec4> positions(size_t{kWidth} * kHeight);
        for (uint32_t pixel = 0; pixel < positions.size(); ++pixel)
            positions[pixel] = glm::vec4(eye.groundAt(pixel) - eye.position(), 0);
        return test::probe(context, view, shader, positions);
    }
};

TEST_P(Hlsl, LooksUpAndCullsAsGlslDoes) {
    const std::vector cards = {cardOver({-2, 0}), cardOver({2, 1})};
    casters.add(casters.addMesh(Grid().desc()), cards[0]);
    casters.add(casters.addMesh(Grid(32).desc()), cards[1]);
    Picture picture = view.shoot({&casters});

    const std::vector<glm::vec4> glsl = probe(kProbeGlsl, picture.eye);
    const std::vector<glm::vec4> hlsl = probe(kProbeHlsl, picture.eye);
    for (size_t pixel = 0; pixel < hlsl.size(); ++pixel) {
        ASSERT_NEAR(hlsl[pixel].x, glsl[pixel].x, 1e-3) << "pixel " << pixel;
        for (int answer = 1; answer < 4; ++answer)
            ASSERT_EQ(hlsl[pixel][answer], glsl[pixel][answer]) << "pixel " << pixel << ", answer " << answer;
        picture.mask[pixel] = static_cast<uint8_t>(std::lround(hlsl[pixel].x * 255));
    }
    EXPECT_TRUE(showsShadowsOf(picture, cards));
}

INSTANTIATE_TEST_SUITE_P(, Hlsl, kRasters, rasterName);

}  // namespace
}  // namespace sunfit::test

// The cases of pass_cases.h on Vulkan.
#include "tests/gpu/pass_cases.h"
#include "tests/support/validated.h"

namespace sunfit::test {
namespace {

/// Dynamic rendering or not, the array's format, and the case's number.
using Variant = std::tuple<bool, gpu::Format, size_t>;

class Passes : public testing::WithParamInterface<Variant>, public DeviceTest {
protected:
    Passes() : DeviceTest({.dynamicRendering = std::get<bool>(GetParam())}) {}
};

TEST_P(Passes, LeaveTheExpectedTexels) {
    const PassCase& passCase = passCases()[std::get<size_t>(GetParam())];
    if (passCase.needsLayerOutput() && !headless.device().capabilities().layerOutput) {
        GTEST_SKIP() << "the device has no layer output";
    }
    const Drawn drawn = draw(headless, passCase, std::get<gpu::Format>(GetParam()));
    EXPECT_EQ(headless.read<Layers>(*drawn.array).at(0), passCase.expected);
    EXPECT_EQ(headless.read<Layers>(*drawn.bytes).at(0), passCase.expected);
}

std::string nameOf(const testing::TestParamInfo<Variant>& info) {
    return std::string(std::get<bool>(info.param) ? "Dynamic" : "RenderPass") +
           (gpu::isDepth(std::get<gpu::Format>(info.param)) ? "Depth_" : "Color_") +
           passCases()[std::get<size_t>(info.param)].name;
}

INSTANTIATE_TEST_SUITE_P(Arrays, Passes,
                         testing::Combine(testing::Bool(), testing::ValuesIn(kPassFormats),
                                          testing::Range(size_t{0}, passCases().size())),
                         nameOf);

}  // namespace
}  // namespace sunfit::test

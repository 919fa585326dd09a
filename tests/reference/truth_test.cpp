#include "reference/truth.h"

#include <gmock/gmock.h>

namespace sunfit::reference {
namespace {

TEST(Score, CountsBothKindsOfErrorAmongScoredPixels) {
    const Truth truth{3, 2, {kLit, kLit, kShadowed, kShadowed, kShadowed, kNotScored}};
    const Score result = score(truth, std::vector<uint8_t>{128, 127, 127, 128, 255, 0});
    EXPECT_EQ(result.scored, 5);
    EXPECT_EQ(result.wronglyLit, 2);
    EXPECT_EQ(result.wronglyShadowed, 1);
    EXPECT_DOUBLE_EQ(result.wrongShare(), 0.6);
}

TEST(Score, IsZeroWhenNothingIsScored) {
    EXPECT_EQ(score({1, 1, {kNotScored}}, std::vector<uint8_t>{0}).wrongShare(), 0);
}

TEST(Score, RefusesAMaskOfAnotherSize) {
    const Truth truth{1, 1, {kLit}};
    EXPECT_THROW(score(truth, std::vector<uint8_t>(2)), std::runtime_error);
    EXPECT_THROW(wrongPixelPicture(truth, {}), std::runtime_error);
}

TEST(WrongPixelPicture, ColoursOnlyTheWrongPixels) {
    const Truth truth{4, 1, {kShadowed, kLit, kLit, kNotScored}};
    EXPECT_THAT(wrongPixelPicture(truth, std::vector<uint8_t>{255, 0, 255, 0}),
                testing::ElementsAre(255, 110, 0, 0, 110, 255, 191, 191, 191, 128, 128, 128));
}

}  // namespace
}  // namespace sunfit::reference

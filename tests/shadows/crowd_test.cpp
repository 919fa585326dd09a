// The CPU's culling by blocks, which WebGL2 uses, against a test of each instance.
#include "src/shadows/gather/crowd.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace sunfit::shadows {
namespace {

class Crowds : public testing::Test {
protected:
    double number(double most) { return std::uniform_real_distribution(-most, most)(random_); }
    Vector point(double most) { return {number(most), number(0.1 * most), number(most)}; }

    void editSome(uint32_t count, uint32_t removalsInTen) {
        for (uint32_t edit = 0; edit < count; ++edit) {
            const auto slot = static_cast<uint32_t>(random_() % 2000);
            if (random_() % 10 < removalsInTen) {
                if (members_.erase(slot) > 0) crowd_.remove(slot);
                continue;
            }
            const Vector low = point(100);
            members_[slot] = {{low, low + magnitudes(point(5))}, slot, static_cast<uint32_t>(random_() % 4)};
            crowd_.set(members_[slot]);
        }
        crowd_.settle();
    }

    /// Returns how many were listed.
    size_t expectSameAsOneByOne() {
        Volume volume{point(50)};
        for (int side = 0; side < 4; ++side) volume.planes.push_back({normalized(point(1)), 40 + number(40)});
        std::vector<uint32_t> expected;
        Box all;
        for (const auto& [slot, member] : members_) {
            if ((member.hiddenViews & 2U) == 0 && touches(volume, member.box)) expected.push_back(slot);
            all.grow(member.box);
        }
        std::vector<uint32_t> listed;
        crowd_.list(volume, 2, listed);
        std::ranges::sort(listed);
        EXPECT_EQ(listed, expected);
        EXPECT_EQ(crowd_.size(), members_.size());
        EXPECT_TRUE(crowd_.box().low == all.low && crowd_.box().high == all.high);
        return listed.size();
    }

    std::mt19937 random_{7};
    std::map<uint32_t, Crowd::Member> members_;
    Crowd crowd_;
};

TEST_F(Crowds, ListWhatTouchesAVolumeAsTheyGrowChangeAndEmpty) {
    size_t listed = 0;
    for (const uint32_t removalsInTen : {0U, 5U, 10U, 1U}) {
        for (uint32_t round = 0; round < 60; ++round) {
            editSome(round % 2 == 0 ? 3 : 800, removalsInTen);
            listed += expectSameAsOneByOne();
        }
        EXPECT_EQ(members_.empty(), removalsInTen == 10);
    }
    EXPECT_GT(listed, 10000);
}

}  // namespace
}  // namespace sunfit::shadows

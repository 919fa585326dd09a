// The instances of one shape. Neighbours share a block, so that the CPU culls most of them by its box alone.
#pragma once

#include <unordered_map>

#include "src/shadows/volume.h"

namespace sunfit::shadows {

class Crowd {
public:
    struct Member {
        Box box;
        uint32_t slot = 0;
        uint32_t hiddenViews = 0;
    };

    /// Adds the slot, or changes it.
    void set(const Member& member);
    void remove(uint32_t slot);
    /// After those two, and before the calls below.
    void settle();

    size_t size() const { return places_.size(); }
    const Box& box() const { return box_; }
    /// Appends the slots that touch `volume` and are not hidden from the view, whose bit is `viewMask`.
    void list(const Volume& volume, uint32_t viewMask, std::vector<uint32_t>& slots) const;

private:
    struct Block {
        Box box;
        bool stale = true;
    };

    void put(size_t place, const Member& member);
    std::span<const Member> membersOf(size_t block) const;

    std::vector<Member> members_;
    std::unordered_map<uint32_t, size_t> places_;
    std::vector<Block> blocks_;
    Box box_;
    double strays_ = 0;  ///< The gaps, and an estimate of the members that are far from the rest of their block.
};

}  // namespace sunfit::shadows

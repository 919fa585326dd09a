#include "src/shadows/gather/crowd.h"

#include <algorithm>

namespace sunfit::shadows {
namespace {

constexpr size_t kBlockMembers = 64;
// One move seldom takes a member far.
constexpr double kStraysPerMove = 1.0 / 64;
constexpr Crowd::Member kGap{.slot = UINT32_MAX, .hiddenViews = UINT32_MAX};

size_t blocksFor(size_t members) { return (members + kBlockMembers - 1) / kBlockMembers; }

/// Halves them across their longest side, until each part is one block.
void gatherNeighbours(std::span<Crowd::Member> all) {
    for (std::vector parts{all}; !parts.empty();) {
        const std::span part = parts.back();
        parts.pop_back();
        if (part.size() <= kBlockMembers) continue;
        Box corners;
        for (const Crowd::Member& member : part) corners.grow(member.box.low);
        const Vector size = corners.halfSize();
        const auto axis = std::max({&Vector::x, &Vector::y, &Vector::z},
                                   [&](double Vector::*a, double Vector::*b) { return size.*a < size.*b; });
        const size_t half = blocksFor(part.size()) / 2 * kBlockMembers;
        std::ranges::nth_element(part, part.subspan(half).begin(), {},
                                 [&](const Crowd::Member& member) { return member.box.low.*axis; });
        parts.insert(parts.end(), {part.first(half), part.subspan(half)});
    }
}

}  // namespace

void Crowd::put(size_t place, const Member& member) {
    members_[place] = member;
    places_[member.slot] = place;
    blocks_[place / kBlockMembers].stale = true;
}

std::span<const Crowd::Member> Crowd::membersOf(size_t block) const {
    const std::span rest = std::span(members_).subspan(block * kBlockMembers);
    return rest.first(std::min(rest.size(), kBlockMembers));
}

void Crowd::set(const Member& member) {
    const auto [place, added] = places_.try_emplace(member.slot, members_.size());
    if (added) members_.emplace_back();
    blocks_.resize(blocksFor(members_.size()));
    put(place->second, member);
    strays_ += added ? 1 : kStraysPerMove;
}

void Crowd::remove(uint32_t slot) {
    // It leaves a gap, since a member from elsewhere would widen the block.
    const size_t place = places_.extract(slot).mapped();
    members_[place] = kGap;
    blocks_[place / kBlockMembers].stale = true;
    ++strays_;
}

void Crowd::settle() {
    if (strays_ > 0.25 * static_cast<double>(members_.size())) {
        std::erase_if(members_, [](const Member& member) { return member.slot == kGap.slot; });
        blocks_.resize(blocksFor(members_.size()));
        gatherNeighbours(members_);
        for (size_t place = 0; place < members_.size(); ++place) put(place, members_[place]);
        strays_ = 0;
    }
    box_ = {};
    for (size_t index = 0; index < blocks_.size(); ++index) {
        Block& block = blocks_[index];
        if (block.stale) {
            block = {.stale = false};
            for (const Member& member : membersOf(index)) block.box.grow(member.box);
        }
        box_.grow(block.box);
    }
}

void Crowd::list(const Volume& volume, uint32_t viewMask, std::vector<uint32_t>& slots) const {
    for (size_t index = 0; index < blocks_.size(); ++index) {
        if (!touches(volume, blocks_[index].box)) continue;
        const bool whole = holds(volume, blocks_[index].box);
        for (const Member& member : membersOf(index)) {
            if ((member.hiddenViews & viewMask) == 0 && (whole || touches(volume, member.box)))
                slots.push_back(member.slot);
        }
    }
}

}  // namespace sunfit::shadows

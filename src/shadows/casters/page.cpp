#include "src/shadows/casters/page.h"

#include "src/gpu/gpu.h"

namespace sunfit::shadows {

Span::~Span() { page_.release(offset_, words_); }

std::shared_ptr<Span> Page::allocate(uint64_t words) {
    if (words > capacityWords_) return nullptr;
    const auto size = static_cast<uint32_t>(gpu::roundUp(words, kSpanAlignmentWords));
    const auto best = gapsBySize_.lower_bound({size, 0});
    const bool atEnd = best == gapsBySize_.end();
    if (atEnd && size > capacityWords_ - endWords_) return nullptr;

    const auto [gapSize, offset] = atEnd ? std::pair(size, endWords_) : *best;
    auto span = std::make_shared<Span>(*this, offset, size);
    usedWords_ += size;
    if (atEnd) {
        endWords_ += size;
    } else {
        removeGap(gapSizeByOffset_.find(offset));
        if (gapSize > size) addGap(offset + size, gapSize - size);
    }
    return span;
}

void Page::release(uint32_t offset, uint32_t words) noexcept {
    usedWords_ -= words;
    if (const auto after = gapSizeByOffset_.find(offset + words); after != gapSizeByOffset_.end()) {
        words += after->second;
        removeGap(after);
    }
    if (auto before = gapSizeByOffset_.lower_bound(offset); before != gapSizeByOffset_.begin()) {
        if (--before; before->first + before->second == offset) {
            offset = before->first;
            words += before->second;
            removeGap(before);
        }
    }
    if (offset + words == endWords_) {
        endWords_ = offset;
        return;
    }
    try {
        addGap(offset, words);
    } catch (const std::bad_alloc&) {
        // With no memory to note the gap in, its words stay unused.
        gapSizeByOffset_.erase(offset);
    }
}

void Page::addGap(uint32_t offset, uint32_t words) {
    gapSizeByOffset_.emplace(offset, words);
    gapsBySize_.emplace(words, offset);
}

void Page::removeGap(std::map<uint32_t, uint32_t>::iterator gap) {
    gapsBySize_.erase({gap->second, gap->first});
    gapSizeByOffset_.erase(gap);
}

}  // namespace sunfit::shadows

// Who has which words of one geometry buffer.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>

namespace sunfit::shadows {

/// Spans start at multiples of 256 bytes, which any device can bind, and of 12, so that the positions with which they
/// start are whole vertices of the page.
inline constexpr uint32_t kSpanAlignmentWords = 192;

class Page;

/// Gives its words back when it is destroyed. Reusing them at once is safe, since uploads wait for earlier GPU work.
class Span {
public:
    Span(Page& page, uint32_t offset, uint32_t words) : page_(page), offset_(offset), words_(words) {}
    Span(const Span&) = delete;
    Span& operator=(const Span&) = delete;
    ~Span();

    Page& page() const { return page_; }
    uint32_t offset() const { return offset_; }

private:
    Page& page_;
    uint32_t offset_;
    uint32_t words_;
};

class Page {
public:
    Page(uint32_t number, uint32_t capacityWords) : number_(number), capacityWords_(capacityWords) {}

    /// Null if the page has no room.
    std::shared_ptr<Span> allocate(uint64_t words);

    uint32_t number() const { return number_; }
    uint32_t usedWords() const { return usedWords_; }
    /// The buffer must reach this far.
    uint32_t endWords() const { return endWords_; }

private:
    friend class Span;
    void release(uint32_t offset, uint32_t words) noexcept;
    void addGap(uint32_t offset, uint32_t words);
    void removeGap(std::map<uint32_t, uint32_t>::iterator gap);

    uint32_t number_;
    uint32_t capacityWords_;
    uint32_t usedWords_ = 0;
    uint32_t endWords_ = 0;
    std::map<uint32_t, uint32_t> gapSizeByOffset_;
    std::set<std::pair<uint32_t, uint32_t>> gapsBySize_;
};

}  // namespace sunfit::shadows

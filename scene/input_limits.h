// The most that a file may ask for. docs/gltf.md lists the same figures.
#pragma once

#include <atomic>

#include "scene/input.h"

namespace sunfit::scene {

struct Limit {
    uint64_t most = 0;
    std::string_view what;
};

inline constexpr uint64_t kGibibyte = uint64_t{1} << 30;

inline constexpr Limit kFileBytes{4 * kGibibyte, "bytes in one file"};
inline constexpr Limit kJsonBytes{kGibibyte, "bytes of JSON"};
inline constexpr Limit kJsonDepth{128, "levels of nested JSON"};
inline constexpr Limit kListEntries{2'000'000, "entries in one list"};
inline constexpr Limit kBufferBytes{8 * kGibibyte, "bytes of buffers and image files"};
inline constexpr Limit kGeometryBytes{4 * kGibibyte, "bytes of decoded geometry and animation"};
inline constexpr Limit kElementsWithoutData{16'000'000, "elements in an accessor without a buffer view"};
inline constexpr Limit kJointsPerVertex{64, "joints a vertex"};
inline constexpr Limit kInstances{4'000'000, "instances"};
inline constexpr Limit kPlacedTriangles{2'000'000'000, "triangles over all instances"};
inline constexpr Limit kPosedBytes{2 * kGibibyte, "bytes of posed vertices and joints"};
inline constexpr Limit kPosedInfluences{2'000'000'000, "joint weights and morph offsets over all instances"};
inline constexpr Limit kImageSide{16'384, "pixels along an image's side"};
inline constexpr Limit kImageBytes{8 * kGibibyte, "bytes of decoded images"};

inline void requireWithin(const Limit& limit, uint64_t amount) {
    if (amount > limit.most) fail("{} {}; the limit is {}", amount, limit.what, limit.most);
}

/// A running total under a limit, which threads may share.
class Budget {
public:
    explicit Budget(const Limit& limit) : limit_(limit) {}

    void spend(uint64_t count, uint64_t each = 1) {
        const bool productFits = each == 0 || count <= limit_.most / each;
        if (!productFits || (spent_ += count * each) > limit_.most) {
            fail("more than the limit of {} {}", limit_.most, limit_.what);
        }
    }

private:
    Limit limit_;
    std::atomic<uint64_t> spent_ = 0;
};

}  // namespace sunfit::scene

// A caster set as the GPU holds it, and as views read it. Only the set's update changes it.
#pragma once

#include "src/shadows/resources.h"

namespace sunfit::shadows {

class Roster;

/// Over all instances.
struct CasterTotals {
    uint64_t triangles = 0;
    uint64_t clusters = 0;
    uint64_t bundles = 0;
    uint64_t alphaTested = 0;
};

struct CasterVersion {
    uint64_t set = 0;    ///< Unique within a context.
    uint64_t edits = 0;  ///< Counts the updates that changed an instance.

    bool operator==(const CasterVersion&) const = default;
};

/// Shared, so that those from before a frame can be kept until it is known to be submitted.
struct CasterStores {
    using Buffer = std::shared_ptr<gpu::Buffer>;

    std::vector<Buffer> pages;
    Buffer instances;  ///< A glsl::Instance for each slot.
    uint32_t slotCount = 0;
    Buffer box;  ///< The keys of the box around them; null before the first instance.
};

struct CasterBuffers : CasterStores {
    CasterTotals totals;
    CasterVersion version;

    std::shared_ptr<Roster> roster;  ///< Only without compute.

    BufferPointer changeBuffer;
    /// Old and new states of what the last edits changed, unless they were too many to list.
    std::optional<gpu::BufferRange> changes;
};

}  // namespace sunfit::shadows

// Counts, and can fail, the CPU allocations that sunfit makes. Those of the driver and the layers are left alone.
#pragma once

#include <cstdint>

namespace sunfit::test::cpu {

/// While one exists, allocations on its thread from the module that holds sunfit are counted.
class Watch {
public:
    /// So many succeed, and then one fails; the count goes down with each.
    explicit Watch(int64_t* allocationsBeforeFailure = nullptr);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();
};

/// Of the counted allocations.
int64_t liveBytes();

}  // namespace sunfit::test::cpu

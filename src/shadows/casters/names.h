// Objects by the names that the host holds. A name carries its kind, its set and its slot's generation, so a wrong or
// stale one is refused.
#pragma once

#include <optional>
#include <vector>

#include "src/shadows/misuse.h"

namespace sunfit::shadows {

template <typename Object>
class Names {
public:
    /// `kind` is 1 to 3.
    Names(uint64_t kind, uint64_t set, const char* noun) : tag_(kind << 62 | set % (1U << 10) << 52), noun_(noun) {}

    static uint32_t slotOf(uint64_t name) { return static_cast<uint32_t>(name); }
    uint32_t slotCount() const { return static_cast<uint32_t>(slots_.size()); }
    /// The slot that the next object gets.
    uint32_t nextSlot() const { return firstFree_ != kNone ? firstFree_ : slotCount(); }

    uint64_t add(Object object) {
        const uint32_t index = nextSlot();
        if (index == slotCount()) slots_.emplace_back();
        Slot& slot = slots_[index];
        firstFree_ = slot.nextFree;
        slot.object = std::move(object);
        slot.name = tag_ | ((slot.name >> 32) + 1) % (1U << 20) << 32 | index;
        return slot.name;
    }

    Object* find(uint64_t name) {
        return slotOf(name) < slotCount() && slots_[slotOf(name)].name == name ? inSlot(slotOf(name)) : nullptr;
    }
    Object* inSlot(uint32_t slot) { return slots_[slot].object ? &*slots_[slot].object : nullptr; }

    Object& at(uint64_t name) {
        Object* object = find(name);
        if (object == nullptr) fail(SUNFIT_INVALID_ARGUMENT, name, " names no ", noun_, " of this caster set");
        return *object;
    }

    void remove(uint64_t name) {
        at(name);
        Slot& slot = slots_[slotOf(name)];
        slot.object.reset();
        slot.nextFree = firstFree_;
        firstFree_ = slotOf(name);
    }

private:
    static constexpr uint32_t kNone = UINT32_MAX;

    struct Slot {
        std::optional<Object> object;
        uint64_t name = 0;
        uint32_t nextFree = kNone;
    };

    uint64_t tag_;
    const char* noun_;
    std::vector<Slot> slots_;
    uint32_t firstFree_ = kNone;
};

}  // namespace sunfit::shadows

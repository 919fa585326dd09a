#include "tests/interface/cpu_memory.h"

#include <link.h>
#include <malloc.h>
#include <sunfit/sunfit.h>

#include <atomic>
#include <cstring>
#include <new>
#include <span>

namespace sunfit::test::cpu {
namespace {

struct Range {
    uintptr_t start = 0;
    uintptr_t end = 0;

    bool holds(uintptr_t address) const { return address >= start && address < end; }
};

Range codeOfSunfit() {
    Range found;
    const auto visit = [](dl_phdr_info* module, size_t, void* result) {
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
            const uintptr_t start = module->dlpi_addr + segment.p_vaddr;
            const Range range{start, start + segment.p_memsz};
            if (range.holds(reinterpret_cast<uintptr_t>(&sunfit_version))) *static_cast<Range*>(result) = range;
        }
        return 0;
    };
    dl_iterate_phdr(visit, &found);
    return found;
}

const Range kSunfitCode = codeOfSunfit();
// A block's last word says whether it is counted.
constexpr uint64_t kCounted = 0x73756E6669742121;

thread_local bool watching = false;
thread_local int64_t* countdown = nullptr;
std::atomic<int64_t> countedBytes;

void* lastWordOf(void* block) { return static_cast<char*>(block) + malloc_usable_size(block) - sizeof kCounted; }

void* allocate(size_t bytes, void* caller) {
    const bool counted = watching && kSunfitCode.holds(reinterpret_cast<uintptr_t>(caller));
    if (counted && countdown != nullptr && (*countdown)-- == 0) throw std::bad_alloc();
    void* block = malloc(bytes + sizeof kCounted);
    if (block == nullptr) throw std::bad_alloc();
    const uint64_t mark = counted ? kCounted : 0;
    std::memcpy(lastWordOf(block), &mark, sizeof mark);
    if (counted) countedBytes += static_cast<int64_t>(malloc_usable_size(block));
    return block;
}

void release(void* block) {
    if (block != nullptr && std::memcmp(lastWordOf(block), &kCounted, sizeof kCounted) == 0)
        countedBytes -= static_cast<int64_t>(malloc_usable_size(block));
    free(block);
}

}  // namespace

Watch::Watch(int64_t* allocationsBeforeFailure) {
    watching = true;
    countdown = allocationsBeforeFailure;
}

Watch::~Watch() { watching = false; }

int64_t liveBytes() { return countedBytes; }

}  // namespace sunfit::test::cpu

void* operator new(size_t bytes) { return sunfit::test::cpu::allocate(bytes, __builtin_return_address(0)); }
void* operator new[](size_t bytes) { return sunfit::test::cpu::allocate(bytes, __builtin_return_address(0)); }
void operator delete(void* block) noexcept { sunfit::test::cpu::release(block); }
void operator delete[](void* block) noexcept { sunfit::test::cpu::release(block); }
void operator delete(void* block, size_t /*bytes*/) noexcept { sunfit::test::cpu::release(block); }
void operator delete[](void* block, size_t /*bytes*/) noexcept { sunfit::test::cpu::release(block); }

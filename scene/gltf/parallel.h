// Independent decoding jobs on all cores; in a browser, on one.
#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace sunfit::scene::gltf {

/// Calls `job` with each index below `count`. If any throw, the first of them does so here, whatever the timing.
inline void forEachInParallel(size_t count, const std::function<void(size_t)>& job) {
    std::vector<std::exception_ptr> errors(count);
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < count; index = next++) {
            try {
                job(index);
            } catch (...) {
                errors[index] = std::current_exception();
                next = count;
            }
        }
    };
#ifdef __EMSCRIPTEN__
    work();
#else
    {
        std::vector<std::jthread> threads;
        while (threads.size() + 1 < std::min<size_t>(count, std::thread::hardware_concurrency()))
            threads.emplace_back(work);
        work();
    }
#endif
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

}  // namespace sunfit::scene::gltf

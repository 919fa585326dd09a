// A line on the terminal that shows how far a job is.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

#include <fmt/core.h>

namespace sunfit::apps {

/// On standard error, if that is a terminal. It leaves nothing behind, so that a failure is still the only line.
class ProgressBar {
public:
    explicit ProgressBar(const char* activity) : activity_(activity) { show(0); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (onTerminal_) std::fputs("\r\033[K", stderr);
    }

    void show(double share) const {
        constexpr size_t kWidth = 40;
        if (!onTerminal_) return;
        fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%", activity_, std::string(static_cast<size_t>(share * kWidth), '#'),
                   kWidth, 100 * share);
    }

private:
    const char* activity_;
    bool onTerminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace sunfit::apps

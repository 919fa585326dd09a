// Silence while a device starts.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace sunfit::apps {

/// Drivers and layers print notices as they start, which would bury the one line that names a mistake.
class MutedStandardError {
public:
    MutedStandardError() {
        if (std::getenv("VK_LOADER_DEBUG") != nullptr) return;
        const int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere < 0) return;
        saved_ = dup(STDERR_FILENO);
        if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    MutedStandardError(const MutedStandardError&) = delete;
    MutedStandardError& operator=(const MutedStandardError&) = delete;
    ~MutedStandardError() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_ = -1;
};

}  // namespace sunfit::apps

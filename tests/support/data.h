// Where the real scenes are, for the tests that read them.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace sunfit::test {

/// The folder that SUNFIT_DATA_DIR names, if it holds the scenes. Tests report a skip without it.
inline std::optional<std::filesystem::path> dataFolder() {
    const char* folder = std::getenv("SUNFIT_DATA_DIR");
    if (folder == nullptr || !std::filesystem::is_directory(std::filesystem::path(folder) / "scenes")) return {};
    return folder;
}

}  // namespace sunfit::test

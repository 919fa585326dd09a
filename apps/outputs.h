// Output files that appear together and whole, or not at all.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sunfit::apps {

/// Failures throw std::runtime_error. Whatever has not been committed is removed.
class Outputs {
public:
    Outputs() = default;
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    /// Checks that the folder can be written, or made in one that exists. Comes before the files in it.
    void expectFolder(const std::filesystem::path& folder);
    /// Checks that the file can be written, and touches nothing.
    void expectFile(const std::filesystem::path& path);

    /// Whether one of the files is the standard output, which then has no room for reports.
    bool takeStandardOutput() const { return takeStandardOutput_; }

    /// `path` has been expected.
    void write(const std::filesystem::path& path, std::string_view bytes);
    void commit();

private:
    struct File {
        /// Devices, pipes and links are written in place, since renaming would replace them.
        bool inPlace = false;
        std::string heldBytes;
        std::filesystem::path temporary;
    };

    std::map<std::filesystem::path, File> files_;
    std::filesystem::path newFolder_;
    bool madeFolder_ = false;
    size_t temporaryCount_ = 0;
    bool takeStandardOutput_ = false;
};

}  // namespace sunfit::apps

#include "apps/outputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "scene/input.h"

namespace sunfit::apps {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& path, int errorNumber) {
    scene::fail("cannot write {}: {}", path.string(), std::generic_category().message(errorNumber));
}

/// Absolute, and without a slash at the end.
fs::path spelledOut(const fs::path& path) { return (fs::absolute(path) / "").lexically_normal().parent_path(); }

void requireWritableFolder(const fs::path& folder, const fs::path& wanted) {
    if (access((folder / ".").c_str(), W_OK | X_OK) != 0) failToWrite(wanted, errno);
}

bool isStandardOutput(const struct stat& file) {
    struct stat output {};
    return !S_ISCHR(file.st_mode) && fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file.st_dev &&
           output.st_ino == file.st_ino;
}

void writeFile(const fs::path& path, std::string_view bytes, const fs::path& shownAs) {
    std::ofstream stream(path, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    if (!stream) failToWrite(shownAs, errno);
}

}  // namespace

Outputs::~Outputs() {
    std::error_code ignored;
    for (const auto& [path, file] : files_) fs::remove(file.temporary, ignored);
    if (madeFolder_) fs::remove(newFolder_, ignored);
}

void Outputs::expectFolder(const fs::path& folder) {
    std::error_code ignored;
    if (fs::symlink_status(folder, ignored).type() != fs::file_type::not_found) {
        return requireWritableFolder(folder, folder);
    }
    newFolder_ = spelledOut(folder);
    requireWritableFolder(newFolder_.parent_path(), folder);
}

void Outputs::expectFile(const fs::path& path) {
    struct stat target {};
    const bool exists = stat(path.c_str(), &target) == 0;
    if (!exists && errno != ENOENT) failToWrite(path, errno);
    if (!path.has_filename() || S_ISDIR(target.st_mode) || spelledOut(path) == newFolder_) failToWrite(path, EISDIR);
    if (exists && access(path.c_str(), W_OK) != 0) failToWrite(path, errno);

    const bool inPlace = exists && !fs::is_regular_file(fs::symlink_status(path));
    if (!inPlace && spelledOut(path).parent_path() != newFolder_) requireWritableFolder(path.parent_path(), path);
    takeStandardOutput_ |= exists && isStandardOutput(target);
    if (!files_.emplace(path, File{inPlace}).second && !inPlace) {
        scene::fail("{} is named for two outputs", path.string());
    }
}

void Outputs::write(const fs::path& path, std::string_view bytes) {
    File& file = files_.at(path);
    if (file.inPlace) {
        file.heldBytes += bytes;
        return;
    }
    if (!newFolder_.empty()) madeFolder_ |= fs::create_directory(newFolder_);
    file.temporary = path.parent_path() / fmt::format(".sunfit-{}-{}", getpid(), temporaryCount_++);
    writeFile(file.temporary, bytes, path);
}

void Outputs::commit() {
    // Writing in place can still fail, so it comes before any file is replaced.
    for (const auto& [path, file] : files_) {
        if (file.inPlace) writeFile(path, file.heldBytes, path);
    }
    for (const auto& [path, file] : files_) {
        if (!file.temporary.empty() && std::rename(file.temporary.c_str(), path.c_str()) != 0) failToWrite(path, errno);
    }
    files_.clear();
    madeFolder_ = false;
}

}  // namespace sunfit::apps

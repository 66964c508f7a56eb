// Files that are needed only for a moment.
#pragma once

#include "judge/platform/files.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge {

/// A path in a new folder that only this user can enter. The folder goes with this object.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::string& name = "file",
                         const fs::path& parent = fs::temp_directory_path())
      : path_(parent / ("agon-" + random_token()) / name) {
    create_folders(path_.parent_path());
    fs::permissions(path_.parent_path(), fs::perms::owner_all);
  }
  ~TemporaryFile() {
    std::error_code ignored;
    fs::remove_all(path_.parent_path(), ignored);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace agon::judge

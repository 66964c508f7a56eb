// Writes a log as the match goes, so that the log can be replayed even if the judge is killed.
#pragma once

#include "judge/platform/files.hpp"

#include <agon/protocol/log_records.hpp>

#include <string>

namespace agon::judge {

/// Where logs go when the user names no file.
inline const fs::path kLogFolder = "agon-logs";

class LogWriter {
 public:
  /// A writer that discards every record.
  LogWriter() = default;

  // The file is created at the first flush(). So a match that never starts leaves no file, and
  // overwrites none.

  /// If the file exists, that flush throws InputError, unless `overwrite`.
  LogWriter(fs::path path, bool overwrite) : path_(std::move(path)), overwrite_(overwrite) {}

  /// Writes to a new file in kLogFolder, named after the game and the time.
  explicit LogWriter(const std::string& game) : path_(kLogFolder / game), fresh_(true) {}

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool overwrites() const { return overwrite_; }

  template <class Record>
  void add(const Record& record) {
    if (!path_.empty()) {
      pending_ += to_line(record);
    }
  }
  void add_all(const auto& records) {
    for (const auto& record : records) {
      add(record);
    }
  }

  /// Hands what was added to the kernel. Throws HostError if the disk is full.
  void flush();

  /// The same, and waits until it is on the disk.
  void sync();

  /// Drops all that was added. The next flush() starts the same file anew.
  void restart();

 private:
  void create_fresh();

  fs::path path_;
  bool overwrite_ = false;
  bool fresh_ = false;
  Fd file_;
  std::string pending_;
};

/// The time now in UTC, as ISO 8601 writes it.
std::string utc_now();

}  // namespace agon::judge

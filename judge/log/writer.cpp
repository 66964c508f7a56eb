#include "judge/log/writer.hpp"

#include <fmt/chrono.h>

#include <ctime>

namespace agon::judge {

void LogWriter::create_fresh() {
  const std::string stem =
      fmt::format("{}-{:%Y%m%d-%H%M%S}", path_.string(), fmt::gmtime(std::time(nullptr)));
  for (int number = 1; !file_; ++number) {
    path_ = fmt::format("{}{}.jsonl", stem, number > 1 ? fmt::format("-{}", number) : "");
    try {
      file_ = create_file(path_, /*overwrite=*/false);
    } catch (const InputError&) {
      if (!fs::exists(fs::symlink_status(path_))) {
        throw;
      }
    }
  }
}

void LogWriter::flush() {
  if (!file_ && fresh_) {
    create_fresh();
  } else if (!file_ && !path_.empty()) {
    file_ = create_file(path_, overwrite_);
  }
  write_all(file_, pending_, path_);
  pending_.clear();
}

void LogWriter::restart() {
  pending_.clear();
  if (file_) {
    file_.close();
    fresh_ = false;
    overwrite_ = true;
  }
}

void LogWriter::sync() {
  flush();
  if (file_) {
    sync_file(file_, path_);
  }
}

std::string utc_now() {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

}  // namespace agon::judge

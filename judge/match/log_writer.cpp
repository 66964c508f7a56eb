#include "judge/match/log_writer.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>

#include <array>
#include <ctime>

namespace agon {

void LogWriter::create_fresh() {
  create_folders(kLogFolder);
  const std::string stem = cat(path_.string(), '-', utc_now("%Y%m%d-%H%M%S"));
  for (int number = 1; !file_; ++number) {
    path_ = cat(stem, number > 1 ? cat('-', number) : "", ".jsonl");
    file_ = Fd(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_ && errno != EEXIST) {
      throw_file_error("create", path_, errno);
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

void LogWriter::sync() {
  flush();
  if (file_ && ::fdatasync(file_.get()) != 0) {
    throw HostError("cannot write " + path_.string(), errno);
  }
}

std::string utc_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, ::gmtime_r(&now, &parts))};
}

}  // namespace agon

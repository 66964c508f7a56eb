// Splits a byte stream into lines. It takes linear time, even if the bytes arrive one by one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace agon {

class LineBuffer {
 public:
  /// Invalidates every string_view that this buffer has returned.
  void append(std::string_view bytes) {
    buffer_.erase(0, start_);
    searched_ -= start_;
    start_ = 0;
    buffer_ += bytes;
  }

  /// The next whole line, without its LF or CRLF.
  std::optional<std::string_view> next() {
    const std::size_t end = buffer_.find('\n', searched_);
    if (end == std::string::npos) {
      searched_ = buffer_.size();
      return std::nullopt;
    }
    std::string_view line = rest().substr(0, end - start_);
    searched_ = start_ = end + 1;
    if (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
    return line;
  }

  /// What next() has not returned yet.
  [[nodiscard]] std::string_view rest() const { return std::string_view(buffer_).substr(start_); }

 private:
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t searched_ = 0;
};

}  // namespace agon

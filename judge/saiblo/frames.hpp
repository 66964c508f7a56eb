// Cutting the byte streams of Saiblo's programs into messages; docs/saiblo.md has the formats.
#pragma once

#include <agon/protocol/line_buffer.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace agon::saiblo {

inline constexpr int kJudger = -1;

enum class Framing : std::uint8_t {
  sized,     ///< A length, then the body.
  targeted,  ///< A length, a target, then the body.
  lines,
};

struct Frame {
  int target = kJudger;
  std::string body;
};

class FrameReader {
 public:
  explicit FrameReader(Framing framing) : framing_(framing) {}

  void append(std::string_view bytes);

  /// The next whole frame. As soon as one is known to be longer than `max_bytes`, throws an
  /// InputError that says what the sender did, as in "announced a message of ...".
  std::optional<Frame> next(std::size_t max_bytes);

  /// Whether part of a frame has come.
  [[nodiscard]] bool is_midway() const { return start_ < buffer_.size() || !lines_.rest().empty(); }

 private:
  std::optional<Frame> next_line(std::size_t max_bytes);

  Framing framing_;
  std::string buffer_;
  std::size_t start_ = 0;
  LineBuffer lines_;
};

/// `body` as the judger sends it to a logic.
std::string framed(std::string_view body, Framing framing);

}  // namespace agon::saiblo

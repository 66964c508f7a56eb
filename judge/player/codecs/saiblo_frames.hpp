// Cutting the byte streams of Saiblo's programs into messages; docs/saiblo.md has the formats.
#pragma once

#include "judge/player/codec.hpp"

#include <agon/protocol/line_buffer.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace agon::judge::saiblo {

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

/// The codec of an AI whose messages the judge passes on unread.
class FrameCodec : public Codec {
 public:
  FrameCodec(Framing framing, std::size_t max_bytes) : frames_(framing), max_bytes_(max_bytes) {}

  void set_max_message_bytes(std::size_t bytes) override { max_bytes_ = bytes; }

  std::optional<std::string> encode(const Request& request) override;
  std::optional<Response> decode(std::string_view bytes, CapturedOutput& output) override;
  [[nodiscard]] std::string describe_unfinished() const override {
    return frames_.is_midway() ? "left a message unfinished" : "";
  }
  [[nodiscard]] std::string advice(Verdict /*verdict*/) const override {
    return "A Saiblo AI writes each message as a 4-byte length, most significant byte first, and "
           "its body, and flushes it. All else goes to standard error. See docs/saiblo.md.";
  }

 private:
  FrameReader frames_;
  std::size_t max_bytes_;
};

/// The codec of an AI that was written for Saiblo's Elimination contest, for the built-in game.
/// Throws InputError unless `game` and `options` are those of the contest.
std::unique_ptr<Codec> make_elimination_codec(const std::string& game, const Json& options);

/// A frame's body as an action: [r1, c1, r2, c2], or else the text, which the rules then refuse.
Json read_swap(std::string_view body);

}  // namespace agon::judge::saiblo

// The codecs whose messages are lines, and their base.
#pragma once

#include "judge/player/codec.hpp"

#include <agon/protocol/line_buffer.hpp>

namespace agon::judge {

class LineCodec : public Codec {
 public:
  [[nodiscard]] std::string describe_unfinished() const final {
    return lines_.rest().empty()
               ? ""
               : fmt::format("left the line {} without its newline", excerpt(lines_.rest(), 60));
  }

  void finish(CapturedOutput& output) final { output.add(std::exchange(lines_, {}).rest()); }

 protected:
  LineBuffer lines_;
};

/// Agon's own protocol, which docs/protocol.md describes.
std::unique_ptr<Codec> make_json_lines_codec();

/// `protocol` is "text", "uci" or "gtp". Throws InputError for options that it cannot pass on.
std::unique_ptr<Codec> make_plain_text_codec(const std::string& protocol, const Json& options);

}  // namespace agon::judge

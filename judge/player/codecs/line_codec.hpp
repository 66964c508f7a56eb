// The base of the codecs whose messages are lines.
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

}  // namespace agon::judge

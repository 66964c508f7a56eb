// Agon's own protocol, which docs/protocol.md describes.
#pragma once

#include "judge/player/codec.hpp"

namespace agon::judge {

std::unique_ptr<Codec> make_json_lines_codec();

}  // namespace agon::judge

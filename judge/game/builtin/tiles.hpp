// What the games' presenters share: coloured cells for the terminal, and counts in words.
#pragma once

#include "judge/platform/text.hpp"

#include <array>
#include <string>
#include <string_view>

namespace agon::judge {

/// `text` in black on the background of tile colour 0 to 15; plain if `color` is off.
inline std::string tile(std::string_view text, int index, bool color) {
  constexpr std::array kPalette{203, 75,  221, 78,  177, 215, 252, 51,
                                211, 148, 105, 137, 37,  225, 244, 194};
  if (!color) {
    return std::string(text);
  }
  return fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m", kPalette.at(static_cast<std::size_t>(index)),
                     text);
}

/// "1 move left", "2 moves left".
inline std::string count_left(int count, std::string_view noun) {
  return fmt::format("{} {}{} left", count, noun, count == 1 ? "" : "s");
}

}  // namespace agon::judge

// The pages' script and style sheet, which are part of the program.
#pragma once

#include <string_view>

namespace agon::web {

std::string_view script();
std::string_view style_sheet();

}  // namespace agon::web

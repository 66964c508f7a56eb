// Every parser of ours, as functions of bytes. A parser may refuse with an InputError; any other
// way of failing is a bug.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace agon::fuzz {

using Target = void (*)(std::string_view bytes);

/// By the name of its folder under tests/data/fuzz.
const std::map<std::string, Target>& targets();

}  // namespace agon::fuzz

// How a seat's match ended. Anything but `ok` is a forfeit.
#pragma once

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace agon {

enum class Verdict : std::uint8_t { ok, timeout, crash, memory, output, protocol, illegal, build };

inline constexpr std::array<std::string_view, 8> kVerdictNames{
    "ok", "timeout", "crash", "memory", "output", "protocol", "illegal", "build"};

constexpr std::string_view to_string(Verdict verdict) {
  return kVerdictNames[static_cast<std::size_t>(verdict)];
}

inline Verdict parse_verdict(std::string_view name) {
  const auto* found = std::ranges::find(kVerdictNames, name);
  if (found == kVerdictNames.end()) {
    throw InputError("unknown verdict " + excerpt(name));
  }
  return static_cast<Verdict>(found - kVerdictNames.begin());
}

}  // namespace agon

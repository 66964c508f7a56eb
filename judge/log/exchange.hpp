// The log record of one raw message in a relayed match.
#pragma once

#include "judge/platform/files.hpp"

#include <string>

namespace agon::judge {

struct ExchangeRecord {
  // A party is one of these, or a seat.
  static constexpr int kJudge = -1;
  static constexpr int kLogic = -2;

  int from = kJudge;
  int to = kJudge;
  std::string bytes;
  double ms = 0;  ///< For a seat's message, the time charged since its last.
};

std::string to_line(const ExchangeRecord& record);

/// Throws InputError.
ExchangeRecord read_exchange(const Json& json, int seats);

/// Where the game program's own replay of the match in `log` is stored.
fs::path replay_file_of(const fs::path& log);

}  // namespace agon::judge

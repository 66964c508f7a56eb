// What the commands for leagues and contests share.
#pragma once

#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/event/ladder/ladder.hpp"

namespace agon::judge::cli {

/// The arguments of `league init` and `contest init`.
struct LadderInitArguments {
  std::string folder;
  std::string game;
  std::vector<std::string> references;
  int seats = 0;
  MatchFlags flags;

  void add_to(Parser& command, const std::string& reference_help);
  /// Throws InputError.
  [[nodiscard]] MatchSettings settings() const;
};

enum class StandingsForm : std::uint8_t { text, json, csv };
void print_ladder(const ladder::Ladder& ladder, StandingsForm form);

}  // namespace agon::judge::cli

// A tournament's settings, as DIR/tournament.json holds them. With the logs, they are its whole
// truth.
#pragma once

#include "judge/game/catalog.hpp"
#include "judge/match/spec.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace agon::judge::tournament {

inline constexpr int kPlanFormat = 1;

enum class Format : std::uint8_t { round_robin, gauntlet, swiss, knockout };

std::string to_string(Format format);
/// Throws an InputError that lists the formats.
Format parse_format(std::string_view name);

struct Entrant {
  std::string name;
  std::string spec;  ///< Read from `base`, it gives the agent again.
  std::string base;
  std::string hash;
  std::string failure;  ///< Why it forfeits every game; empty if it was built.
  bool remote = false;
  bool late = false;
};

struct Plan {
  std::string id;  ///< In every log's header, so that a stray log is not counted.
  /// The game, its options, the limits and the hosting; and the tournament's own seed.
  MatchSettings match;
  Format format = Format::round_robin;
  int games = 0;           ///< For each pairing; in a solo game, for each agent.
  int deciding_games = 0;  ///< How many of them decide later pairings: `games` as first planned.
  int rounds = 0;          ///< Of a Swiss.
  std::vector<Assignments> boards;  ///< If any, game k is played on board k.
  std::vector<Entrant> entrants;
  int table_size = 0;  ///< The seats of each match; 0 for the fewest that the game takes.

  [[nodiscard]] const GameInfo& game() const { return match.game->info(); }
  [[nodiscard]] int seats() const { return table_size > 0 ? table_size : game().min_seats; }
  [[nodiscard]] bool is_solo() const { return seats() == 1; }
};

/// Throws an InputError if the settings do not go together.
void validate(const Plan& plan);

/// A hash of all that a new plan holds.
std::string identify(const Plan& plan);

/// `stored`, with the further games, rounds and agents of `wanted`. Any other difference is an
/// InputError that names it, but for other files of an external game if `game_may_change`.
Plan extend(Plan stored, const Plan& wanted, bool game_may_change);

std::string plan_text(const Plan& plan);
/// Throws InputError.
Plan read_plan(const Json& json, const GameSearch& search = {});

}  // namespace agon::judge::tournament

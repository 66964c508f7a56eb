// Who meets whom. The rounds follow from the plan and the results alone, and nothing here does I/O,
// so any machine works out the same ones at any time.
#pragma once

#include "judge/tournament/results.hpp"

#include <array>
#include <optional>
#include <vector>

namespace agon::tournament {

struct Plan;

inline constexpr int kNoOne = -1;

struct Pairing {
  int first = kNoOne;
  int second = kNoOne;  ///< No one in a solo game, or for a bye.
};

/// A pairing's number is its place here.
using Round = std::vector<Pairing>;

/// The agents of a pairing, in a game of any number of seats. One with fewer than that is a bye.
using Lineup = std::vector<int>;

/// How a pairing stands, for its first and its second agent.
struct Tie {
  int games = 0;
  std::array<double, 2> points{};
  std::array<double, 2> scores{};
  std::array<int, 2> forfeits{};
};

/// Over the first `games` games of the pairing, as far as they are played.
Tie tie_of(const Results& results, int round, int pairing, int games);

struct Schedule {
  /// By round, up to the first whose pairings depend on games not yet played.
  std::vector<std::vector<Lineup>> tables;
  std::vector<Round> rounds;  ///< The same, for a Swiss or a knockout in a game of two.
  int total_rounds = 1;
  long total_matches = 0;  ///< Over the whole tournament.
};

Schedule schedule_of(const Plan& plan, const Results& results);

/// A round's matches in the order of play: seed by seed, so that early standings are balanced.
std::vector<Slot> slots_of(const Plan& plan, const Schedule& schedule, int round);

/// The agents of a match, by seat.
std::vector<int> seats_of(const Schedule& schedule, const Slot& slot);

/// The first round with a match still to play; nothing if the tournament is over.
std::optional<int> open_round(const Plan& plan, const Schedule& schedule, const Results& results);

}  // namespace agon::tournament

// What standings need of each finished match.
#pragma once

#include "judge/platform/text.hpp"

#include <agon/protocol/verdict.hpp>

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace agon::judge::tournament {

/// A match's place in its tournament.
struct Slot {
  int round = 1;    ///< From 1.
  int pairing = 0;  ///< From 0 within the round; in a solo game, the agent.
  int game = 0;     ///< From 0 within the pairing. A seed lasts as many games as there are seats.

  auto operator<=>(const Slot&) const = default;

  /// The id of its match, which also names the log.
  [[nodiscard]] std::string id() const {
    return fmt::format("r{:02}-p{:04}-g{:04}", round, pairing, game);
  }

  /// The reverse of id(); nothing for any other text.
  static std::optional<Slot> from_id(std::string_view id) {
    const auto parts = split(id, '-');
    const auto number = [&](std::size_t i) {
      return parts.size() == 3 && !parts[i].empty()
                 ? parse_number<int>(parts[i].substr(1)).value_or(0)
                 : 0;
    };
    const Slot slot{number(0), number(1), number(2)};
    return slot.id() == id ? std::optional(slot) : std::nullopt;
  }
};

struct Played {
  struct Seat {
    int agent = 0;  ///< Its place among the plan's entrants.
    int rank = 1;
    double score = 0;
    double think_ms = 0;
    Verdict verdict = Verdict::ok;
  };

  std::vector<Seat> seats;

  /// 1 if `seat` ranks above `other`, 0.5 if they tie.
  [[nodiscard]] double points_against(std::size_t seat, std::size_t other) const {
    const int lead = seats.at(other).rank - seats.at(seat).rank;
    return lead == 0 ? 0.5 : static_cast<double>(lead > 0);
  }

  /// The mean of that over the other seats.
  [[nodiscard]] double points(std::size_t seat) const {
    double sum = 0;
    for (std::size_t other = 0; other < seats.size(); ++other) {
      sum += other == seat ? 0 : points_against(seat, other);
    }
    return sum / static_cast<double>(seats.size() - 1);
  }

  /// 1 for a win, 0 for a draw, which is a shared first rank, and -1 for a loss.
  [[nodiscard]] int outcome(std::size_t seat) const {
    const int best = std::ranges::min(seats, {}, &Seat::rank).rank;
    return seats.at(seat).rank > best ? -1 : int{std::ranges::count(seats, best, &Seat::rank) == 1};
  }
};

/// A sum of points without its rounding errors, so that equal sums are equal. With up to eight
/// seats, all points are multiples of 1/840.
inline double tidy_points(double sum) { return std::round(sum * 840) / 840; }

/// Ordered, so that sums over it do not depend on which match happened to end first.
using Results = std::map<Slot, Played>;

/// The results of the first `games` games of a pairing, as far as they are played.
inline auto games_of(const Results& results, int round, int pairing, int games) {
  return std::ranges::subrange(results.lower_bound({round, pairing, 0}),
                               results.lower_bound({round, pairing, games})) |
         std::views::values;
}

}  // namespace agon::judge::tournament

// What standings need of each finished match.
#pragma once

#include "judge/platform/lists.hpp"
#include "judge/platform/text.hpp"

#include <agon/protocol/log_records.hpp>

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace agon::judge::tournament {

/// Identifies a match within its tournament.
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
    return slot.id() == id && slot.round > 0 && slot.round < 1'000'000 ? std::optional(slot)
                                                                       : std::nullopt;
  }
};

/// A log whose size or time has changed is read again.
struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;

  bool operator==(const FileStamp&) const = default;
};

struct Played {
  struct Seat {
    int agent = 0;  ///< Its index in the plan's entrants.
    int rank = 1;
    double score = 0;
    double think_ms = 0;
    Verdict verdict = Verdict::ok;
  };

  std::vector<Seat> seats;
  /// How many amendments the tournament had when this match started.
  int amendments = 0;
  /// Part of the hash of the external game that judged it; 0 for a built-in game.
  std::uint64_t rules = 0;
  /// Whether a seat that forfeits still gets the points of its rank, so that two such seats draw.
  bool forfeits_earn = true;
  FileStamp stamp;  ///< Of its log, when that was read.

  [[nodiscard]] bool earns(std::size_t seat) const {
    return forfeits_earn || seats.at(seat).verdict == Verdict::ok;
  }

  [[nodiscard]] std::vector<int> agents() const { return list_of(seats, &Seat::agent); }

  /// 1 if `seat` ranks above `other`, 0.5 if they tie.
  [[nodiscard]] double points_against(std::size_t seat, std::size_t other) const {
    const int lead = seats.at(other).rank - seats.at(seat).rank;
    if (lead < 0 || !earns(seat)) {
      return 0;
    }
    return lead == 0 ? 0.5 : 1;
  }

  /// The mean of points_against() over the other seats.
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
    return seats.at(seat).rank > best || !earns(seat)
               ? -1
               : int{std::ranges::count(seats, best, &Seat::rank) == 1};
  }
};

/// The seats of a result. Their `agent` is left at 0.
inline std::vector<Played::Seat> played_seats(const ResultRecord& result) {
  return list_of(result.seats, [](const SeatResult& seat) {
    return Played::Seat{0, seat.rank, seat.score, seat.think_ms, seat.verdict};
  });
}

/// Adds a Played::outcome() to the `wins`, `draws` or `losses` of `counts`.
inline void count_outcome(auto& counts, int outcome) {
  counts.wins += outcome > 0 ? 1 : 0;
  counts.draws += outcome == 0 ? 1 : 0;
  counts.losses += outcome < 0 ? 1 : 0;
}

/// With up to eight seats, all points are multiples of 1/840.
inline constexpr double kUnitsPerPoint = 840;

/// A sum of points without its rounding errors, so that equal sums are equal.
inline double tidy_points(double sum) { return std::round(sum * kUnitsPerPoint) / kUnitsPerPoint; }

/// The value of Played::rules for a game with this hash.
inline std::uint64_t rules_of(std::string_view hash) {
  std::uint64_t rules = 0;
  const std::string_view digits = head(hash, 12);
  std::from_chars(digits.data(), digits.data() + digits.size(), rules, 16);
  return rules;
}

/// Ordered, so that sums over it do not depend on which match happened to end first.
using Results = std::map<Slot, Played>;

/// The slots and results of one round.
inline auto round_of(const Results& results, int round) {
  return std::ranges::subrange(results.lower_bound({round, 0, 0}),
                               results.lower_bound({round + 1, 0, 0}));
}

/// The results of the first `games` games of a pairing, as far as they are played.
inline auto games_of(const Results& results, int round, int pairing, int games) {
  return std::ranges::subrange(results.lower_bound({round, pairing, 0}),
                               results.lower_bound({round, pairing, games})) |
         std::views::values;
}

}  // namespace agon::judge::tournament

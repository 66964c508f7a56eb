// What the Swiss and the knockouts have in common. No I/O.
#pragma once

#include "judge/event/tournament/amendment.hpp"
#include "judge/event/tournament/formats/tables.hpp"

#include <memory>

namespace agon::judge::tournament {

/// One pairing of a knockout, with all its games. As in football, "tie" does not mean a draw.
/// `points` follows the order of `agents`.
struct Tie {
  enum class Part : std::uint8_t { main, losers, final };
  /// What decided who advances.
  enum class DecidedBy : std::uint8_t {
    points,
    tie_break,  ///< Fewer forfeits; then the better total score; then the better seed.
    walkover,   ///< One of its agents plays no more.
    record,     ///< The next round was paired from results that have been lost since.
  };

  Lineup agents;
  std::vector<double> points;  ///< A bye has two zeros, as in released versions of the API.
  std::vector<int> order;      ///< Its agents, from the best so far.
  int advancing = 1;           ///< How many of `order` go on.
  bool is_over = true;
  DecidedBy decided_by = DecidedBy::points;
  Part part = Part::main;  ///< A double knockout has all three.

  [[nodiscard]] int winner() const { return order.at(0); }
};

/// An agent's figures that depend on the format, and not on its games alone.
struct Placing {
  double free_points = 0;  ///< In a Swiss, from byes and walkovers.
  double buchholz = 0;
  int byes = 0;
  int walkovers = 0;  ///< Games that it was given because an opponent withdrew in mid-pairing.
  int rounds_survived = 0;
  /// In a knockout, it orders agents that survived equally long. Higher is better. In a double
  /// knockout it goes first, and is 2 for an unbeaten agent, 1 after one loss and 0 once it is out.
  int finish = 0;
};

/// A format's results, after it has been given all the known rounds.
struct FormatSummary {
  std::vector<Placing> placings;  ///< By agent.
  std::vector<std::vector<Tie>> bracket;
  int further_rounds = 0;     ///< Expected after the known ones.
  long further_pairings = 0;  ///< In those rounds, without the byes.
};

/// A format whose pairings depend on results. It is given the rounds in order.
class Pairer {
 public:
  virtual ~Pairer() = default;

  /// The pairings of the next round; empty if the tournament is over. If games are missing from
  /// the rounds so far, it is a guess.
  [[nodiscard]] virtual Round pair() const = 0;

  /// Adds the next round, which need not be what pair() gave. Returns whether the round has
  /// all the results that later pairings depend on.
  virtual bool record(const Round& round, const Results& results) = 0;

  [[nodiscard]] virtual FormatSummary summary() const = 0;
};

/// How many of the first `games` games of a pairing are neither played nor void. A bye has none.
inline int missing_games(const Lineup& agents, Slot pairing, int games, const Results& results,
                         const Rulings& rulings) {
  if (agents.size() < 2 ||
      std::ranges::distance(games_of(results, pairing.round, pairing.pairing, games)) == games) {
    return 0;
  }
  int missing = 0;
  for (pairing.game = 0; pairing.game < games; ++pairing.game) {
    missing +=
        results.contains(pairing) || rulings.is_void(pairing, seated(agents, pairing)) ? 0 : 1;
  }
  return missing;
}

}  // namespace agon::judge::tournament

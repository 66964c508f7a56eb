// Playing an agent under different values of its parameters, as any tournament's matches are
// played.
#pragma once

#include "judge/match/match.hpp"
#include "judge/tune/journal.hpp"

#include <functional>
#include <string>
#include <vector>

namespace agon::tune {

struct ArenaSettings {
  /// Its agents are the one to tune and, optionally, an opponent. Its seed is not used.
  MatchSettings match;
  Assignments fixed;       ///< Parameters that the agent always gets.
  bool by_result = false;  ///< Counts wins, not scores.
  int jobs = 1;

  [[nodiscard]] bool is_solo() const { return match.game->info().min_seats == 1; }
  [[nodiscard]] bool has_opponent() const { return match.agents.size() > 1; }
  /// Whether the agent plays against itself.
  [[nodiscard]] bool is_duel() const { return !is_solo() && !has_opponent(); }
};

/// One seed for some values of the parameters: one match in a solo game, else one from each seat.
struct Trial {
  std::string purpose;  ///< Its seed is derived from this.
  std::string values;   ///< As values_text() writes them.
  std::string rival;    ///< The other seat's values, in a duel.
};

/// Means over a trial's matches.
struct Outcome {
  double score = 0;
  double rival_score = 0;
  /// What tuning raises: the score or the lead in it, whichever way scores go; or the lead in wins.
  double merit = 0;
  int forfeits = 0;
  int rival_forfeits = 0;
  std::string fault;  ///< The first forfeit with `values`, in words.
};

class Arena {
 public:
  /// `on_match` is called, never twice at once, for each match of each trial; `played` is false if
  /// its result was known.
  Arena(const ArenaSettings& settings, Journal& journal, std::function<void(bool played)> on_match)
      : settings_(&settings), journal_(&journal), on_match_(std::move(on_match)) {}

  /// Plays the matches that the journal lacks.
  std::vector<Outcome> play(const std::vector<Trial>& trials);

 private:
  [[nodiscard]] std::vector<MatchKey> matches_of(const Trial& trial) const;
  [[nodiscard]] ResultRecord play_one(const MatchKey& key) const;
  [[nodiscard]] Outcome outcome_of(const Trial& trial) const;

  const ArenaSettings* settings_;
  Journal* journal_;
  std::function<void(bool)> on_match_;
};

}  // namespace agon::tune

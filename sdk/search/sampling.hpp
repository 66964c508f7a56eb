// Flat Monte Carlo search: play each move out at random many times, and compare the outcomes.
#pragma once

#include <agon/search/deadline.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace agon {

enum class Judged : std::uint8_t {
  by_mean,  ///< For games of chance.
  by_best,  ///< For games without chance, where a lucky line can be played again.
};

struct SamplingOptions {
  int samples = 1000;  ///< The total for all moves, which share it equally. Each gets at least one.
  Judged judged = Judged::by_mean;
  Deadline deadline;
};

/// Returns the move with the best outcomes. Each call of `play_out(move)` gives one outcome, and
/// higher is better. Ties go to the first move. `moves` must not be empty.
template <class Move, class PlayOut>
Move best_by_sampling(const std::vector<Move>& moves, PlayOut play_out,
                      const SamplingOptions& options = {}) {
  const bool by_mean = options.judged == Judged::by_mean;
  std::vector<double> values(moves.size(), by_mean ? 0 : -std::numeric_limits<double>::infinity());
  // Every move gets as many samples as the others, so sums compare as means do.
  const auto rounds = std::max<std::ptrdiff_t>(options.samples / std::ssize(moves), 1);
  for (int round = 0; round < rounds && (round == 0 || !options.deadline.expired()); ++round) {
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const double outcome = play_out(moves[i]);
      values[i] = by_mean ? values[i] + outcome : std::max(values[i], outcome);
    }
  }
  return moves[std::ranges::max_element(values) - values.begin()];
}

}  // namespace agon

// Exhaustive look-ahead for a one-player game: it tries every sequence of a few moves.
#pragma once

#include <agon/game.hpp>
#include <agon/search/deadline.hpp>

#include <limits>
#include <vector>

namespace agon {

namespace detail {

template <Rules G, class Evaluate>
struct Lookahead {
  using Action = G::Action;

  const G* game;
  const Evaluate* evaluate;
  Deadline deadline;
  std::vector<std::vector<Action>> moves;  ///< One list for each level.
  std::vector<Action> line;
  std::vector<Action> best;
  double best_value = -std::numeric_limits<double>::infinity();
  int unchecked = 0;  ///< States since the clock was read. Leaves count: evaluating may be slow.

  /// Returns false if time ran out.
  bool search(const G::State& state) {
    ++unchecked;
    if (line.size() == moves.size() || game->done(state)) {
      const double value = (*evaluate)(state);
      if (best.empty() || value > best_value ||
          (value == best_value && line.size() < best.size())) {
        best = line;
        best_value = value;
      }
      return true;
    }
    if (unchecked >= 16) {
      unchecked = 0;
      if (deadline.expired()) {
        return false;
      }
    }
    game->moves(state, moves[line.size()]);
    for (const Action& action : moves[line.size()]) {
      typename G::State next = state;
      game->apply(next, action);
      line.push_back(action);
      if (!search(next)) {
        return false;
      }
      line.pop_back();
    }
    return true;
  }
};

}  // namespace detail

/// The line of `depth` moves, or fewer if the game ends, whose last state has the highest
/// `evaluate(state)`. Ties go to the shortest line, and then to the first. If time runs out, it
/// returns the best line of the last completed depth, which is at least 1. The game must not be
/// over.
template <Rules G, class Evaluate>
std::vector<typename G::Action> best_line(const G& game, const typename G::State& state, int depth,
                                          const Evaluate& evaluate, const Deadline& deadline = {}) {
  std::vector<typename G::Action> best;
  for (int level = 1; level <= depth; ++level) {
    detail::Lookahead<G, Evaluate> lookahead{&game, &evaluate, deadline};
    lookahead.moves.resize(level);
    if (!lookahead.search(state)) {
      break;
    }
    best = std::move(lookahead.best);
  }
  return best;
}

}  // namespace agon

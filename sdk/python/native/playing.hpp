// The game and state that a Python environment holds. Options and observations are JSON text.
#pragma once

#include <agon/games/list.hpp>
#include <agon/protocol/errors.hpp>

#include <nlohmann/json.hpp>

#include <climits>
#include <memory>
#include <string>

namespace agon::python {

/// Every option of G, from an object with some of them.
template <class G>
Json all_options(const std::string& given) {
  return resolve(G::Codec::info().options, to_assignments(parse_json(given)), "option");
}

template <class G>
struct Playing {
  static constexpr bool kIsElimination = std::is_same_v<G, Elimination>;

  /// At the start of a game.
  Playing(const std::string& options, std::uint64_t seed)
      : game(std::make_shared<const G>(G::Codec::read_options(all_options<G>(options)), seed)),
        state(game->start()),
        seed(seed) {}

  /// Goes to an observed position. What the observation hides is drawn from `draw`.
  void restore(const std::string& observation, std::uint64_t draw) {
    Rng rng(draw);
    const auto seen = G::Codec::read_observation(parse_json(observation));
    Position<G> position = G::restore(game->options(), seen, rng, game);
    game = std::move(position.game);
    state = position.state;
    has_runs = false;
    if constexpr (kIsElimination) {
      seed = seen.seed;
    } else if constexpr (std::is_same_v<G, Blackjack>) {
      seed = game->cards().seed();
    }
  }

  /// Goes from the start to a later position of the same game, with the same hidden information.
  void resume(const std::string& observation) {
    const auto seen = G::Codec::read_observation(parse_json(observation));
    if (seen == game->observe(state, 0)) {
      return;
    }
    if constexpr (kIsElimination) {
      const int size = game->options().size;
      require_range("the board's size", seen.board.size(), size, size);
      require_range("sheets", seen.sheets, 0, INT_MAX / 2);
      state = {seen.board, seen.scores, game->observe(state, 0).moves_left - seen.moves_left,
               seen.sheets};
      has_runs = !game->is_at_rest(state.board);
    } else if constexpr (std::is_same_v<G, Blackjack>) {
      blackjack::check_observation(game->options(), seen);
      state = G::state_of(seen);
    } else {
      restore(observation, 0);
    }
  }

  [[nodiscard]] std::string observation() const {
    Json json;
    G::Codec::write_observation(json, game->observe(state, game->to_move(state)));
    return dump(json);
  }

  /// The state, for code that needs a board without runs.
  [[nodiscard]] const G::State& settled() const {
    if (has_runs) {
      throw InputError("this board holds a run of three. Make a move first, or use rewards()");
    }
    return state;
  }

  int apply(const G::Action& action) {
    if constexpr (kIsElimination) {
      if (has_runs) [[unlikely]] {
        has_runs = false;
        return game->apply_with_runs(state, action);
      }
    }
    return game->apply(state, action);
  }

  std::shared_ptr<const G> game;
  G::State state;
  std::uint64_t seed;
  /// The contest's SDK lets a game of Elimination start on a board that is not at rest.
  bool has_runs = false;
};

}  // namespace agon::python

// What the searches of agon.search need to know of each game without chance.
#pragma once

#include <agon/games/list.hpp>
#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/placements.hpp>

#include <span>

namespace agon::python {

/// `lead` is how well a seat stands, and `guess` what the seat to move will still gain.
template <class G>
struct Searchable;

struct NumberedMoves {
  using Move = int;
  static void play(const auto& game, auto& state, int move) { game.apply(state, move); }
  static int action(const auto& /*state*/, int move) { return move; }
};

template <>
struct Searchable<Elimination> : NumberedMoves {
  static std::vector<int> moves(const Elimination& game, const Elimination::State& state,
                                int width) {
    std::vector<int> actions;
    for (const auto& swap : game.top_swaps(state, {.count = width, .ties = 5})) {
      actions.push_back(swap.action);
    }
    return actions.empty() ? std::vector{0} : actions;
  }
  static double lead(const Elimination& /*game*/, const Elimination::State& state, int seat) {
    return state.scores.at(seat) - state.scores.at(1 - seat);
  }
  static double guess(const Elimination& /*game*/, const Elimination::State& /*state*/) {
    return 0;
  }
  static std::uint64_t hash(const Elimination::State& state) {
    return hash_words(
        std::span(state.board.columns(), elimination::kMaxSize),
        hash_words(std::array{state.scores[0] - state.scores[1], state.turn, state.sheets}, 1));
  }
};

template <>
struct Searchable<FloodIt> : NumberedMoves {
  static std::vector<int> moves(const FloodIt& game, const FloodIt::State& state, int /*width*/) {
    std::vector<int> colors;
    game.moves(state, colors);
    return colors;
  }
  static double lead(const FloodIt& /*game*/, const FloodIt::State& state, int /*seat*/) {
    return -state.moves;
  }
  static double guess(const FloodIt& game, const FloodIt::State& state) {
    // Of equal bounds, the larger region is the better.
    const double cells = game.options().size * game.options().size;
    return (state.region / cells - 1) / 2 - game.lower_bound(state);
  }
  static std::uint64_t hash(const FloodIt::State& state) {
    return hash_words(state.flood.region.words, mix64(state.moves + 1));
  }
};

template <>
struct Searchable<Tetris> {
  using Move = tetris::Piece;

  static std::vector<Move> moves(const Tetris& /*game*/, const Tetris::State& state,
                                 int /*width*/) {
    std::vector<Move> all;
    for_each_placement(state.board, Tetris::piece(state), tetris::Landing::resting,
                       [&](const Move& move) { all.push_back(move); });
    return all;
  }
  static void play(const Tetris& game, Tetris::State& state, const Move& move) {
    game.place(state, move);
  }
  static std::string action(const Tetris::State& state, const Move& move) {
    return tetris::Routes(state.board, Tetris::piece(state)).to(move).text();
  }
  /// Topping out is worse than any board.
  static double lead(const Tetris& game, const Tetris::State& state, int /*seat*/) {
    return state.score - (state.over && state.placed < game.options().pieces ? 1e6 : 0);
  }
  static double guess(const Tetris& /*game*/, const Tetris::State& state) {
    return -(7.0 * tetris::holes(state.board) + tetris::bumpiness(state.board) +
             tetris::row_transitions(state.board));
  }
  static std::uint64_t hash(const Tetris::State& state) {
    return hash_words(std::array{state.placed, state.score}, state.board.hash());
  }
};

}  // namespace agon::python

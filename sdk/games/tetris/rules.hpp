// The rules of Tetris with a known sequence and no gravity. docs/games/tetris.md explains them.
#pragma once

#include <agon/game.hpp>
#include <agon/games/tetris/board.hpp>
#include <agon/games/tetris/steps.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace agon {

class Tetris {
 public:
  using Board = tetris::Board;
  using Piece = tetris::Piece;
  using Action = tetris::Steps;
  using Seed = std::uint64_t;

  enum class Sequence : std::uint8_t {
    contest,  ///< Always the same pieces; the seed is ignored.
    seeded,
  };

  struct Options {
    int pieces = 10'000;
    Sequence sequence = Sequence::contest;

    bool operator==(const Options&) const = default;
  };

  struct State {
    Board board;
    int score = 0;
    int placed = 0;
    int v = 0;  ///< The state of the sequence's generator. It decides the current piece.
    bool over = false;

    bool operator==(const State&) const = default;
  };

  struct Observation {
    Board board;
    tetris::Shape piece = tetris::Shape::I;
    int rotation = 0;
    int placed = 0;
    int v = 0;
    int score = 0;

    bool operator==(const Observation&) const = default;
  };

  struct Codec {
    static GameInfo info();
    static Options read_options(const Json& json);
    static Observation read_observation(const Json& json);
    static void write_observation(Json& json, const Observation& seen);
    static Action read_action(const Tetris& game, const Json& json);
    static void write_action(Json& json, const Action& action);
  };

  static constexpr int kMaxPieces = 100'000;
  static constexpr int kModulus = 32749;

  /// Throws InputError if an option is out of range.
  Tetris(const Options& options, Seed seed);

  static Position<Tetris> restore(const Options& options, const Observation& seen, Rng& rng,
                                  const std::shared_ptr<const Tetris>& previous);

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] State start() const { return {.v = first_v_}; }
  [[nodiscard]] static bool done(const State& state) { return state.over; }
  [[nodiscard]] static int to_move(const State& /*state*/) { return 0; }
  [[nodiscard]] static int score(const State& state, int /*seat*/) { return state.score; }
  [[nodiscard]] static const Board& board(const State& state) { return state.board; }
  [[nodiscard]] static Observation observe(const State& state, int seat);
  [[nodiscard]] static bool legal(const State& /*state*/, const Action& action) {
    return !action.empty();
  }

  /// One action for each resting place.
  static void moves(const State& state, std::vector<Action>& actions);

  static constexpr int next_v(int v) {
    return static_cast<int>((27073U * static_cast<unsigned>(v) + 17713U) % kModulus);
  }

  static constexpr tetris::Shape shape_of(int v) { return kShapes[static_cast<unsigned>(v) % 29]; }

  /// The current piece, at its spawn position.
  [[nodiscard]] static Piece piece(const State& state) {
    return {shape_of(state.v), static_cast<std::uint8_t>(state.placed & 3)};
  }

  int apply(State& state, const Action& action) const {
    return place(state, action.follow(state.board, piece(state)));
  }

  /// Like apply(), and calls `sink(locked_piece, cleared_rows)` once.
  template <class Sink>
  int apply(State& state, const Action& action, Sink sink) const {
    return place(state, action.follow(state.board, piece(state)), sink);
  }

  /// A faster apply() for search. It locks the piece at `placement`, which must be reachable.
  int place(State& state, const Piece& placement) const {
    return place(state, placement, [](const Piece& /*locked*/, tetris::Rows /*cleared*/) {});
  }

  template <class Sink>
  int place(State& state, const Piece& placement, Sink sink) const {
    state.board.lock(placement);
    state.v = next_v(state.v);
    state.over = ++state.placed == options_.pieces || state.board.used_rows() == tetris::kAllRows;
    const tetris::Rows cleared = state.over ? 0 : state.board.full_rows();
    const int reward = clear(state.board, cleared);
    state.score += reward;
    state.over = state.over || is_blocked(state);
    sink(placement, cleared);
    return reward;
  }

  /// Removes up to four full rows, and returns the points for them.
  static int clear(Board& board, tetris::Rows rows) {
    constexpr std::array kFactors{0, 1, 3, 6, 10};
    if (rows == 0) {
      return 0;
    }
    const int reward = kFactors[std::popcount(rows)] * board.count();
    board.remove(rows);
    return reward;
  }

 private:
  static constexpr auto kShapes = [] {
    constexpr std::string_view kLetters = "IILLLJJJTTTTOOOOOSSSSSSZZZZZZ";
    std::array<tetris::Shape, kLetters.size()> shapes{};
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      shapes[i] = static_cast<tetris::Shape>(tetris::kShapeLetters.find(kLetters[i]));
    }
    return shapes;
  }();

  static bool is_blocked(const State& state) { return state.board.overlaps(piece(state)); }

  Options options_;
  int first_v_;
};

static_assert(Game<Tetris>);

}  // namespace agon

// The rules of Flood-It, in which one player gives the whole board one colour in as few moves as
// possible. docs/games/floodit.md explains them.
#pragma once

#include <agon/game.hpp>
#include <agon/games/floodit/areas.hpp>
#include <agon/games/floodit/board.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace agon {

class FloodIt {
 public:
  using Board = floodit::Board;
  using Action = int;  ///< A colour.
  using Seed = std::uint64_t;

  struct Options {
    int size = 12;
    int colors = 6;
    /// The cells in one string, to play instead of a random board. It sets `size`, and may raise
    /// `colors`.
    std::string board;

    bool operator==(const Options&) const = default;
  };

  /// A state is valid only with the game object that made it, because areas are numbered for each
  /// board.
  struct State {
    floodit::Flood<floodit::kMaxWords> flood;
    int color = 0;   ///< The region's colour.
    int region = 0;  ///< The number of cells in the region.
    int moves = 0;

    bool operator==(const State&) const = default;
  };

  struct Observation {
    Board board;
    int moves = 0;
    int region = 0;

    bool operator==(const Observation&) const = default;
  };

  struct Codec {
    static GameInfo info();
    static Options read_options(const Json& json);
    static Observation read_observation(const Json& json);
    static void write_observation(Json& json, const Observation& seen);
    static Action read_action(const FloodIt& game, const Json& json);
    static void write_action(Json& json, Action action);
  };

  /// Throws InputError if an option is out of range, or `board` is not a board.
  FloodIt(const Options& options, Seed seed);

  /// A game that starts from `board`, whatever `options.board` says.
  FloodIt(Options options, const Board& board);

  static Position<FloodIt> restore(const Options& options, const Observation& seen, Rng& rng,
                                   const std::shared_ptr<const FloodIt>& previous);

  /// The options, with `size` and `colors` adjusted to the board.
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] State start() const;
  [[nodiscard]] static int to_move(const State& /*state*/) { return 0; }
  [[nodiscard]] static int score(const State& state, int /*seat*/) { return state.moves; }
  [[nodiscard]] Board board(const State& state) const;
  /// Writes the colours of board() into `cells`, which must have room for kMaxCells.
  void write_cells(const State& state, std::uint8_t* cells) const;
  [[nodiscard]] Observation observe(const State& state, int seat) const;

  [[nodiscard]] int move_limit() const { return 4 * options_.size * options_.colors; }
  [[nodiscard]] bool solved(const State& state) const {
    return state.region == options_.size * options_.size;
  }
  [[nodiscard]] bool done(const State& state) const {
    return solved(state) || state.moves >= move_limit();
  }

  [[nodiscard]] bool legal(const State& /*state*/, Action color) const {
    return color >= 0 && color < options_.colors;
  }

  /// The colours that grow the region, in ascending order.
  void moves(const State& state, std::vector<Action>& actions) const;

  int apply(State& state, Action color) const {
    const auto areas = graph_.gain(state.flood, color);
    areas.for_each([&](int area) { state.region += map_.sizes[area]; });
    graph_.take(state.flood, areas);
    state.color = color;
    ++state.moves;
    return 1;
  }

  /// Like apply(), and calls `sink(row, column)` for each cell that joins the region.
  template <class Sink>
  int apply(State& state, Action color, Sink sink) const {
    const auto areas = graph_.gain(state.flood, color);
    for (int cell = 0; cell < options_.size * options_.size; ++cell) {
      if (areas.contains(map_.area_of[cell])) {
        sink(cell / options_.size, cell % options_.size);
      }
    }
    return apply(state, color);
  }

  void forfeit(State& state, int /*seat*/) const { state.moves = move_limit(); }

  [[nodiscard]] bool in_region(const State& state, int row, int column) const {
    return state.flood.region.contains(map_.area_of[row * options_.size + column]);
  }

  /// A lower bound on the number of moves that are still needed.
  [[nodiscard]] int lower_bound(const State& state) const {
    return graph_.lower_bound(state.flood);
  }

 private:
  Options options_;
  Board board_;
  floodit::AreaMap map_;
  floodit::AreaGraph<floodit::kMaxWords> graph_;
};

static_assert(Game<FloodIt>);

}  // namespace agon

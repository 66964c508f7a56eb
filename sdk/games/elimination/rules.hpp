// The rules of Elimination, a match-3 game for two seats. docs/games/elimination.md explains them.
#pragma once

#include <agon/game.hpp>
#include <agon/games/elimination/board.hpp>
#include <agon/games/elimination/engine.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace agon {

class Connection;
class Player;

class Elimination {
 public:
  using Board = elimination::Board;
  using ScoredSwap = elimination::ScoredSwap;
  using Seed = std::uint64_t;

  /// The swap of (r1, c1) and (r2, c2) is ((r1 * size + c1) * size + r2) * size + c2.
  using Action = int;
  /// r1, c1, r2, c2.
  using Coords = std::array<int, 4>;

  enum class Ending : std::uint8_t {
    even,    ///< Each seat moves `rounds` times, and equal scores draw.
    saiblo,  ///< Seat 0 has one more move, and seat 1 wins on equal scores.
  };

  struct Options {
    int size = 20;
    int colors = 5;
    int rounds = 100;
    Ending ending = Ending::even;

    bool operator==(const Options&) const = default;
  };

  /// The board is always at rest: it holds no run.
  struct State {
    Board board;
    std::array<int, 2> scores{};
    int turn = 0;
    int sheets = 0;  ///< The refill sheets drawn so far, including the one for the first board.

    bool operator==(const State&) const = default;
  };

  struct Observation {
    Board board;
    std::array<int, 2> scores{};
    int moves_left = 0;
    Seed seed = 0;
    int sheets = 0;

    bool operator==(const Observation&) const = default;
  };

  struct Codec {
    static GameInfo info();
    static Options read_options(const Json& json);
    static Observation read_observation(const Json& json);
    static void write_observation(Json& json, const Observation& seen);
    /// Takes the number, or [r1, c1, r2, c2].
    static Action read_action(const Elimination& game, const Json& json);
    static void write_action(Json& json, Action action);
    /// Plays a match by the protocol of the contest on Saiblo, which sends no boards. It returns
    /// only when the input closes, because Saiblo may count an earlier exit as a fault.
    static void speak_saiblo(Player& player, Connection& connection, std::string_view greeting);
  };

  static constexpr int kMaxRounds = 10'000;

  /// Throws InputError if an option is out of range.
  Elimination(const Options& options, Seed seed,
              const elimination::Engine& engine = elimination::default_engine());

  static Position<Elimination> restore(const Options& options, const Observation& seen, Rng& rng,
                                       const std::shared_ptr<const Elimination>& previous);

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] State start() const;
  [[nodiscard]] bool done(const State& state) const { return state.turn >= turns_; }
  [[nodiscard]] static int to_move(const State& state) { return state.turn & 1; }
  [[nodiscard]] static int score(const State& state, int seat) { return state.scores.at(seat); }
  [[nodiscard]] static const Board& board(const State& state) { return state.board; }
  [[nodiscard]] Observation observe(const State& state, int seat) const;

  [[nodiscard]] bool legal(const State& /*state*/, Action action) const {
    return action >= 0 && action < action_count();
  }

  /// The seat that ranks first on equal scores, if the ending names one.
  [[nodiscard]] std::optional<int> tie_winner() const {
    return options_.ending == Ending::saiblo ? std::optional(1) : std::nullopt;
  }

  int apply(State& state, Action action) const {
    const int reward = engine_->play(table_, state.board, state.sheets, action);
    state.scores[state.turn++ & 1] += reward;
    return reward;
  }

  /// Like apply(), and calls `sink(removed_cells, board_after)` for each wave.
  template <class Sink>
  int apply(State& state, Action action, Sink sink) const {
    State slow = state;
    swap(slow.board, action);
    const int reward = apply(state, action);
    while (slow.sheets < state.sheets) {
      const elimination::Cells removed = engine_->wave(table_, slow.board, slow.sheets);
      sink(removed, slow.board);
    }
    return reward;
  }

  /// Whether the board holds no run. Every state that this class makes is at rest.
  [[nodiscard]] bool is_at_rest(Board board) const;
  /// A slower apply() that also takes a board with runs, and removes them whatever the swap is.
  int apply_with_runs(State& state, Action action) const;

  /// Lists action 0, which passes, and then the swaps that score, in ascending order.
  void moves(const State& state, std::vector<Action>& actions) const;

  /// The swap with the highest reward. Ties go to the lowest action.
  [[nodiscard]] ScoredSwap best_swap(const State& state) const {
    return engine_->best_swap(table_, state.board, state.sheets);
  }

  /// Fills `swaps` with every swap that scores and its reward, in no particular order. A pair of
  /// cells has two actions, and only the lower is listed.
  void scored_swaps(const State& state, std::vector<ScoredSwap>& swaps) const {
    swaps.clear();
    engine_->scored_swaps(table_, state.board, state.sheets, swaps);
  }

  /// The swaps with the highest rewards, best first. It takes about as long as best_swap().
  [[nodiscard]] std::vector<ScoredSwap> top_swaps(const State& state,
                                                  const elimination::TopSwaps& wanted) const {
    elimination::Shortlist list(wanted);
    engine_->shortlist(table_, state.board, state.sheets, list);
    return list.take();
  }

  /// For a game that has only this one state: it then needs far less memory, and so runs quicker.
  /// The state's number of sheets no longer counts from the start.
  void forget_past(State& only) { table_.sheets.renumber(only.sheets); }

  [[nodiscard]] int action_count() const { return table_.area * table_.area; }

  // Both throw std::out_of_range if a cell is not on the board.
  [[nodiscard]] Action coord_to_num(const Coords& coords) const;
  [[nodiscard]] Coords num_to_coord(Action action) const;

 private:
  /// Swaps the two cells without running any wave.
  void swap(Board& board, Action action) const;

  Options options_;
  Seed seed_;
  const elimination::Engine* engine_;
  int turns_;
  elimination::Table table_;
};

static_assert(Game<Elimination>);

}  // namespace agon

// Connect Four as a header game. RULES.md has the rules in words.
#pragma once

#include <agon/rules.hpp>

struct ConnectFour {
  static constexpr int kRows = 6;
  static constexpr int kColumns = 7;

  struct Options {
    int opening = 0;
    AGON_FIELDS(opening)
  };

  /// This game has no secrets, so agents are sent the whole state.
  struct State {
    std::array<std::array<std::int8_t, kColumns>, kRows> board{};  ///< 0, or a seat plus 1.
    std::int8_t discs = 0;
    std::int8_t winner = agon::kNobody;
    AGON_FIELDS(board, discs, winner)
  };

  using Action = int;  ///< A column.

  explicit ConnectFour(const agon::MatchSetup<Options>& setup) : options(setup.options) {}

  [[nodiscard]] State start(agon::Rng& chance) const {
    State state;
    while (state.discs < options.opening) {
      play(state, chance.below(kColumns), chance);
    }
    return state;
  }

  static int to_move(const State& state) {
    const bool is_over = state.winner != agon::kNobody || state.discs == kRows * kColumns;
    return is_over ? agon::kNobody : state.discs % 2;
  }

  static void moves(const State& state, int seat, std::vector<Action>& moves) {
    for (int column = 0; column < kColumns; ++column) {
      if (legal(state, seat, column)) {
        moves.push_back(column);
      }
    }
  }

  /// Optional, but quicker than a search through moves().
  static bool legal(const State& state, int /*seat*/, Action column) {
    return column >= 0 && column < kColumns && state.board[0][column] == 0;
  }

  static void play(State& state, Action column, agon::Rng& /*chance*/) {
    int row = kRows - 1;
    while (state.board[row][column] != 0) {
      --row;
    }
    const auto seat = static_cast<std::int8_t>(state.discs++ % 2);
    state.board[row][column] = static_cast<std::int8_t>(seat + 1);
    for (const auto& [down, right] : {std::pair(0, 1), {1, 0}, {1, 1}, {1, -1}}) {
      if (run(state, row, column, down, right) + run(state, row, column, -down, -right) >= 3) {
        state.winner = seat;
      }
    }
  }

  static double score(const State& state, int seat) { return state.winner == seat ? 1 : 0; }

  /// Optional: it gives Gymnasium its action space.
  static Action largest_action() { return kColumns - 1; }

  /// Optional: the picture for replays, and the clicks with which a person plays.
  static void draw(const State& state, agon::Grid<Action>& grid) {
    grid.width = kColumns;
    grid.height = kRows;
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < kColumns; ++x) {
        grid.cells.push_back({.x = x, .y = y, .color = "fog"});
        if (state.board[y][x] != 0) {
          grid.pieces.push_back(
              {.id = y * kColumns + x, .x = x, .y = y, .seat = state.board[y][x] - 1});
        } else {
          grid.click(x, y, x);
        }
      }
    }
  }

  /// How many discs like the one at `row` and `column` follow it in one direction.
  static int run(const State& state, int row, int column, int down, int right) {
    int count = 0;
    for (int y = row + down, x = column + right; y >= 0 && y < kRows && x >= 0 && x < kColumns &&
                                                 state.board[y][x] == state.board[row][column];
         y += down, x += right) {
      ++count;
    }
    return count;
  }

  Options options;
};

AGON_GAME(ConnectFour)

// Tetris as a neural network sees it.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/games/tetris/rules.hpp>

#include <cstring>

namespace agon {

template <>
struct ArrayForm<Tetris> {
  static std::vector<int> shape(const Tetris& /*game*/) {
    return {tetris::kHeight, tetris::kWidth};
  }
  static int action_count(const Tetris& /*game*/) { return 4 * tetris::kWidth; }

  /// `number` is 10 * turns + column: turn, move the centre there, and drop.
  static tetris::Steps action(int number) {
    const int sideways = number % tetris::kWidth - tetris::Piece().x;
    tetris::Steps steps;
    if (number >= tetris::kWidth) {
      steps.add('C', number / tetris::kWidth);
    }
    if (sideways != 0) {
      steps.add(sideways < 0 ? 'L' : 'R', std::abs(sideways));
    }
    steps.add('D', tetris::kHeight);
    return steps;
  }

  /// Where the action `number` leaves the piece.
  static tetris::Piece landing(const Tetris::State& state, int number) {
    tetris::Piece piece = Tetris::piece(state);
    const auto repeat = [&](char step, int count) {
      for (; count > 0 && state.board.fits(tetris::stepped(piece, step)); --count) {
        piece = tetris::stepped(piece, step);
      }
    };
    repeat('C', number / tetris::kWidth);
    const int sideways = number % tetris::kWidth - piece.x;
    repeat(sideways < 0 ? 'L' : 'R', std::abs(sideways));
    int fall = tetris::kHeight;
    for (const tetris::Cell cell : piece.cells()) {
      const tetris::Rows stops = state.board.column(cell.x) | 1U << tetris::kHeight;
      fall = std::min(fall,
                      std::countr_zero(stops << tetris::kReach >> (cell.y + tetris::kReach + 1)));
    }
    piece.y = static_cast<std::int8_t>(piece.y + fall);
    return piece;
  }

  /// The number of the plain drop with the same turns and column. If `action` is a tuck or a spin,
  /// that drop ends in another place.
  static int number(const Tetris::State& state, const tetris::Steps& action) {
    const tetris::Piece start = Tetris::piece(state);
    const tetris::Piece end = action.follow(state.board, start);
    return (end.rotation + 4 - start.rotation) % 4 * tetris::kWidth + end.x;
  }

  /// 1 for a filled cell, and 2 + its place in "ILJTOSZ" for a cell of the piece to play.
  static void write(const Tetris& /*game*/, const Tetris::State& state, ArrayCells& out) {
    using Row [[gnu::vector_size(16)]] = std::uint8_t;
    for (int top = 0; top < tetris::kHeight; top += 8) {
      Row band{};  // Eight rows of each column.
#pragma GCC unroll 10
      for (int x = 0; x < tetris::kWidth; ++x) {
        band[x] = static_cast<std::uint8_t>(state.board.column(x) >> top);
      }
#pragma GCC unroll 8
      for (int y = top; y < top + 8; ++y, band >>= 1) {
        const Row cells = band & 1;
        std::memcpy(&out[y * tetris::kWidth], &cells, sizeof cells);
      }
    }
    const tetris::Piece piece = Tetris::piece(state);
    for (const tetris::Cell cell : piece.cells()) {
      if (!state.over && cell.y >= 0) {
        out[cell.y * tetris::kWidth + cell.x] = 2 + static_cast<int>(piece.shape);
      }
    }
  }

  static int play(const Tetris& game, Tetris::State& state, int number) {
    return game.place(state, landing(state, number));
  }

  static bool is_truncated(const Tetris& game, const Tetris::State& state) {
    return state.placed == game.options().pieces;
  }

  /// Marks each drop that reaches its column and its rotation.
  static void mark(const Tetris& /*game*/, const Tetris::State& state, bool* mask) {
    const tetris::Piece start = Tetris::piece(state);
    for (int number = 0; number < distinct_rotations(start.shape) * tetris::kWidth; ++number) {
      const tetris::Piece end = landing(state, number);
      mask[number] = end.x == number % tetris::kWidth &&
                     end.rotation == (start.rotation + number / tetris::kWidth) % 4;
    }
  }
};

}  // namespace agon

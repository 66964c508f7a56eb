// Tetris as a neural network sees it.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/games/tetris/rules.hpp>

#include <cstring>

namespace agon {

template <>
struct ArrayForm<Tetris> : ArrayDefaults<Tetris> {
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

  /// Where the turns and the sideways steps of the action `number` bring a new piece.
  static tetris::Piece steered(const tetris::Board& board, tetris::Piece piece, int number) {
    piece = moved(board, piece, 'C', number / tetris::kWidth);
    const int sideways = number % tetris::kWidth - piece.x;
    return moved(board, piece, sideways < 0 ? 'L' : 'R', std::abs(sideways));
  }

  /// The same, from a table, for a board that is empty in the rows which a new piece can reach.
  static tetris::Piece steered_freely(const tetris::Piece& piece, int number) {
    constexpr int kActions = 4 * tetris::kWidth;
    static const auto table = [] {
      std::array<tetris::Piece, tetris::kShapeLetters.size() * 4 * kActions> ends;
      for (int index = 0; tetris::Piece& end : ends) {
        end = steered({},
                      {static_cast<tetris::Shape>(index / kActions / 4),
                       static_cast<std::uint8_t>(index / kActions % 4)},
                      index % kActions);
        ++index;
      }
      return ends;
    }();
    return table[(static_cast<int>(piece.shape) * 4 + piece.rotation) * kActions + number];
  }

  /// Where the action `number` leaves the piece.
  static tetris::Piece landing(const Tetris::State& state, int number) {
    const bool is_top_empty = state.board.height() < tetris::kHeight - tetris::kReach;
    tetris::Piece piece = is_top_empty ? steered_freely(Tetris::piece(state), number)
                                       : steered(state.board, Tetris::piece(state), number);
    int fall = tetris::kHeight;
#pragma GCC unroll 4
    for (const tetris::Cell cell : piece.cells()) {
      const tetris::Rows stops = state.board.column(cell.x) | 1U << tetris::kHeight;
      fall = std::min(fall,
                      std::countr_zero(stops << tetris::kReach >> (cell.y + tetris::kReach + 1)));
    }
    piece.y = static_cast<std::int8_t>(piece.y + fall);
    return piece;
  }

  /// The number of the plain drop with the same turns and column. If `action` is a tuck or a spin,
  /// that drop ends somewhere else.
  static int number(const Tetris::State& state, const tetris::Steps& action) {
    const tetris::Piece start = Tetris::piece(state);
    const tetris::Piece end = action.follow(state.board, start);
    return (end.rotation + 4 - start.rotation) % 4 * tetris::kWidth + end.x;
  }

  /// 1 for a filled cell, and 2 + its index in "ILJTOSZ" for a cell of the piece to play.
  static void write(const Tetris& /*game*/, const Tetris::State& state, ArrayCells& out) {
    using Columns [[gnu::vector_size(32)]] = std::uint16_t;
    using Row [[gnu::vector_size(16)]] = std::uint8_t;
    constexpr int kBandRows = tetris::kHeight / 2;
#pragma GCC unroll 2
    for (int top = 0; top < tetris::kHeight; top += kBandRows) {
      Columns band{};
#pragma GCC unroll 10
      for (int x = 0; x < tetris::kWidth; ++x) {
        band[x] = static_cast<std::uint16_t>(state.board.column(x) >> top);
      }
#pragma GCC unroll 10
      for (int y = 0; y < kBandRows; ++y) {
        const Row cells = __builtin_convertvector(band >> y & 1, Row);
        std::memcpy(&out[(top + y) * tetris::kWidth], &cells, sizeof cells);
      }
    }
    const tetris::Piece piece = Tetris::piece(state);
#pragma GCC unroll 4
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

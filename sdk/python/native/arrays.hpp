// Each game in numbers: its board as an array, and its actions as 0, 1, 2...
#pragma once

#include <agon/games/blackjack/rules.hpp>
#include <agon/games/elimination/rules.hpp>
#include <agon/games/floodit/rules.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/search/accelerate.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace agon::python {

/// No game's array has more cells, and `write` may use all of this room.
using Cells = std::array<std::uint8_t, floodit::kMaxCells>;

template <class G>
struct Numbers;

struct PlainActions {
  static int action(int number) { return number; }
};

template <>
struct Numbers<Elimination> : PlainActions {
  static std::vector<int> shape(const Elimination& game) {
    return {game.options().size, game.options().size};
  }
  static int action_count(const Elimination& game) { return game.action_count(); }

  /// Five rows at a time: they fit in 16 bits of each column, so that vector shifts part them.
  static void write(const Elimination& game, const Elimination::State& state, Cells& out) {
    using elimination::kCellBits;
    using Words [[gnu::vector_size(32)]] = elimination::Word;
    using Band [[gnu::vector_size(32)]] = std::uint16_t;
    using Row [[gnu::vector_size(16)]] = std::uint8_t;
    constexpr int kRows = 5;
    accelerated([out = out.data(), columns = state.board.columns(), size = game.options().size] {
      // The last 16 columns, then the first 16, which overwrite what ran on into the next row.
      for (const int first : {elimination::kMaxSize - 16, 0}) {
        const elimination::Word* at = columns + first;
        const Words a{at[0], at[4], at[8], at[12]};
        const Words b{at[1], at[5], at[9], at[13]};
        const Words c{at[2], at[6], at[10], at[14]};
        const Words d{at[3], at[7], at[11], at[15]};
        std::uint8_t* next = out + first;
#pragma GCC unroll 4
        for (int shift = 0; shift < elimination::kMaxSize * kCellBits; shift += kRows * kCellBits) {
          auto band = reinterpret_cast<Band>((a >> shift & 0xFFFF) | (b >> shift & 0xFFFF) << 16 |
                                             (c >> shift & 0xFFFF) << 32 | d >> shift << 48);
#pragma GCC unroll 5
          for (int row = 0; row < kRows; ++row, band >>= kCellBits, next += size) {
            const Row cells = __builtin_convertvector(band & elimination::kCell, Row);
            std::memcpy(next, &cells, sizeof cells);
          }
        }
      }
    });
  }
};

template <>
struct Numbers<FloodIt> : PlainActions {
  static std::vector<int> shape(const FloodIt& game) {
    return {game.options().size, game.options().size};
  }
  static int action_count(const FloodIt& game) { return game.options().colors; }
  static void write(const FloodIt& game, const FloodIt::State& state, Cells& out) {
    out = game.board(state).cells;
  }
};

template <>
struct Numbers<Tetris> {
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

  /// 1 for a filled cell, and 2 + its place in "ILJTOSZ" for a cell of the piece to play.
  static void write(const Tetris& /*game*/, const Tetris::State& state, Cells& out) {
    for (int x = 0; x < tetris::kWidth; ++x) {
      const tetris::Rows column = state.board.column(x);
      for (int y = 0; y < tetris::kHeight; ++y) {
        out[y * tetris::kWidth + x] = column >> y & 1U;
      }
    }
    const tetris::Piece piece = Tetris::piece(state);
    for (const tetris::Cell cell : piece.cells()) {
      if (!state.over && cell.y >= 0) {
        out[cell.y * tetris::kWidth + cell.x] = 2 + static_cast<int>(piece.shape);
      }
    }
  }
};

template <>
struct Numbers<Blackjack> : PlainActions {
  static std::vector<int> shape(const Blackjack& /*game*/) { return {3}; }
  static int action_count(const Blackjack& /*game*/) { return 2; }
  static void write(const Blackjack& /*game*/, const Blackjack::State& state, Cells& out) {
    const blackjack::Situation situation = Blackjack::board(state);
    out[0] = situation.total;
    out[1] = situation.soft ? 1 : 0;
    out[2] = situation.dealer;
  }
};

}  // namespace agon::python

// Each game as a neural network sees it: its board as an array, and its actions as 0, 1, 2...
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

namespace agon {

/// A buffer that is large enough for any game's array. `write` may overwrite all of it.
using ArrayCells = std::array<std::uint8_t, floodit::kMaxCells>;

/// Each game's specialisation has shape(game), action_count(game) and write(game, state, cells).
/// Its action(number) and number(state, action) convert between an action and its number.
template <class G>
struct ArrayForm;

/// For games whose actions are numbers already.
struct PlainActions {
  static int action(int number) { return number; }
  static int number(const auto& /*state*/, int action) { return action; }
};

template <>
struct ArrayForm<Elimination> : PlainActions {
  static std::vector<int> shape(const Elimination& game) {
    return {game.options().size, game.options().size};
  }
  static int action_count(const Elimination& game) { return game.action_count(); }

  /// Unpacks five rows at a time. They fit in 16 bits of each column, so vector shifts can separate
  /// them.
  static void write(const Elimination& game, const Elimination::State& state, ArrayCells& out) {
    using elimination::kCellBits;
    using Words [[gnu::vector_size(32)]] = elimination::Word;
    using Band [[gnu::vector_size(32)]] = std::uint16_t;
    using Row [[gnu::vector_size(16)]] = std::uint8_t;
    constexpr int kRows = 5;
    accelerated([out = out.data(), columns = state.board.columns(), size = game.options().size] {
      // The last 16 columns come first. Their writes can spill into the next row, which the first
      // 16 columns then overwrite.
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
struct ArrayForm<FloodIt> : PlainActions {
  static std::vector<int> shape(const FloodIt& game) {
    return {game.options().size, game.options().size};
  }
  static int action_count(const FloodIt& game) { return game.options().colors; }
  static void write(const FloodIt& game, const FloodIt::State& state, ArrayCells& out) {
    game.write_cells(state, out.data());
  }
};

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
};

template <class Cards>
struct ArrayForm<blackjack::Table<Cards>> : PlainActions {
  using Game = blackjack::Table<Cards>;

  static std::vector<int> shape(const Game& game) {
    return {game.options().decks > 0 ? 3 + blackjack::kTen : 3};
  }
  static int action_count(const Game& /*game*/) { return 2; }

  /// Writes the total, whether it is soft, and the dealer's card. With a shoe, the counts of the
  /// cards seen follow.
  static void write(const Game& /*game*/, const blackjack::State& state, ArrayCells& out) {
    std::ranges::copy(state.seen.counts, &out[3]);
    const blackjack::Situation situation = Blackjack::board(state);
    out[0] = situation.total;
    out[1] = situation.soft ? 1 : 0;
    out[2] = situation.dealer;
  }
};

/// The board of a position, with its rows one after another.
template <class G>
std::vector<std::uint8_t> board_array(const G& game, const typename G::State& state) {
  int count = 1;
  for (const int extent : ArrayForm<G>::shape(game)) {
    count *= extent;
  }
  ArrayCells cells{};
  ArrayForm<G>::write(game, state, cells);
  return {cells.begin(), cells.begin() + count};
}

}  // namespace agon

// Elimination as a neural network sees it.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/games/elimination/rules.hpp>
#include <agon/search/accelerate.hpp>

#include <cstring>

namespace agon {

template <>
struct ArrayForm<Elimination> : ArrayDefaults<Elimination> {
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

  /// The engine finds every swap that scores far quicker than by trying each.
  static void for_each_reward(const Elimination& game, const Elimination::State& state,
                              auto visit) {
    const int cells = game.options().size * game.options().size;
    std::vector<Elimination::ScoredSwap> swaps;
    game.scored_swaps(state, swaps);
    for (const auto [action, reward] : swaps) {
      visit(action, reward);
      visit(action % cells * cells + action / cells, reward);
    }
  }

  static void mark(const Elimination& game, const Elimination::State& state, bool* mask) {
    mask[0] = true;
    for_each_reward(game, state, [&](int action, int /*reward*/) { mask[action] = true; });
  }
};

}  // namespace agon

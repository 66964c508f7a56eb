#include "unsettled_board.hpp"

namespace agon::python {

using elimination::kCellBits;

std::shared_ptr<const UnsettledBoard> UnsettledBoard::of(const Elimination::Options& options,
                                                         std::uint64_t seed,
                                                         const elimination::Board& board) {
  const auto ones = elimination::kCellOnes >> (elimination::kMaxSize - options.size) * kCellBits;
  for (int cell = 0; cell < options.size * options.size; ++cell) {
    if (board.in_run(cell % options.size, cell / options.size * kCellBits, ones)) {
      return std::make_shared<const UnsettledBoard>(options, seed);
    }
  }
  return nullptr;
}

int UnsettledBoard::apply(Elimination::State& state, const Elimination::Coords& swap) const {
  const auto [r1, c1, r2, c2] = swap;
  const elimination::Word change = state.board.at(r1, c1) ^ state.board.at(r2, c2);
  state.board.columns()[c1] ^= change << r1 * kCellBits;
  state.board.columns()[c2] ^= change << r2 * kCellBits;
  const int reward = elimination::default_engine().settle(table_, state.board, state.sheets);
  state.scores.at(state.turn++ & 1) += reward;
  return reward;
}

}  // namespace agon::python

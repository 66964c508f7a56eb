#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/protocol/errors.hpp>

namespace agon {
namespace {

/// The value from which the contest's generator starts.
constexpr int kContestSeed = 12358;

}  // namespace

Tetris::Tetris(const Options& options, Seed seed)
    : options_(options),
      first_v_(next_v(options.sequence == Sequence::seeded ? static_cast<int>(seed % kModulus)
                                                           : kContestSeed)) {
  require_range("pieces", options.pieces, 1, kMaxPieces);
}

Position<Tetris> Tetris::restore(const Options& options, const Observation& seen, Rng& /*rng*/,
                                 const std::shared_ptr<const Tetris>& previous) {
  // Only start() needs the seed: from here on, `v` gives the pieces.
  auto game = previous && previous->options_ == options
                  ? previous
                  : std::make_shared<const Tetris>(options, 0);
  require_range("placed", seen.placed, 0, options.pieces);
  require_range("v", seen.v, 0, kModulus - 1);
  State state{seen.board, seen.score, seen.placed, seen.v};
  if (piece(state).shape != seen.piece || int{piece(state).rotation} != seen.rotation) {
    throw InputError("the piece and its rotation do not follow from `v` and `placed`");
  }
  state.over = seen.placed == options.pieces || seen.board.used_rows() == tetris::kAllRows ||
               is_blocked(state);
  if (!state.over && seen.board.full_rows() != 0) {
    throw InputError("the board holds a full row, so it cannot be a position between moves");
  }
  return {std::move(game), state};
}

Tetris::Observation Tetris::observe(const State& state, int /*seat*/) {
  return {state.board, piece(state).shape, piece(state).rotation, state.placed,
          state.v,     state.score};
}

void Tetris::moves(const State& state, std::vector<Action>& actions) {
  const tetris::Routes routes(state.board, piece(state));
  actions.clear();
  for_each_placement(state.board, piece(state), tetris::Landing::resting,
                     [&](const Piece& placement) { actions.push_back(routes.to(placement)); });
}

}  // namespace agon

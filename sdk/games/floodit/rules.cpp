#include <agon/games/floodit/rules.hpp>

#include <algorithm>

namespace agon {
namespace {

using floodit::Board;

Board first_board(const FloodIt::Options& options, FloodIt::Seed seed) {
  require_range("colors", options.colors, floodit::kMinColors, floodit::kMaxColors);
  if (!options.board.empty()) {
    return Board::from_text(options.board);
  }
  require_range("size", options.size, floodit::kMinSize, floodit::kMaxSize);
  Board board{.size = options.size};
  NumpyRng rng(seed);
  std::generate_n(board.cells.begin(), board.size * board.size,
                  [&] { return rng.below(options.colors); });
  return board;
}

Board checked(const Board& board) {
  require_range("the board's size", board.size, floodit::kMinSize, floodit::kMaxSize);
  require_range("the board's colours", board.colors_needed(), 1, floodit::kMaxColors);
  return board;
}

}  // namespace

FloodIt::FloodIt(const Options& options, Seed seed)
    : FloodIt(options, first_board(options, seed)) {}

FloodIt::FloodIt(Options options, const Board& board)
    : options_(std::move(options)), board_(checked(board)), map_(board), graph_(board, map_) {
  require_range("colors", options_.colors, floodit::kMinColors, floodit::kMaxColors);
  options_.size = board.size;
  options_.colors = std::max(options_.colors, graph_.colors);
}

Position<FloodIt> FloodIt::restore(const Options& options, const Observation& seen, Rng& /*rng*/,
                                   const std::shared_ptr<const FloodIt>& /*previous*/) {
  auto game = std::make_shared<const FloodIt>(options, seen.board);
  State state = game->start();
  require_range("moves", seen.moves, 0, game->move_limit());
  require_range("region", seen.region, state.region, state.region);
  state.moves = seen.moves;
  return {std::move(game), state};
}

FloodIt::State FloodIt::start() const {
  return {.flood = graph_.start(), .color = board_.cells[0], .region = map_.sizes[0]};
}

Board FloodIt::board(const State& state) const {
  Board board = board_;
  for (int cell = 0; cell < board.size * board.size; ++cell) {
    const bool flooded = state.flood.region.contains(map_.area_of[cell]);
    board.cells[cell] = flooded ? static_cast<std::uint8_t>(state.color) : board.cells[cell];
  }
  return board;
}

FloodIt::Observation FloodIt::observe(const State& state, int /*seat*/) const {
  return {board(state), state.moves, state.region};
}

void FloodIt::moves(const State& state, std::vector<Action>& actions) const {
  actions.clear();
  for (int color = 0; color < options_.colors; ++color) {
    if (graph_.gain(state.flood, color).any()) {
      actions.push_back(color);
    }
  }
}

}  // namespace agon

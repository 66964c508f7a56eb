#include <agon/games/floodit/rules.hpp>

#include <algorithm>
#include <cstring>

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
  Board board{.size = board_.size};
  write_cells(state, board.cells.data());
  return board;
}

void FloodIt::write_cells(const State& state, std::uint8_t* cells) const {
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  // A byte for each area, whose top bit says whether it is in the region.
  std::array<std::uint8_t, floodit::kMaxCells> flooded;  // NOLINT(*-member-init)
  for (std::size_t first = 0; first < map_.sizes.size(); first += 8) {
    const std::uint64_t bits = state.flood.region.words[first / 64] >> (first % 64) & 0xFFU;
    const std::uint64_t bytes = (bits * kEachByte & 0x8040201008040201) + 0x7F * kEachByte;
    std::memcpy(&flooded[first], &bytes, sizeof bytes);
  }
  const int count = board_.size * board_.size;
  const std::uint64_t colors = static_cast<std::uint64_t>(state.color) * kEachByte;
  for (int first = 0; first < count; first += 8) {
    std::uint64_t marks = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      marks |= std::uint64_t{flooded[map_.area_of[first + i]]} << (8 * i);
    }
    const std::uint64_t mask = (marks >> 7U & kEachByte) * 0xFF;
    std::uint64_t eight = 0;
    std::memcpy(&eight, &board_.cells[first], sizeof eight);
    eight = (eight & ~mask) | (colors & mask);
    std::memcpy(cells + first, &eight, sizeof eight);
  }
  std::fill_n(cells + count, -count & 7, 0);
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

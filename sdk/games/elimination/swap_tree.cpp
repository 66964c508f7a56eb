#include <agon/games/elimination/swap_tree.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <cmath>

namespace agon::elimination {
namespace {

constexpr double kNarrowest = 2;

/// Hashes everything that a node's swaps depend on within one game.
std::uint64_t board_hash(const Elimination::State& state) {
  std::uint64_t hash = mix64(state.sheets);
  for (int column = 0; column < kMaxSize; ++column) {
    hash = mix64(hash ^ state.board.columns()[column]);
  }
  return hash;
}

int lead(const Elimination::State& state) {
  const int seat = Elimination::to_move(state);
  return state.scores.at(seat) - state.scores.at(1 - seat);
}

}  // namespace

SwapTree::SwapTree(const SwapTreeOptions& options) : options_(options) {
  constexpr std::size_t kHeapOverhead = 32;
  const std::size_t each = sizeof(CacheSlot) + kHeapOverhead + options.width * sizeof(Move);
  cache_.resize(std::max<std::size_t>(options.bytes / each, 1));
}

std::vector<ScoredSwap> SwapTree::best_swaps(const Node& node, int enough) const {
  const std::uint64_t hash = board_hash(node) ^ game_hash_;
  CacheSlot& slot = cache_[hash % cache_.size()];
  std::unique_lock lock(cache_mutex_);
  if (slot.hash == hash && !slot.swaps.empty() && (slot.whole || slot.swaps[0].reward >= enough)) {
    return slot.swaps;
  }
  lock.unlock();
  std::vector<Move> swaps = game_->top_swaps(node, {options_.width, options_.ties, enough});
  if (std::ssize(swaps) < options_.width) {
    swaps.emplace_back();
  }
  lock.lock();
  slot = {hash, swaps[0].reward < enough, swaps};
  return swaps;
}

void SwapTree::begin_turn(const Elimination& game, const Node& root) {
  game_ = &game;
  game_hash_ = mix64(mix64(game.observe(root, 0).seed) + game.options().colors);
  if (left_ && !over(*left_)) {
    greedy_run_ = after(*left_, best_swaps(*left_).front()) == root ? greedy_run_ + 1 : 0;
    left_.reset();
  }
  root_ = root;
  best_rewards_ += best_swaps(root).front().reward;
  ++turns_;
  tempo_ = static_cast<int>(std::lround(options_.tempo * typical_reward()));
}

void SwapTree::moves(const Node& node, std::vector<Move>& moves) const {
  moves = best_swaps(node);
  const bool foreseen = expects_greed() && to_move(node) != to_move(root_);
  const double width = options_.width * std::pow(options_.narrowing, node.turn - root_.turn);
  const auto most = static_cast<std::size_t>(foreseen ? 1 : std::ceil(std::max(width, kNarrowest)));
  moves.resize(std::min(moves.size(), most));
}

int SwapTree::value(const Node& node) const { return lead(node) + (over(node) ? 0 : tempo_); }

int SwapTree::horizon(const Node& node, int /*alpha*/, int beta) const {
  Node next = node;
  ++next.turn;
  const int without_reward = -value(next);
  const int enough = beta - without_reward;
  return without_reward + (enough <= 0 ? 0 : best_swaps(node, enough).front().reward);
}

std::uint64_t SwapTree::hash(const Node& node) const {
  const std::array parts{lead(node), node.turn, tempo_, root_.turn, int{expects_greed()}};
  return hash_words(parts, board_hash(node) ^ game_hash_);
}

std::vector<ScoredSwap> SwapTree::completed(std::vector<Move> line) const {
  Node node = root_;
  for (const Move& move : line) {
    node = after(node, move);
  }
  if (!over(node)) {
    line.push_back(best_swaps(node).front());
  }
  return line;
}

std::string SwapTree::line_text(const std::vector<Move>& line) const {
  constexpr std::size_t kShown = 16;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(line.size(), kShown); ++i) {
    const auto [r1, c1, r2, c2] = game_->num_to_coord(line[i].action);
    words.push_back(cat(r1, ',', c1, '-', r2, ',', c2, " +", line[i].reward));
  }
  return join(words);
}

}  // namespace agon::elimination

// Elimination as a TreeProblem, for AlphaBeta and Mcts. A node's moves are its few best swaps.
#pragma once

#include <agon/games/elimination/rules.hpp>

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace agon::elimination {

/// The first three defaults are from `agon tune`, for alpha-beta.
struct SwapTreeOptions {
  int width = 14;           ///< Swaps tried at the root.
  int ties = 5;             ///< At most this many of them may have the same reward.
  double narrowing = 0.93;  ///< The width is multiplied by this with each move from the root.
  /// The value of being the seat to move, as a fraction of a typical best reward. It makes lines of
  /// odd and even length comparable.
  double tempo = 0.5;
  /// After the opponent has played the best swap this many times in a row, the search assumes that
  /// it will keep doing so, and can set traps for it. Any other move resets the count. 0 turns this
  /// off.
  int trust = 4;
  std::size_t bytes = std::size_t{16} << 20U;  ///< Memory for caching each board's swaps.
};

class SwapTree {
 public:
  using Node = Elimination::State;
  using Move = ScoredSwap;

  explicit SwapTree(const SwapTreeOptions& options = {});

  /// Call this before each search. `game` must last until the search is over.
  void begin_turn(const Elimination& game, const Node& root);
  /// Call this with the chosen move, so that the next turn can tell whether the opponent played the
  /// best swap.
  void end_turn(const Move& move) { left_ = after(root_, move); }

  /// The mean best reward in the turns so far.
  [[nodiscard]] double typical_reward() const { return best_rewards_ / turns_; }
  /// Whether the search assumes that the opponent always plays the best swap.
  [[nodiscard]] bool expects_greed() const {
    return options_.trust > 0 && greedy_run_ >= options_.trust;
  }

  /// Returns `line`, which starts at the root, followed by the best swap after it. horizon() counts
  /// that swap too.
  [[nodiscard]] std::vector<Move> completed(std::vector<Move> line) const;
  /// The first 16 moves as text, such as "3,4-17,2 +151, 0,9-5,5 +98". A cell is row,column.
  [[nodiscard]] std::string line_text(const std::vector<Move>& line) const;

  [[nodiscard]] bool over(const Node& node) const { return game_->done(node); }
  [[nodiscard]] static int to_move(const Node& node) { return Elimination::to_move(node); }
  void moves(const Node& node, std::vector<Move>& moves) const;

  [[nodiscard]] Node after(Node node, const Move& move) const {
    game_->apply(node, move.action);
    return node;
  }

  /// The lead in points of the seat to move, plus the value of having the move.
  [[nodiscard]] int value(const Node& node) const;
  /// The value after the seat to move has played its best swap.
  [[nodiscard]] int horizon(const Node& node, int alpha, int beta) const;
  [[nodiscard]] std::uint64_t hash(const Node& node) const;

 private:
  struct CacheSlot {
    std::uint64_t hash = 0;
    bool whole = false;  ///< False if the search for swaps stopped early, at a reward of `enough`.
    std::vector<Move> swaps;
  };

  /// Never empty: if no swap scores, it holds a pass. If the first reward is `enough` or more,
  /// better swaps may be missing.
  [[nodiscard]] std::vector<Move> best_swaps(const Node& node,
                                             int enough = TopSwaps().enough) const;

  SwapTreeOptions options_;
  /// Each board's best swaps. Finding them is nearly all of a search's work, and each new depth or
  /// turn visits the boards of the previous one again.
  mutable std::vector<CacheSlot> cache_;
  mutable std::mutex cache_mutex_;
  const Elimination* game_ = nullptr;
  std::uint64_t game_hash_ = 0;
  Node root_;
  std::optional<Node> left_;  ///< The position that our last move left to the opponent.
  int greedy_run_ = 0;
  int turns_ = 0;
  double best_rewards_ = 0;
  int tempo_ = 0;
};

}  // namespace agon::elimination

// Elimination as a TreeProblem, for AlphaBeta and Mcts. A node's moves are its few best swaps.
#pragma once

#include <agon/games/elimination/rules.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace agon::elimination {

/// The first three defaults are from `agon tune`, for alpha-beta.
struct SwapTreeOptions {
  int width = 14;           ///< Swaps tried at the root.
  int ties = 5;             ///< Of which at most so many have the same reward.
  double narrowing = 0.93;  ///< With each move from the root, this share of the width is left.
  /// What it is worth to have the move, as a share of a typical best reward. This makes lines of
  /// odd and even length comparable.
  double tempo = 0.5;
  /// Once the opponent has played the best swap so many times running, it is expected to go on, and
  /// lines that set it traps come into view. One other move ends that. 0 never expects it.
  int trust = 4;
  std::size_t bytes = std::size_t{16} << 20U;  ///< For the swaps of boards seen lately.
};

class SwapTree {
 public:
  using Node = Elimination::State;
  using Move = ScoredSwap;

  explicit SwapTree(const SwapTreeOptions& options = {});
  ~SwapTree();

  /// Call this before each search. `game` must last until the search is over.
  void begin_turn(const Elimination& game, const Node& root);
  /// And this with the move chosen, so that the opponent's answer can be judged.
  void end_turn(const Move& move) { left_ = after(root_, move); }

  /// The mean best reward in the turns so far.
  [[nodiscard]] double typical_reward() const { return best_rewards_ / turns_; }
  [[nodiscard]] bool expects_greed() const {
    return options_.trust > 0 && greedy_run_ >= options_.trust;
  }

  /// A line from the root, and the best swap after it, which horizon() counts too.
  [[nodiscard]] std::vector<Move> completed(std::vector<Move> line) const;
  /// Such as "3,4-17,2 +151, 0,9-5,5 +98", with cells as row,column. It shows the first 16 moves.
  [[nodiscard]] std::string line_text(const std::vector<Move>& line) const;

  [[nodiscard]] bool over(const Node& node) const { return game_->done(node); }
  [[nodiscard]] static int to_move(const Node& node) { return Elimination::to_move(node); }
  void moves(const Node& node, std::vector<Move>& moves) const;

  [[nodiscard]] Node after(Node node, const Move& move) const {
    game_->apply(node, move.action);
    return node;
  }

  /// The lead in points, and the tempo.
  [[nodiscard]] int value(const Node& node) const;
  /// The same after the best swap.
  [[nodiscard]] int horizon(const Node& node, int alpha, int beta) const;
  [[nodiscard]] std::uint64_t hash(const Node& node) const;

 private:
  struct Cache;

  /// Never empty: with nothing that scores, it is a pass. If the first reward is `enough`, there
  /// may be better swaps.
  [[nodiscard]] std::vector<Move> best_swaps(const Node& node,
                                             int enough = TopSwaps().enough) const;

  SwapTreeOptions options_;
  std::unique_ptr<Cache> cache_;
  const Elimination* game_ = nullptr;
  std::uint64_t game_hash_ = 0;
  Node root_;
  std::optional<Node> left_;  ///< To the opponent, last turn.
  int greedy_run_ = 0;
  int turns_ = 0;
  double best_rewards_ = 0;
  int tempo_ = 0;
};

}  // namespace agon::elimination

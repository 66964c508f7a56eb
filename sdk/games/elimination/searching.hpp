// What the agents that search a SwapTree have in common: their parameters, search limits and notes.
#pragma once

#include <agon/elimination.hpp>
#include <agon/games/elimination/swap_tree.hpp>
#include <agon/protocol/text.hpp>
#include <agon/search/problem.hpp>

#include <algorithm>
#include <vector>

namespace agon::elimination {

class Searching {
 public:
  /// Declares the parameters on `controller`. `tree` gives their defaults.
  Searching(Controller& controller, const SwapTreeOptions& tree)
      : nodes_(controller.integer("nodes", 0, 0, 2'000'000'000,
                                  "The most nodes a move, for repeatable play; 0 for no limit")),
        threads_(controller.integer("threads", 0, 0, 64, "0 for one a core, or one with `nodes`")),
        tree_(tree) {
    tree_.width = controller.integer("width", tree_.width, 1, 200, "Swaps tried at the root");
    tree_.narrowing = controller.real("narrowing", tree_.narrowing, 0, 1,
                                      "The share of the width that is left a move further on");
    tree_.ties = controller.integer("ties", tree_.ties, 1, 200, "Of those, with the same reward");
    tree_.trust = controller.integer(
        "trust", tree_.trust, 0, 10'000,
        "Expect the best swap of an opponent who has played so many running; 0 for never");
  }

  /// The memory for each large table: what one move's time can fill, but at most a quarter of the
  /// memory limit.
  static std::size_t spare_bytes(const Seating& seating) {
    const int megabytes = std::clamp(seating.limits.move_ms / 20, 4, 256);
    return std::min<std::size_t>(megabytes, std::max(seating.limits.memory_mb / 4, 1)) << 20U;
  }

  [[nodiscard]] SwapTreeOptions tree(std::size_t bytes) const {
    SwapTreeOptions options = tree_;
    options.bytes = bytes;
    return options;
  }

  [[nodiscard]] int threads(const Seating& seating) const {
    const int usual = nodes_ > 0 ? 1 : std::min(seating.limits.cores, 64);
    return threads_ > 0 ? threads_ : usual;
  }

  [[nodiscard]] SearchLimits limits(const Turn& turn) const {
    SearchLimits limits{turn.deadline};
    limits.nodes = nodes_ > 0 ? nodes_ : limits.nodes;
    return limits;
  }

  /// Ends the tree's turn, describes `line` in the turn's note, and returns its first action.
  static int finish(SwapTree& tree, const std::vector<Elimination::ScoredSwap>& line, int depth,
                    std::int64_t nodes, Turn& turn) {
    turn.note = cat("depth ", depth, ", ", nodes, " nodes",
                    tree.expects_greed() ? ", expects greedy replies: " : ": ",
                    tree.line_text(tree.completed(line)));
    tree.end_turn(line.front());
    return line.front().action;
  }

 private:
  int nodes_;
  int threads_;
  SwapTreeOptions tree_;
};

}  // namespace agon::elimination

// TreeProblem, the interface that alpha-beta and Monte Carlo tree search need from a game, and the
// limits at which they stop.
#pragma once

#include <agon/search/deadline.hpp>

#include <atomic>
#include <concepts>
#include <cstdint>
#include <limits>
#include <vector>

namespace agon {

/// Greater than every value of a node. Its negative is less than every value.
inline constexpr int kInfiniteValue = 1 << 30;

/// A game without chance or hidden information, for one seat or for two in a zero-sum game. A seat
/// may move twice in a row. A search with threads calls these functions from all of them at once.
///
/// A problem may also have `int horizon(node, alpha, beta)`: a slower and better value() for the
/// nodes where a search stops although the game goes on. If the true result is `beta` or more, it
/// may return any number from `beta` up to that result. If it is `alpha` or less, it may return any
/// number from that result up to `alpha`.
template <class P>
concept TreeProblem = requires(const P& problem, const P::Node& node, const P::Move& move,
                               std::vector<typename P::Move>& moves) {
  { problem.over(node) } -> std::convertible_to<bool>;
  // This is also called when the game is over.
  { problem.to_move(node) } -> std::convertible_to<int>;
  // Fills the empty `moves` with 1 to 65,535 moves, the most promising first, and always in the
  // same order.
  problem.moves(node, moves);
  { problem.after(node, move) } -> std::convertible_to<typename P::Node>;
  // The node's value for the seat to move: the result if the game is over, or else an estimate.
  { problem.value(node) } -> std::convertible_to<int>;
};

/// A search stops at whichever limit comes first. With no deadline and one thread, it is
/// deterministic.
struct SearchLimits {
  Deadline deadline;
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();
};

namespace detail {

template <TreeProblem P>
int horizon_value(const P& problem, const typename P::Node& node, int alpha, int beta) {
  if constexpr (requires { problem.horizon(node, alpha, beta); }) {
    return problem.horizon(node, alpha, beta);
  } else {
    return problem.value(node);
  }
}

/// Counts one search's nodes over all its threads, and stops the search at its limits.
class NodeBudget {
 public:
  explicit NodeBudget(const SearchLimits& limits)
      : limits_{limits.deadline.for_nodes(limits.nodes), limits.nodes} {}

  /// Counts a node, or returns false if the limits allow no more. Nodes may be slow, so it reads
  /// the clock for each.
  bool spend() {
    if (stopped() || expired()) {
      stop();
    } else if (nodes_.fetch_add(1, std::memory_order_relaxed) >= limits_.nodes) {
      nodes_.fetch_sub(1, std::memory_order_relaxed);
      stop();
    }
    return !stopped();
  }

  [[nodiscard]] bool expired() const { return timed_ && limits_.deadline.expired(); }
  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  static constexpr double kYearMs = 3e10;

  SearchLimits limits_;
  bool timed_ = limits_.deadline.remaining_ms() < kYearMs;
  std::atomic<std::int64_t> nodes_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace detail

}  // namespace agon

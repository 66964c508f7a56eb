// What alpha-beta and Monte Carlo tree search ask of a game, and when they stop.
#pragma once

#include <agon/search/deadline.hpp>

#include <atomic>
#include <concepts>
#include <cstdint>
#include <limits>
#include <vector>

namespace agon {

/// Above every value of a node; its negative is below them all.
inline constexpr int kInfiniteValue = 1 << 30;

/// A game without chance or secrets, for one seat or for two with opposite aims. A seat may move
/// twice running. A search with threads calls these from all of them at once.
///
/// A problem may also have `int horizon(node, alpha, beta)`: a dearer and better value() for the
/// nodes where a search stops although the game goes on. If the true result is `beta` or more, it
/// may return any number from `beta` up to that; if `alpha` or less, any from that up to `alpha`.
template <class P>
concept TreeProblem = requires(const P& problem, const P::Node& node, const P::Move& move,
                               std::vector<typename P::Move>& moves) {
  { problem.over(node) } -> std::convertible_to<bool>;
  // Also in a game that is over.
  { problem.to_move(node) } -> std::convertible_to<int>;
  // Fills the empty `moves` with 1 to 65,535 moves, likeliest first, and always in the same order.
  problem.moves(node, moves);
  { problem.after(node, move) } -> std::convertible_to<typename P::Node>;
  // How good the node is for the seat to move: the result if it is over, else a guess.
  { problem.value(node) } -> std::convertible_to<int>;
};

/// A search stops at whichever comes first. With no deadline and one thread, it repeats exactly.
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

/// Counts one search's nodes, over all its threads.
class Allowance {
 public:
  explicit Allowance(const SearchLimits& limits)
      : limits_{limits.deadline.for_nodes(limits.nodes), limits.nodes} {}

  /// Pays for a node, if the limits allow one. Nodes may be slow, so it reads the clock for each.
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

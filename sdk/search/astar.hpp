// A* for problems in which every move costs 1, within limits of time, nodes and memory.
//
// Nodes of equal estimate are taken deepest first. A node that is reached again by a shorter way is
// opened again, so the bound need not be consistent. It is deterministic unless time runs out.
#pragma once

#include <agon/search/accelerate.hpp>
#include <agon/search/deadline.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

namespace agon {

/// `expand(node, visit)` calls `visit(move, child)` for each move. `bound` never overestimates the
/// moves that are left. Nodes that compare equal must have equal hashes.
template <class P>
concept AStarProblem =
    std::equality_comparable<typename P::Node> && requires(const P& problem, const P::Node& node) {
      typename P::Move;
      { problem.solved(node) } -> std::same_as<bool>;
      { problem.bound(node) } -> std::same_as<int>;
      { problem.hash(node) } -> std::same_as<std::uint64_t>;
    };

struct AStarLimits {
  Deadline deadline;
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();  ///< To expand.
  std::size_t bytes = std::size_t{512} << 20U;
  /// Looks only for solutions with fewer moves: give the length of one that you know.
  int shorter_than = std::numeric_limits<int>::max();
};

enum class AStarEnd : std::uint8_t {
  solved,     ///< `moves` is a shortest solution.
  exhausted,  ///< There is no solution below `shorter_than`.
  out_of_time,
  out_of_nodes,
  out_of_memory,
};

template <class Move>
struct AStarResult {
  AStarEnd end = AStarEnd::exhausted;
  std::vector<Move> moves;
  int lower_bound = 0;  ///< No solution is shorter.
  std::int64_t expanded = 0;
};

namespace detail {

template <AStarProblem Problem>
class AStar {
  using Node = Problem::Node;
  using Move = Problem::Move;

 public:
  AStar(const Problem& problem, const AStarLimits& limits) : problem_(&problem), limits_(limits) {}

  AStarResult<Move> run(const Node& root) {
    AStarResult<Move> result;
    add({root, 0, 0, Move{}});
    // The table takes up to 48 bytes an entry while it doubles, and the queue 12.
    const std::size_t capacity =
        std::min<std::size_t>(limits_.bytes / (sizeof(Entry) + 64), 1U << 30U);
    for (std::uint32_t index = 0; pop(index); ++result.expanded) {
      result.lower_bound = std::max(result.lower_bound, static_cast<int>(estimate_));
      const Entry& entry = entries_[index];
      if (problem_->solved(entry.node)) {
        return {AStarEnd::solved, line_to(index), static_cast<int>(entry.depth), result.expanded};
      }
      if (entries_.size() >= capacity || result.expanded >= limits_.nodes) {
        result.end = entries_.size() >= capacity ? AStarEnd::out_of_memory : AStarEnd::out_of_nodes;
        return result;
      }
      if (result.expanded % 64 == 0 && limits_.deadline.expired()) {
        result.end = AStarEnd::out_of_time;
        return result;
      }
      problem_->expand(entry.node, [&](const Move& move, const Node& child) {
        add({child, index, entry.depth + 1, move});
      });
    }
    result.lower_bound = limits_.shorter_than;
    return result;
  }

 private:
  struct Entry {
    Node node;
    std::uint32_t parent = 0;
    std::uint32_t depth = 0;
    Move move{};
    bool superseded = false;
  };

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = 0;  ///< Its index plus 1; 0 if the slot is free.
  };

  void add(const Entry& entry) {
    const auto hash = static_cast<std::uint32_t>(problem_->hash(entry.node));
    Slot& slot = find(hash, [&](std::uint32_t at) { return entries_[at].node == entry.node; });
    if (slot.entry != 0 && entries_[slot.entry - 1].depth <= entry.depth) {
      return;
    }
    const std::size_t estimate = entry.depth + problem_->bound(entry.node);
    if (std::cmp_greater_equal(estimate, limits_.shorter_than)) {
      return;
    }
    if (slot.entry != 0) {
      entries_[slot.entry - 1].superseded = true;
    }
    open_.resize(std::max(open_.size(), estimate + 1));
    auto& by_depth = open_[estimate];
    by_depth.resize(std::max<std::size_t>(by_depth.size(), entry.depth + 1));
    by_depth[entry.depth].push_back(static_cast<std::uint32_t>(entries_.size()));
    estimate_ = std::min(estimate_, estimate);
    entries_.push_back(entry);
    slot = {hash, static_cast<std::uint32_t>(entries_.size())};
    if (2 * entries_.size() > table_.size()) {
      grow_table();
    }
  }

  /// The slot of the entry that `matches`, or else the free slot for it.
  template <class Matches>
  Slot& find(std::uint32_t hash, Matches matches) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = table_[at & (table_.size() - 1)];
      if (slot.entry == 0 || (slot.hash == hash && matches(slot.entry - 1))) {
        return slot;
      }
    }
  }

  void grow_table() {
    for (const Slot& slot : std::exchange(table_, std::vector<Slot>(2 * table_.size()))) {
      if (slot.entry != 0) {
        find(slot.hash, [](std::uint32_t /*entry*/) { return false; }) = slot;
      }
    }
  }

  bool pop(std::uint32_t& index) {
    while (estimate_ < open_.size()) {
      auto& by_depth = open_[estimate_];
      if (by_depth.empty()) {
        ++estimate_;
      } else if (by_depth.back().empty()) {
        by_depth.pop_back();
      } else {
        index = by_depth.back().back();
        by_depth.back().pop_back();
        if (!entries_[index].superseded) {
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] std::vector<Move> line_to(std::uint32_t index) const {
    std::vector<Move> line;
    for (; index != 0; index = entries_[index].parent) {
      line.push_back(entries_[index].move);
    }
    std::ranges::reverse(line);
    return line;
  }

  const Problem* problem_;
  AStarLimits limits_;
  std::deque<Entry> entries_;
  std::vector<Slot> table_ = std::vector<Slot>(1024);
  /// Entries to expand, by estimate and then by depth.
  std::vector<std::vector<std::vector<std::uint32_t>>> open_;
  std::size_t estimate_ = 0;
};

}  // namespace detail

template <AStarProblem Problem>
AStarResult<typename Problem::Move> astar(const Problem& problem,
                                          const typename Problem::Node& root,
                                          const AStarLimits& limits = {}) {
  return accelerated([&] { return detail::AStar<Problem>(problem, limits).run(root); });
}

}  // namespace agon

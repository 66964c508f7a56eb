// A* for problems in which every move costs 1, within limits of time, nodes and memory.
//
// Among nodes with equal estimates, the deepest is expanded first. A node that is reached again by
// a shorter path is reopened, so the bound need not be consistent. For a given number of threads
// the search is deterministic, unless time runs out.
#pragma once

#include <agon/search/accelerate.hpp>
#include <agon/search/deadline.hpp>
#include <agon/threads/parallel.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace agon {

/// `expand(node, visit)` calls `visit(move, child)` for each move. `bound` is the heuristic: it
/// must never overestimate the moves that are left. Nodes that compare equal must have equal
/// hashes.
///
/// If bounds are cheaper to compute in batches, add `bounds(span<const Node>, span<int>)`, and set
/// `kBatch` to the number of nodes to expand for one call.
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
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();  ///< The most to expand.
  std::size_t bytes = std::size_t{512} << 20U;
  /// Looks only for solutions with fewer moves than this. Set it to the length of a known solution.
  int shorter_than = std::numeric_limits<int>::max();
  /// With more than one thread, the problem is called for several nodes at once. That helps when
  /// expanding a node and bounding its children takes a microsecond or more.
  int threads = 1;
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
  AStar(const Problem& problem, AStarLimits limits)
      : problem_(&problem), limits_(std::move(limits)) {}

  AStarResult<Move> run(const Node& root) {
    push({root}, problem_->bound(root));
    std::vector<Share> shares(std::max(limits_.threads, 1));
    const std::size_t share_size = shares.size() > 1 ? std::max(batch(), kThreadShare) : batch();
    while (take(share_size * shares.size())) {
      const std::size_t each = (taken_.size() + shares.size() - 1) / shares.size();
      const auto work = [&](std::size_t i) {
        const auto rest = std::span(taken_).subspan(std::min(i * each, taken_.size()));
        accelerated([&] { expand(rest.first(std::min(each, rest.size())), shares[i]); });
      };
      if (shares.size() == 1) {
        work(0);
      } else {
        parallel_for(limits_.threads, taken_.size() < kThreadShare ? 1 : limits_.threads, work);
      }
      for (const Share& share : shares) {
        for (std::size_t i = 0; i < share.nodes.size(); ++i) {
          push({share.nodes[i], share.links[i]}, share.bounds[i]);
        }
      }
    }
    return std::move(result_);
  }

 private:
  /// Fewer nodes than this are not worth starting a thread for.
  static constexpr std::size_t kThreadShare = 256;
  static constexpr std::uint32_t kBlock = 1024;

  struct Link {
    std::uint32_t parent = 0;
    std::uint32_t depth = 0;
    Move move{};
  };

  struct Entry {
    Node node;
    Link link{};
  };

  /// The children that one thread has made.
  struct alignas(64) Share {
    std::vector<Node> nodes;
    std::vector<Link> links;
    std::vector<int> bounds;
  };

  /// The entries of one estimate that wait to be expanded.
  struct Layer {
    std::vector<std::vector<std::uint32_t>> by_depth;
    std::size_t depths = 0;  ///< The lists from here on are empty.
  };

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = 0;  ///< Its index plus 1; 0 if the slot is free.
  };

  static constexpr std::size_t batch() {
    if constexpr (requires { Problem::kBatch; }) {
      return Problem::kBatch;
    }
    return 1;
  }

  [[nodiscard]] const Entry& entry(std::uint32_t index) const {
    return blocks_[index / kBlock][index % kBlock];
  }

  /// Takes up to `most` nodes to expand. If there are none, the search is over and `result_` is
  /// set. A solution counts only at the head of the queue, when no taken node still waits to be
  /// expanded.
  bool take(std::size_t most) {
    taken_.clear();
    while (taken_.size() < most) {
      std::vector<std::uint32_t>* const head = best_open();
      if (taken_.empty()) {
        const int estimate = head != nullptr ? static_cast<int>(estimate_) : limits_.shorter_than;
        result_.lower_bound = std::max(result_.lower_bound, estimate);
      }
      if (head == nullptr) {
        break;
      }
      const std::uint32_t index = head->back();
      if (const AStarEnd end = reason_to_stop(entry(index).node); end != AStarEnd::exhausted) {
        if (taken_.empty()) {
          result_.end = end;
          result_.moves = end == AStarEnd::solved ? line_to(index) : std::vector<Move>();
        }
        break;
      }
      head->pop_back();
      if (close(index)) {
        taken_.push_back(index);
        ++result_.expanded;
      }
    }
    return !taken_.empty();
  }

  /// Returns `exhausted` if there is no reason to stop.
  [[nodiscard]] AStarEnd reason_to_stop(const Node& next) const {
    // The table takes up to 48 bytes a node while it doubles, and the queue 12.
    const std::size_t bytes = size_ * (sizeof(Entry) + 12) + 48 * closed_;
    if (problem_->solved(next)) {
      return AStarEnd::solved;
    }
    if (bytes >= limits_.bytes || size_ >= 1U << 30U) {
      return AStarEnd::out_of_memory;
    }
    if (result_.expanded >= limits_.nodes) {
      return AStarEnd::out_of_nodes;
    }
    const bool look =
        batch() > 1 || limits_.threads > 1 ? taken_.empty() : result_.expanded % 64 == 0;
    return look && limits_.deadline.for_nodes(limits_.nodes).expired() ? AStarEnd::out_of_time
                                                                       : AStarEnd::exhausted;
  }

  void expand(std::span<const std::uint32_t> parents, Share& share) const {
    share.nodes.clear();
    share.links.clear();
    for (const std::uint32_t index : parents) {
      const Entry& parent = entry(index);
      problem_->expand(parent.node, [&](const Move& move, const Node& child) {
        share.nodes.push_back(child);
        share.links.push_back({index, parent.link.depth + 1, move});
      });
    }
    share.bounds.resize(share.nodes.size());
    if constexpr (requires { problem_->bounds(share.nodes, share.bounds); }) {
      problem_->bounds(share.nodes, share.bounds);
    } else {
      std::ranges::transform(share.nodes, share.bounds.begin(),
                             [&](const Node& node) { return problem_->bound(node); });
    }
  }

  void push(const Entry& entry, int bound) {
    const std::size_t depth = entry.link.depth;
    const std::size_t estimate = depth + bound;
    if (std::cmp_greater_equal(estimate, limits_.shorter_than)) {
      return;
    }
    if (open_.size() <= estimate) {
      open_.resize(estimate + 1);
    }
    Layer& layer = open_[estimate];
    if (layer.by_depth.size() <= depth) {
      layer.by_depth.resize(depth + 1);
    }
    layer.by_depth[depth].push_back(size_);
    layer.depths = std::max(layer.depths, depth + 1);
    estimate_ = std::min(estimate_, estimate);
    if (size_++ % kBlock == 0) {
      blocks_.emplace_back().reserve(kBlock);
    }
    blocks_.back().push_back(entry);
  }

  /// Returns false if the node has been expanded at this depth or less. Most nodes never leave the
  /// queue, so duplicates are looked for only here.
  bool close(std::uint32_t index) {
    const auto& [node, link] = entry(index);
    const auto hash = static_cast<std::uint32_t>(problem_->hash(node));
    Slot& slot =
        find(hash, [&node = node, this](std::uint32_t at) { return entry(at).node == node; });
    if (slot.entry != 0 && entry(slot.entry - 1).link.depth <= link.depth) {
      return false;
    }
    slot = {hash, index + 1};
    if (2 * ++closed_ > table_.size()) {
      grow_table();
    }
    return true;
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

  /// The list whose last entry is to be expanded next, if there is one.
  std::vector<std::uint32_t>* best_open() {
    for (; estimate_ < open_.size(); ++estimate_) {
      for (Layer& layer = open_[estimate_]; layer.depths > 0; --layer.depths) {
        if (auto& list = layer.by_depth[layer.depths - 1]; !list.empty()) {
          return &list;
        }
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<Move> line_to(std::uint32_t index) const {
    std::vector<Move> line;
    for (; index != 0; index = entry(index).link.parent) {
      line.push_back(entry(index).link.move);
    }
    std::ranges::reverse(line);
    return line;
  }

  const Problem* problem_;
  AStarLimits limits_;
  AStarResult<Move> result_;
  std::vector<std::vector<Entry>> blocks_;
  std::uint32_t size_ = 0;
  std::vector<Slot> table_ = std::vector<Slot>(2048);  ///< The closed set: expanded nodes.
  std::size_t closed_ = 0;
  std::vector<Layer> open_;  ///< By estimate.
  std::size_t estimate_ = 0;
  std::vector<std::uint32_t> taken_;
};

}  // namespace detail

/// Searches for a shortest solution from `root`.
template <AStarProblem Problem>
AStarResult<typename Problem::Move> astar(const Problem& problem,
                                          const typename Problem::Node& root,
                                          const AStarLimits& limits = {}) {
  return detail::AStar<Problem>(problem, limits).run(root);
}

}  // namespace agon

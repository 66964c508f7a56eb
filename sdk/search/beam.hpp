// Beam search for one player, with duplicate removal and quotas that keep the beam diverse.
//
// The beam grows one level at a time, and its first move can be committed at any point. So a long
// game can be played with a rolling look-ahead in bounded memory. Unless a deadline stops it, the
// search is deterministic, and the same for any number of threads.
#pragma once

#include <agon/search/accelerate.hpp>
#include <agon/search/deadline.hpp>
#include <agon/threads/parallel.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <deque>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace agon {

/// `rate(node, offer)` calls `offer(move, value)` or `offer(move, value, group)` for each move. The
/// value is that of the whole line after the move, and higher is better. Nodes of one level with
/// equal hashes count as the same, so the hash must be well mixed.
template <class P>
concept BeamProblem = requires(const P& problem, const P::Node& node, const P::Move& move) {
  { problem.after(node, move) } -> std::same_as<typename P::Node>;
  { problem.hash(node) } -> std::same_as<std::uint64_t>;
};

struct BeamOptions {
  int width = 100;
  /// The largest fraction of the beam that one group may take. Groups are numbers modulo 256.
  double group_share = 1;
  /// The largest fraction of the beam that may descend from one node `family_levels` levels up.
  double family_share = 1;
  int family_levels = 1;
  /// With more than one thread, `rate` is called for several nodes at once. That helps when a level
  /// takes a millisecond or more.
  int threads = 1;
};

struct BeamLimits {
  Deadline deadline;
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();  ///< To expand in one run().
  int depth = std::numeric_limits<int>::max();                    ///< Uncommitted levels.
};

enum class BeamEnd : std::uint8_t {
  deep_enough,
  dead_end,  ///< No node has a move.
  out_of_time,
  out_of_nodes,
};

template <BeamProblem Problem>
class Beam {
 public:
  using Node = Problem::Node;
  using Move = Problem::Move;

  Beam(Problem problem, const Node& root, const BeamOptions& options = {})
      : problem(std::move(problem)), options(options), nodes_{root} {}

  // Both may be changed between levels.
  Problem problem;
  BeamOptions options;

  /// Adds a level. Returns false, and changes nothing, if no node has a move.
  bool advance() { return grow(Deadline()) == BeamEnd::deep_enough; }

  /// Adds levels until a limit is reached. A level that would exceed the node limit is not started,
  /// and one that the deadline interrupts is dropped, so the beam always ends on a whole level.
  BeamEnd run(const BeamLimits& limits) {
    BeamEnd end = BeamEnd::deep_enough;
    for (std::int64_t left = limits.nodes; end == BeamEnd::deep_enough && depth() < limits.depth;) {
      left -= std::ssize(nodes_);
      end = left < 0 ? BeamEnd::out_of_nodes : grow(limits.deadline.for_nodes(limits.nodes));
    }
    return end;
  }

  /// The number of nodes expanded so far.
  [[nodiscard]] std::int64_t expanded() const { return expanded_; }

  /// The number of levels that are not committed yet.
  [[nodiscard]] int depth() const { return static_cast<int>(levels_.size()); }

  /// The nodes of the last level, best first.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Node& best() const { return nodes_.front(); }

  /// The uncommitted moves that lead to best().
  [[nodiscard]] std::vector<Move> best_line() const {
    std::vector<Move> line(levels_.size());
    std::uint32_t index = 0;
    for (std::size_t level = levels_.size(); level-- > 0;) {
      line[level] = levels_[level][index].move;
      index = levels_[level][index].parent;
    }
    return line;
  }

  /// Returns the first move of best_line(), and drops the nodes whose lines begin with another
  /// move. depth() must be at least 1.
  Move commit() {
    assert(!levels_.empty());
    const Move move = best_line().front();
    if (!has_one_first_move()) {
      const std::vector<std::uint32_t> stems = ancestors(depth() - 1);
      std::vector<Link>& links = levels_.back();
      std::size_t count = 0;
      for (std::size_t index = 0; index < nodes_.size(); ++index) {
        nodes_[count] = nodes_[index];
        links[count] = links[index];
        count += stems[index] == stems[0] ? 1 : 0;
      }
      nodes_.erase(nodes_.begin() + count, nodes_.end());
      links.erase(links.begin() + count, links.end());
    }
    levels_.pop_front();
    return move;
  }

 private:
  struct Link {
    std::uint32_t parent;
    Move move;
  };

  struct Offer {
    std::uint32_t rank;  ///< The value, as a number that is lower for a better one.
    Link link;
    std::uint8_t group;
  };

  static std::uint32_t rank_of(double value) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return (bits >> 31U) != 0 ? bits : ~bits & 0x7FFFFFFFU;
  }

  BeamEnd grow(const Deadline& deadline) {
    if (!gather(deadline)) {
      return BeamEnd::out_of_time;
    }
    if (offers_.empty()) {
      return BeamEnd::dead_end;
    }
    expanded_ += std::ssize(nodes_);
    accelerated([this] {
      sort_offers();
      select();
    });
    return BeamEnd::deep_enough;
  }

  /// Lists the offers in the order of their parents. Returns false if time ran out.
  bool gather(const Deadline& deadline) {
    constexpr std::size_t kBatch = 64;  // A thread rates this many between reading the clock.
    const std::size_t batches = (nodes_.size() + kBatch - 1) / kBatch;
    const bool shared = options.threads > 1 && batches > 1;
    batches_.resize(shared ? batches : 0);
    offers_.clear();
    std::atomic<bool> late = false;
    parallel_for(static_cast<int>(batches), options.threads, [&](std::size_t batch) {
      if (late || deadline.expired()) {
        late = true;
        return;
      }
      // The vector moves to this thread's stack meanwhile, to avoid false sharing.
      std::vector<Offer>& home = shared ? batches_[batch] : offers_;
      std::vector<Offer> offers = std::move(home);
      if (shared) {
        offers.clear();
      }
      accelerated([&] { rate(batch * kBatch, (batch + 1) * kBatch, offers); });
      home = std::move(offers);
    });
    for (const std::vector<Offer>& offers : batches_) {
      offers_.insert(offers_.end(), offers.begin(), offers.end());
    }
    return !late;
  }

  void rate(std::size_t first, std::size_t end, std::vector<Offer>& offers) {
    for (std::uint32_t parent = first; parent < std::min(end, nodes_.size()); ++parent) {
      problem.rate(nodes_[parent], [&](const Move& move, double value, int group = 0) {
        offers.push_back({rank_of(value), {parent, move}, static_cast<std::uint8_t>(group)});
      });
    }
  }

  /// A stable radix sort. Quotas can reach far down the list, so a partial sort would not do.
  void sort_offers() {
    constexpr unsigned kBits = 11;
    constexpr unsigned kDigits = 1U << kBits;
    spare_.resize(offers_.size(), offers_.front());
    for (unsigned shift = 0; shift < 32; shift += kBits) {
      std::array<std::uint32_t, kDigits> starts{};
      for (const Offer& offer : offers_) {
        ++starts[(offer.rank >> shift) % kDigits];
      }
      if (starts[(offers_.front().rank >> shift) % kDigits] == offers_.size()) {
        continue;
      }
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
      for (const Offer& offer : offers_) {
        spare_[starts[(offer.rank >> shift) % kDigits]++] = offer;
      }
      offers_.swap(spare_);
    }
  }

  void select() {
    const auto quota = [&](double share) {
      return std::max(1, static_cast<int>(share * options.width));
    };
    const int group_quota = quota(options.group_share);
    const int family_quota = quota(options.family_share);
    const auto families = ancestors(std::min(options.family_levels - 1, depth()));
    std::vector<int> in_family(*std::ranges::max_element(families) + 1);
    std::array<int, 256> in_group{};
    const std::size_t most = std::min<std::size_t>(std::max(options.width, 1), offers_.size());
    seen_.assign(std::bit_ceil(4 * most), 0);

    std::vector<Link> links;
    links.reserve(most);
    next_.clear();
    for (const Offer& offer : offers_) {
      int& relatives = in_family[families[offer.link.parent]];
      if (in_group[offer.group] >= group_quota || relatives >= family_quota) {
        continue;
      }
      const Node child = problem.after(nodes_[offer.link.parent], offer.link.move);
      if (is_new(problem.hash(child))) {
        ++in_group[offer.group];
        ++relatives;
        next_.push_back(child);
        links.push_back(offer.link);
        if (links.size() == most) {
          break;
        }
      }
    }
    nodes_.swap(next_);
    levels_.push_back(std::move(links));
  }

  bool is_new(std::uint64_t hash) {
    hash += hash == 0 ? 1 : 0;  // 0 marks a free slot.
    for (std::size_t slot = hash;; ++slot) {
      std::uint64_t& entry = seen_[slot & (seen_.size() - 1)];
      if (entry == 0 || entry == hash) {
        return std::exchange(entry, hash) == 0;
      }
    }
  }

  /// For each node, the index of its ancestor `up` levels above.
  [[nodiscard]] std::vector<std::uint32_t> ancestors(int up) const {
    std::vector<std::uint32_t> indices(nodes_.size());
    std::iota(indices.begin(), indices.end(), 0U);
    for (auto level = levels_.rbegin(); up-- > 0; ++level) {
      for (std::uint32_t& index : indices) {
        index = (*level)[index].parent;
      }
    }
    return indices;
  }

  /// Whether all nodes begin with the same move. Lines merge quickly on the way up, so this costs
  /// far less than ancestors().
  [[nodiscard]] bool has_one_first_move() const {
    std::vector<std::uint32_t> alive = ancestors(0);
    std::vector<int> met_at;
    for (int level = depth() - 1; level > 0 && alive.size() > 1; --level) {
      met_at.resize(std::max(met_at.size(), levels_[level - 1].size()));
      std::size_t count = 0;
      for (const std::uint32_t index : alive) {
        const std::uint32_t parent = levels_[level][index].parent;
        alive[count] = parent;
        count += std::exchange(met_at[parent], level) != level ? 1 : 0;
      }
      alive.resize(count);
    }
    return alive.size() == 1;
  }

  std::vector<Node> nodes_;
  std::deque<std::vector<Link>> levels_;
  std::int64_t expanded_ = 0;
  // Scratch space, reused from level to level.
  std::vector<std::vector<Offer>> batches_;
  std::vector<Node> next_;
  std::vector<Offer> offers_;
  std::vector<Offer> spare_;
  std::vector<std::uint64_t> seen_;
};

}  // namespace agon

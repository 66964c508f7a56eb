// Monte Carlo tree search with progressive widening.
//
// Each step walks down the tree to the child with the highest
//
//   value + exploration * sqrt(ln(visits of the parent) / visits of the child),
//
// until it reaches a node that may have another child. A node with n visits may have
// 1 + widening * n^widening_power children, in the order of the problem's moves. The new node is
// rated by a random playout, and that rating is added to the means of all its ancestors. A node's
// value mixes its mean with the minimax value of the tree below it.
//
// Threads share one tree under a lock, which they release while they call the problem. So they help
// when nodes are expensive.
#pragma once

#include <agon/random.hpp>
#include <agon/search/problem.hpp>
#include <agon/threads/crew.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

namespace agon {

struct MctsOptions {
  double exploration = 1.4;  ///< In the unit of the values; this suits results from -1 to 1.
  double widening = 2;
  double widening_power = 0.5;
  /// The weight, 0 to 1, of minimax in a node's value. It suits good evaluations.
  double minimax = 0;
  int playout = 1000;  ///< The most random moves before the problem rates the node; 0 for none.
  int threads = 1;
  std::size_t bytes = std::size_t{256} << 20U;  ///< The search ends when its tree fills this.
};

template <class Move>
struct MctsResult {
  /// The most visited move, then the most visited after that, and so on. Never empty: if the limits
  /// allow no search, it holds the problem's first move.
  std::vector<Move> line;
  double value = 0;        ///< The first move's value, for the seat to move.
  int depth = 0;           ///< The depth of the deepest node.
  std::int64_t nodes = 0;  ///< Steps taken. Each adds a node or reaches a finished game.
  bool solved = false;     ///< The tree holds the whole game, so the line and value are exact.
};

namespace detail {

template <TreeProblem P>
class MctsTree {
 public:
  using Node = P::Node;
  using Move = P::Move;

  MctsTree(const P& problem, const Node& root, const MctsOptions& options,
           const SearchLimits& limits)
      : problem_(&problem), options_(options), budget_(limits) {
    if (problem.over(root)) {
      throw std::invalid_argument("a search needs a game that is not over");
    }
    // Reserved, because moving a large tree would overrun a deadline. Untouched pages cost nothing.
    entries_.reserve(options.bytes / 2 / sizeof(Entry));
    moves_.reserve(options.bytes / 2 / sizeof(Move));
    std::vector<Move> moves;
    problem.moves(root, moves);
    add({.node = root, .seat = problem.to_move(root), .visits = 1}, moves);
  }

  /// One thread's work, until the search ends.
  void grow(Rng rng) {
    std::vector<Move> moves;
    for (std::unique_lock lock(mutex_); !entries_[0].solved && budget_.spend();) {
      const int at = descend();
      if (!may_widen(entries_[at])) {
        back_up(at, entries_[at].minimax);
        if (options_.threads > 1) {
          // Other threads may hold the only nodes left to add, and be waiting for the lock.
          lock.unlock();
          std::this_thread::yield();
          lock.lock();
        }
        continue;
      }
      const int move = entries_[at].first_move + entries_[at].tried++;
      const Node parent = entries_[at].node;
      const Move chosen = moves_[move];
      lock.unlock();
      Entry child = make_child(parent, chosen, rng, moves);
      lock.lock();
      if (entries_.size() >= entries_.capacity() ||
          moves_.size() + moves.size() > moves_.capacity()) {
        budget_.stop();
        return;
      }
      child.parent = at;
      child.move = move;
      child.depth = entries_[at].depth + 1;
      child.sibling = entries_[at].child;
      entries_[at].child = add(child, moves);
      back_up(entries_[at].child, child.minimax);
    }
  }

  [[nodiscard]] MctsResult<Move> result() const {
    MctsResult<Move> result{
        .depth = depth_, .nodes = budget_.nodes(), .solved = entries_[0].solved};
    for (const Entry* entry = entries_.data(); entry->child != kNone;) {
      const Entry& best = entries_[best_child(*entry, [&](const Entry& child) {
        return std::pair(entry->solved ? 0 : child.visits, value_of(child, entry->seat));
      })];
      result.value = result.line.empty() ? value_of(best, entry->seat) : result.value;
      result.line.push_back(moves_[best.move]);
      entry = &best;
    }
    if (result.line.empty()) {
      result.line = {moves_.at(0)};
      result.value = problem_->value(entries_[0].node);
    }
    return result;
  }

 private:
  static constexpr int kNone = -1;

  /// Values are for `seat`.
  struct Entry {
    Node node;
    int seat = 0;
    int parent = kNone;
    int child = kNone;
    int sibling = kNone;
    int move = kNone;  ///< The one that led here, in `moves_`.
    int first_move = 0;
    int moves = 0;
    int tried = 0;
    int depth = 0;
    bool solved = false;
    std::int64_t visits = 0;  ///< Includes visits under way, which steers other threads elsewhere.
    std::int64_t ratings = 0;
    double sum = 0;
    double minimax = 0;
  };

  static double seen_by(int seat, const Entry& entry, double value) {
    return seat == entry.seat ? value : -value;
  }

  [[nodiscard]] double value_of(const Entry& entry, int seat) const {
    const double mean = entry.sum / static_cast<double>(entry.ratings);
    return seen_by(seat, entry,
                   std::lerp(mean, entry.minimax, entry.solved ? 1 : options_.minimax));
  }

  [[nodiscard]] bool may_widen(const Entry& entry) const {
    if (entry.tried == entry.moves) {
      return false;
    }
    const double allowed =
        options_.widening * std::pow(static_cast<double>(entry.visits), options_.widening_power);
    return entry.child == kNone || entry.tried <= allowed;
  }

  /// Ties go to the child whose move the problem lists first.
  template <class Rate>
  [[nodiscard]] int best_child(const Entry& entry, Rate rate) const {
    int best = entry.child;
    auto best_rating = rate(entries_[best]);
    for (int at = entries_[best].sibling; at != kNone; at = entries_[at].sibling) {
      if (const auto rating = rate(entries_[at]); rating >= best_rating) {
        best = at;
        best_rating = rating;
      }
    }
    return best;
  }

  /// Walks down to a node that may have another child, or that has no child to go to.
  int descend() {
    for (int at = 0;;) {
      Entry& entry = entries_[at];
      ++entry.visits;
      if (entry.solved || entry.child == kNone || may_widen(entry)) {
        return at;
      }
      const double log_visits = std::log(static_cast<double>(entry.visits));
      at = best_child(entry, [&](const Entry& child) {
        return value_of(child, entry.seat) +
               options_.exploration * std::sqrt(log_visits / static_cast<double>(child.visits));
      });
    }
  }

  /// Leaves the child's moves in `moves`.
  Entry make_child(const Node& parent, const Move& move, Rng& rng, std::vector<Move>& moves) const {
    Entry child{.node = problem_->after(parent, move), .visits = 1};
    child.seat = problem_->to_move(child.node);
    child.solved = problem_->over(child.node);
    Node end = child.node;
    for (int made = 0; made < options_.playout && !problem_->over(end) && !budget_.expired();
         ++made) {
      moves.clear();
      problem_->moves(end, moves);
      end = problem_->after(end, rng.pick(moves));
    }
    const int value = problem_->over(end)
                          ? problem_->value(end)
                          : horizon_value(*problem_, end, -kInfiniteValue, kInfiniteValue);
    child.minimax = problem_->to_move(end) == child.seat ? value : -value;
    moves.clear();
    if (!child.solved) {
      problem_->moves(child.node, moves);
    }
    return child;
  }

  int add(Entry entry, const std::vector<Move>& moves) {
    entry.first_move = static_cast<int>(moves_.size());
    entry.moves = static_cast<int>(moves.size());
    moves_.insert(moves_.end(), moves.begin(), moves.end());
    depth_ = std::max(depth_, entry.depth);
    entries_.push_back(std::move(entry));
    return static_cast<int>(entries_.size()) - 1;
  }

  /// `rating` is for the seat to move at `leaf`.
  void back_up(int leaf, double rating) {
    for (int at = leaf; at != kNone; at = entries_[at].parent) {
      Entry& entry = entries_[at];
      entry.sum += seen_by(entry.seat, entries_[leaf], rating);
      ++entry.ratings;
      if (entry.child == kNone) {
        continue;
      }
      entry.minimax = -kInfiniteValue;
      int solved = 0;
      for (int child = entry.child; child != kNone; child = entries_[child].sibling) {
        const Entry& below = entries_[child];
        entry.minimax = std::max(entry.minimax, seen_by(entry.seat, below, below.minimax));
        solved += static_cast<int>(below.solved);
      }
      entry.solved = solved == entry.moves;
    }
  }

  const P* problem_;
  MctsOptions options_;
  NodeBudget budget_;
  std::mutex mutex_;  ///< Guards the members below.
  std::vector<Entry> entries_;
  std::vector<Move> moves_;
  int depth_ = 0;
};

}  // namespace detail

/// Keep one object for a whole match, so that every turn reuses its threads.
class Mcts {
 public:
  explicit Mcts(const MctsOptions& options = {}) : options_(options), crew_(options.threads) {}

  /// Without a deadline or a node limit, the search may never end. Throws std::invalid_argument if
  /// the game is over at `root`.
  template <TreeProblem P>
  MctsResult<typename P::Move> search(const P& problem, const P::Node& root,
                                      const SearchLimits& limits, std::uint64_t seed = 0) {
    detail::MctsTree<P> tree(problem, root, options_, limits);
    crew_.run([&](int thread) { tree.grow(Rng(seed, thread)); });
    return tree.result();
  }

  /// The options for the next search. A change of `threads` has no effect.
  MctsOptions& options() { return options_; }

 private:
  MctsOptions options_;
  Crew crew_;
};

}  // namespace agon

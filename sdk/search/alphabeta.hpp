// Iterative-deepening alpha-beta, in the form of principal variation search.
//
// At each node it first tries the best move from the transposition table, then the killer move (the
// last to cause a cutoff at the same ply), then the rest in the problem's order. Threads share out
// the root's moves, after the first move has set the value to beat.
//
// The problem is a TreeProblem that also has `std::uint64_t hash(node)`. The hash must cover
// everything that the node's moves and values depend on, including the seat to move. If a game can
// repeat a position, hash the move count too.
#pragma once

#include <agon/search/problem.hpp>
#include <agon/search/transpositions.hpp>
#include <agon/threads/crew.hpp>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace agon {

struct AlphaBetaOptions {
  int depth = 128;  ///< The most moves to look ahead: 1 to 254.
  int threads = 1;
  std::size_t bytes = std::size_t{16} << 20U;  ///< For the transposition table.
};

template <class Move>
struct AlphaBetaResult {
  /// The best move, followed by the expected play. Never empty: if the limits allow no search, it
  /// holds the problem's first move.
  std::vector<Move> line;
  int value = 0;  ///< The value of that line, for the seat to move.
  /// The last depth that was completed. The line and value may come from the next depth, if the
  /// previous best move was searched there before time ran out.
  int depth = 0;
  std::int64_t nodes = 0;
  bool solved = false;  ///< The value comes only from finished games, so it is exact.
};

namespace detail {

/// One thread's search below the root.
template <TreeProblem P>
class AlphaBetaWorker {
 public:
  using Node = P::Node;
  using Move = P::Move;

  AlphaBetaWorker(const P& problem, TranspositionTable& table, NodeBudget& budget, int depth)
      : problem_(&problem), table_(&table), budget_(&budget), plies_(depth + 1) {}

  /// The value of `move`, searched `depth` moves deep, for the seat that makes it. Outside the
  /// window from `alpha` to `beta` it is only a bound, and after the search has stopped it is
  /// meaningless. A move that is not the `favourite` first gets a null-window search, which is
  /// cheaper.
  int try_move(const Node& node, const Move& move, int depth, int alpha, int beta, bool favourite,
               int ply = 0) {
    const Node child = problem_->after(node, move);
    const bool again = problem_->to_move(child) == problem_->to_move(node);
    const auto within = [&](int low, int high) {
      return again ? search(child, depth - 1, low, high, ply + 1)
                   : -search(child, depth - 1, -high, -low, ply + 1);
    };
    if (!favourite && alpha + 1 < beta) {
      if (const int value = within(alpha, alpha + 1); value <= alpha || value >= beta) {
        return value;
      }
    }
    return within(alpha, beta);
  }

  /// Sets `line` to the `move` just tried, and the play that it expects.
  void copy_line(const Move& move, std::vector<Move>& line, int ply = 0) const {
    line.assign(1, move);
    line.insert(line.end(), plies_[ply + 1].line.begin(), plies_[ply + 1].line.end());
  }

  /// How many values so far were estimates, as opposed to results of finished games.
  [[nodiscard]] std::int64_t guesses() const { return guesses_; }

 private:
  using Bound = TranspositionTable::Bound;

  struct Ply {
    std::vector<Move> moves;
    std::vector<int> order;
    std::vector<Move> line;
    std::optional<Move> killer;
  };

  static void order_moves(Ply& ply, int remembered) {
    ply.order.resize(ply.moves.size());
    std::iota(ply.order.begin(), ply.order.end(), 0);
    const auto promote = [&](std::ptrdiff_t index) {
      if (const auto at = std::ranges::find(ply.order, index); at != ply.order.end()) {
        std::rotate(ply.order.begin(), at, at + 1);
      }
    };
    if constexpr (std::equality_comparable<Move>) {
      if (ply.killer) {
        promote(std::ranges::find(ply.moves, *ply.killer) - ply.moves.begin());
      }
    }
    promote(remembered);
  }

  int search(const Node& node, int depth, int alpha, int beta, int ply) {
    plies_[ply].line.clear();
    if (!budget_->spend()) {
      return 0;
    }
    if (problem_->over(node)) {
      return problem_->value(node);
    }
    if (depth == 0) {
      ++guesses_;
      return horizon_value(*problem_, node, alpha, beta);
    }
    const std::uint64_t hash = problem_->hash(node);
    const auto known = table_->find(hash);
    // Only a null window takes a cutoff from the table. Elsewhere it would cut the line short.
    if (known && std::cmp_greater_equal(known->depth, depth) && alpha + 1 == beta &&
        known->bound != (known->value >= beta ? Bound::at_most : Bound::at_least)) {
      guesses_ += known->depth == TranspositionTable::kSolved ? 0 : 1;
      return known->value;
    }
    plies_[ply].moves.clear();
    problem_->moves(node, plies_[ply].moves);
    order_moves(plies_[ply], known ? known->move : -1);
    const TranspositionTable::Entry found = search_moves(node, depth, alpha, beta, ply);
    if (!budget_->stopped()) {
      table_->store(hash, found);
    }
    return found.value;
  }

  TranspositionTable::Entry search_moves(const Node& node, int depth, int alpha, int beta,
                                         int ply) {
    Ply& here = plies_[ply];
    const std::int64_t guesses_before = guesses_;
    int best = -kInfiniteValue;
    int best_index = here.order.at(0);
    Bound bound = Bound::at_most;
    for (const int index : here.order) {
      const Move& move = here.moves[index];
      const int value = try_move(node, move, depth, alpha, beta, index == here.order[0], ply);
      if (budget_->stopped()) {
        break;
      }
      best = std::max(best, value);
      if (value > alpha) {
        best_index = index;
        if (value >= beta) {
          bound = Bound::at_least;
          here.killer = move;
          break;
        }
        bound = Bound::exact;
        alpha = value;
        copy_line(move, here.line, ply);
      }
    }
    depth = guesses_ == guesses_before ? TranspositionTable::kSolved : depth;
    return {best, static_cast<std::uint16_t>(best_index), static_cast<std::uint8_t>(depth), bound};
  }

  const P* problem_;
  TranspositionTable* table_;
  NodeBudget* budget_;
  std::vector<Ply> plies_;
  std::int64_t guesses_ = 0;
};

/// One search, depth after depth.
template <TreeProblem P>
class AlphaBetaRoot {
 public:
  using Move = P::Move;

  AlphaBetaRoot(const P& problem, const P::Node& root, const SearchLimits& limits)
      : problem_(&problem), root_(root), budget_(limits) {
    if (problem.over(root)) {
      throw std::invalid_argument("a search needs a game that is not over");
    }
    problem.moves(root, moves_);
    result_ = {.line = {moves_.at(0)}, .value = problem.value(root)};
  }

  AlphaBetaResult<Move> run(int max_depth, TranspositionTable& table, Crew& crew) {
    workers_.assign(crew.size(), {*problem_, table, budget_, max_depth});
    while (result_.depth < max_depth && !result_.solved) {
      const std::int64_t guesses_before = guesses();
      alpha_ = -kInfiniteValue;
      next_ = best_ = 0;
      try_next(workers_[0]);
      crew.run([&](int thread) {
        while (try_next(workers_[thread])) {
        }
      });
      if (budget_.stopped()) {
        break;
      }
      ++result_.depth;
      result_.solved = guesses() == guesses_before;
      std::rotate(moves_.begin(), moves_.begin() + best_, moves_.begin() + best_ + 1);
    }
    result_.nodes = budget_.nodes();
    return result_;
  }

 private:
  /// Searches a root move that no thread has taken. Returns false if there is none, or a limit was
  /// reached.
  bool try_next(AlphaBetaWorker<P>& worker) {
    std::unique_lock lock(mutex_);
    if (next_ == std::ssize(moves_) || budget_.stopped()) {
      return false;
    }
    const int index = next_++;
    const int alpha = alpha_;
    lock.unlock();
    const int value = worker.try_move(root_, moves_[index], result_.depth + 1, alpha,
                                      kInfiniteValue, /*favourite=*/index == 0);
    lock.lock();
    if (!budget_.stopped() && value > alpha_) {
      result_.value = alpha_ = value;
      best_ = index;
      worker.copy_line(moves_[index], result_.line);
    }
    return true;
  }

  [[nodiscard]] std::int64_t guesses() const {
    std::int64_t sum = 0;
    for (const AlphaBetaWorker<P>& worker : workers_) {
      sum += worker.guesses();
    }
    return sum;
  }

  const P* problem_;
  P::Node root_;
  NodeBudget budget_;
  std::vector<Move> moves_;  ///< The best moves of earlier depths come first.
  std::vector<AlphaBetaWorker<P>> workers_;
  std::mutex mutex_;  ///< Guards the members below.
  int next_ = 0;
  int best_ = 0;
  int alpha_ = 0;
  AlphaBetaResult<Move> result_;
};

}  // namespace detail

/// Keep one object for a whole match, so that every turn reuses its table and its threads.
class AlphaBeta {
 public:
  explicit AlphaBeta(const AlphaBetaOptions& options = {})
      : depth_(std::clamp(options.depth, 1, TranspositionTable::kSolved - 1)),
        table_(options.bytes),
        crew_(options.threads) {}

  /// Throws std::invalid_argument if the game is over at `root`.
  template <TreeProblem P>
  AlphaBetaResult<typename P::Move> search(const P& problem, const P::Node& root,
                                           const SearchLimits& limits = {}) {
    return detail::AlphaBetaRoot<P>(problem, root, limits).run(depth_, table_, crew_);
  }

 private:
  int depth_;
  TranspositionTable table_;
  Crew crew_;
};

}  // namespace agon

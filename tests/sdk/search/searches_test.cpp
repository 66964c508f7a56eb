// The searches, on small problems with known answers.
#include <agon/random.hpp>
#include <agon/search/astar.hpp>
#include <agon/search/beam.hpp>
#include <agon/search/sampling.hpp>

#include <doctest/doctest.h>

namespace agon::test {
namespace {

/// From 1 to `goal`, by adding 1 (move 0) or doubling (move 1).
struct Doubling {
  using Node = int;
  using Move = int;

  int goal;
  bool erratic = false;  ///< Gives the true distance for some nodes and 0 for others.

  static int after(int node, int move) { return move == 0 ? node + 1 : 2 * node; }
  static std::uint64_t hash(int node) { return mix64(node); }
  [[nodiscard]] bool solved(int node) const { return node == goal; }

  [[nodiscard]] int distance(int node) const {
    int moves = 0;
    for (int at = goal; at > node; ++moves) {
      at = at % 2 == 0 && at / 2 >= node ? at / 2 : at - 1;
    }
    return moves;
  }
  [[nodiscard]] int bound(int node) const {
    return erratic && hash(node + goal) % 2 == 0 ? distance(node) : 0;
  }

  template <class Visit>
  void expand(int node, Visit visit) const {
    for (const int move : {0, 1}) {
      if (after(node, move) <= goal) {
        visit(move, after(node, move));
      }
    }
  }

  /// Higher numbers are better, and the groups are the even and the odd.
  template <class Offer>
  void rate(int node, Offer offer) const {
    expand(node, [&](int move, int child) { offer(move, child - 10.5, child % 2); });
  }
};

int end_of(const std::vector<int>& moves) {
  return std::accumulate(moves.begin(), moves.end(), 1, Doubling::after);
}

std::vector<int> level(int depth, const BeamOptions& options) {
  Beam beam(Doubling{1000}, 1, options);
  while (beam.depth() < depth) {
    beam.advance();
  }
  CHECK(end_of(beam.best_line()) == beam.best());
  return beam.nodes();
}

}  // namespace

TEST_CASE("A* finds shortest solutions, also with a bound that is not consistent") {
  for (int goal = 1; goal < 1500; goal += 7) {
    for (const bool erratic : {false, true}) {
      const Doubling problem{goal, erratic};
      const auto result = astar(problem, 1);
      REQUIRE(result.end == AStarEnd::solved);
      CHECK(end_of(result.moves) == goal);
      CHECK(std::ssize(result.moves) == problem.distance(1));
    }
  }
}

TEST_CASE("A* proves a known length, and stops at each limit") {
  const Doubling problem{1023};
  CHECK(astar(problem, 1, {.shorter_than = 19}).moves.size() == 18);
  CHECK(astar(problem, 1, {.shorter_than = 18}).end == AStarEnd::exhausted);
  CHECK(astar(problem, 1, {.bytes = 4000}).end == AStarEnd::out_of_memory);
  CHECK(astar(problem, 1, {.deadline = Deadline::after(0)}).end == AStarEnd::out_of_time);
  const auto cut = astar(problem, 1, {.nodes = 100});
  CHECK(cut.end == AStarEnd::out_of_nodes);
  CHECK(cut.expanded == 100);
  CHECK(cut.lower_bound > 5);
  CHECK(cut.lower_bound < 18);
}

TEST_CASE("a beam keeps the best distinct nodes within its quotas") {
  CHECK(level(4, {.width = 100}) == std::vector{16, 12, 10, 9, 8, 7, 6, 5});
  CHECK(level(4, {.width = 3}) == std::vector{16, 12, 10});
  CHECK(level(4, {.width = 4, .group_share = 0.5}) == std::vector{16, 12, 9, 7});
  CHECK(level(4, {.width = 4, .family_share = 0.25}) == std::vector{16});
  CHECK(level(3, {.width = 4, .family_share = 0.5, .family_levels = 2}) == std::vector{8, 6});
}

TEST_CASE("committing a move drops the lines that begin otherwise") {
  Beam beam(Doubling{1000}, 3);
  beam.advance();
  beam.advance();
  CHECK(beam.nodes() == std::vector{12, 8, 7, 5});
  CHECK(beam.commit() == 1);
  CHECK(beam.nodes() == std::vector{12, 7});
  CHECK(beam.best_line() == std::vector{1});

  beam.problem.goal = 7;
  CHECK_FALSE(beam.advance());
  CHECK(beam.depth() == 1);
}

TEST_CASE("sampling judges a move by its mean or by its best outcome") {
  Rng rng(1);
  int calls = 0;
  // Move 0 is safe; move 1 seldom wins much.
  const auto gamble = [&](int move) {
    ++calls;
    return move == 0 ? 1.0 : 5.0 * int{rng.below(10) == 0};
  };
  CHECK(best_by_sampling(std::vector{0, 1}, gamble) == 0);
  CHECK(best_by_sampling(std::vector{0, 1}, gamble, {.judged = Judged::by_best}) == 1);
  CHECK(calls == 2000);
  best_by_sampling(std::vector{0, 1}, gamble, {.deadline = Deadline::after(0)});
  CHECK(calls == 2002);
}

}  // namespace agon::test

#include "tests/sdk/games/floodit/plain.hpp"
#include "tests/support/data.hpp"

#include <agon/games/floodit/boards_file.hpp>
#include <agon/games/floodit/bounds.hpp>
#include <agon/games/floodit/env.hpp>
#include <agon/games/floodit/solver.hpp>

#include <doctest/doctest.h>

#include <fstream>

namespace agon::test {
namespace {

using namespace floodit;

/// The length of a solution that does solve the board.
int checked_length(Board board, const Solution& solution) {
  for (const int color : solution.colors) {
    paint(board, color);
  }
  REQUIRE(region_size(board) == board.size * board.size);
  return static_cast<int>(solution.colors.size());
}

/// Returns the moves in all.
int check_optima(const std::string& stem) {
  std::ifstream optima(stem + "-optimal.txt");
  int sum = 0;
  for (const ListedBoard& listed : read_boards(stem + "-boards.txt")) {
    int optimum = 0;
    optima >> optimum;
    const Solution solution = solve(listed.board);
    CHECK(checked_length(listed.board, solution) == optimum);
    CHECK(solution.proven());
    sum += optimum;
  }
  return sum;
}

}  // namespace

TEST_CASE("small boards: the solver equals breadth-first search, and the bound stays below") {
  for (int seed = 0; seed < 300; ++seed) {
    const FloodItEnv env({.size = 2 + seed % 4, .colors = 2 + seed % 5}, seed);
    const int fewest = fewest_moves(env.board());
    CHECK(checked_length(env.board(), solve(env.board())) == fewest);
    CHECK(env.lower_bound() <= fewest);
  }
}

TEST_CASE("many bounds at once equal the plain bound, with and without vector instructions") {
  for (int seed = 0; seed < 46; ++seed) {
    const Board board = FloodItEnv({.size = 2 + seed % 23, .colors = 2 + seed % 15}, seed).board();
    const AreaGraph<kMaxWords> graph(board, AreaMap(board));
    Rng rng(seed);
    std::vector<Flood<kMaxWords>> floods{graph.start()};
    while (floods.size() < 300) {
      auto flood = floods.back().border.any() ? floods.back() : graph.start();
      graph.take(flood, graph.gain(flood, rng.below(graph.colors)));
      floods.push_back(flood);
    }
    std::vector<int> expected;
    std::ranges::transform(floods, std::back_inserter(expected),
                           [&](const auto& flood) { return graph.lower_bound(flood); });
    const auto find = [&] {
      std::vector<int> found(floods.size());
      ManyBounds(graph).find(found, [&](std::size_t i) { return floods[i].region; });
      return found;
    };
    CHECK(find() == expected);
    CHECK(accelerated(find) == expected);
  }
}

TEST_CASE("threads prove the same lengths") {
  for (int seed = 0; seed < 10; ++seed) {
    const Board board = FloodItEnv({.size = 14}, seed).board();
    const Solution solution = solve(board, {.threads = 2});
    CHECK(solution.proven());
    CHECK(checked_length(board, solution) == solve(board).lower_bound);
  }
}

TEST_CASE("the 1,000 boards of 12 by 12 are solved in ColorFill's lengths") {
  CHECK(check_optima(data_path("floodit/12x12")) == 17'637);
}

TEST_CASE("so are those of Programming Challenge 19" * doctest::test_suite("reference") *
          doctest::skip(!has_reference_data())) {
  CHECK(check_optima(reference_path("floodit/pc19")) == 20'086);
}

TEST_CASE("the thesis board is solved in its stated length" * doctest::test_suite("reference") *
          doctest::skip(!has_reference_data())) {
  const ListedBoard listed = read_boards(reference_path("floodit/thesis-format-sample.txt")).at(0);
  CHECK(listed.optimum == 18);
  CHECK(checked_length(listed.board, solve(listed.board)) == 18);
}

TEST_CASE("at a limit the solver still solves the board, and says that it proved nothing") {
  const Board board = FloodItEnv({.size = 24, .colors = 16}, 1).board();
  const std::pair<AStarLimits, AStarEnd> hurried{{.deadline = Deadline::after(0)},
                                                 AStarEnd::out_of_time};
  for (const auto& [limits, end] : {hurried,
                                    {{.bytes = 100'000}, AStarEnd::out_of_memory},
                                    {{.nodes = 10, .bytes = 300'000}, AStarEnd::out_of_nodes}}) {
    const Solution solution = solve(board, limits);
    CHECK(solution.end == end);
    CHECK_FALSE(solution.proven());
    CHECK(checked_length(board, solution) > solution.lower_bound);
    CHECK(solution.lower_bound > 16);
  }
}

}  // namespace agon::test

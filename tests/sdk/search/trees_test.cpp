// Alpha-beta and Monte Carlo tree search, on small games with known answers.
#include <agon/search/alphabeta.hpp>
#include <agon/search/mcts.hpp>

#include <doctest/doctest.h>

#include <array>
#include <bit>
#include <numeric>
#include <set>
#include <thread>

namespace agon::test {
namespace {

struct TicTacToe {
  /// The cells of the seat to move, and of the other.
  using Node = std::array<unsigned, 2>;
  using Move = int;

  static bool lost(const Node& node) {
    return std::ranges::any_of(std::array{0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U},
                               [&](unsigned row) { return (node[1] & row) == row; });
  }
  static bool over(const Node& node) { return lost(node) || (node[0] | node[1]) == 0777; }
  static int to_move(const Node& node) { return std::popcount(node[0] | node[1]) % 2; }
  static Node after(const Node& node, int cell) { return {node[1], node[0] | 1U << cell}; }
  static int value(const Node& node) { return lost(node) ? -1 : 0; }
  static std::uint64_t hash(const Node& node) { return mix64(node[0] << 9U | node[1]); }

  static void moves(const Node& node, std::vector<int>& cells) {
    for (int cell = 0; cell < 9; ++cell) {
      if (((node[0] | node[1]) >> cell & 1U) == 0) {
        cells.push_back(cell);
      }
    }
  }

  static Node from(std::initializer_list<int> cells) {
    Node node{};
    for (const int cell : cells) {
      node = after(node, cell);
    }
    return node;
  }
};

/// Random values on a graph with many transpositions, lines of all lengths, and extra turns.
struct Maze {
  struct Node {
    int level = 0;
    int room = 0;
  };
  using Move = int;

  std::uint64_t seed = 0;
  int levels = 7;
  int seats = 2;
  int doors = 5;

  [[nodiscard]] std::uint64_t hash(const Node& node) const {
    return Rng(seed, node.level * 100 + node.room)();
  }
  [[nodiscard]] int draw(const Node& node, int purpose, int bound) const {
    return Rng(hash(node), purpose).below(bound);
  }
  [[nodiscard]] bool over(const Node& node) const {
    return node.level == levels || (node.level > 0 && levels < 100 && draw(node, -1, 9) == 0);
  }
  [[nodiscard]] int to_move(const Node& node) const { return draw(node, -2, seats); }
  [[nodiscard]] int value(const Node& node) const { return draw(node, -3, 41) - 20; }
  [[nodiscard]] Node after(const Node& node, int door) const {
    return {node.level + 1, draw(node, door, 12)};
  }
  void moves(const Node& node, std::vector<int>& all) const {
    all.resize(1 + draw(node, -4, doors));
    std::iota(all.begin(), all.end(), 0);
  }
};

/// Its horizon differs from value(), and tells no more than it must.
struct FoggyMaze : Maze {
  [[nodiscard]] int horizon(const Node& node, int alpha, int beta) const {
    return std::clamp(2 * value(node), alpha, beta);
  }
};

template <class P>
int minimax(const P& problem, const typename P::Node& node, int depth) {
  if (problem.over(node)) {
    return problem.value(node);
  }
  if (depth == 0) {
    return detail::horizon_value(problem, node, -kInfiniteValue, kInfiniteValue);
  }
  std::vector<typename P::Move> moves;
  problem.moves(node, moves);
  int best = -kInfiniteValue;
  for (const auto& move : moves) {
    const auto child = problem.after(node, move);
    const int value = minimax(problem, child, depth - 1);
    best = std::max(best, problem.to_move(child) == problem.to_move(node) ? value : -value);
  }
  return best;
}

/// What the root's seat gets at the end of `line`, which must be `depth` long or end the game.
template <class P>
int value_after(const P& problem, const std::vector<int>& line, int depth) {
  typename P::Node node{};
  for (const int move : line) {
    node = problem.after(node, move);
  }
  CHECK((problem.over(node) || std::ssize(line) == depth));
  return (problem.to_move(node) == problem.to_move({}) ? 1 : -1) * minimax(problem, node, 0);
}

constexpr std::size_t kSmall = std::size_t{1} << 16U;
const Maze kEndless{.seed = 1, .levels = 1000, .doors = 40};

}  // namespace

TEST_CASE("alpha-beta solves tic-tac-toe, in a small part of its 549,946 nodes") {
  AlphaBeta search({.bytes = 16 * kSmall});
  const auto found = search.search(TicTacToe(), {});
  CHECK(found.solved);
  CHECK(found.value == 0);
  CHECK(found.line.size() == 9);
  CHECK(found.nodes < 15'000);
  CHECK(AlphaBeta({.bytes = 0}).search(TicTacToe(), {}).nodes > 3 * found.nodes / 2);
  // Only the centre holds against a corner.
  CHECK(search.search(TicTacToe(), TicTacToe::from({0})).line[0] == 4);
  CHECK(search.search(TicTacToe(), TicTacToe::from({0, 1})).value == 1);
}

TEST_CASE("alpha-beta equals minimax, with any table and threads, and its line leads there") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const FoggyMaze maze{{.seed = seed, .seats = seed % 10 == 0 ? 1 : 2}};
    const int depth = 1 + static_cast<int>(seed % 8);
    const int threads = seed % 7 == 0 ? 3 : 1;
    INFO("seed ", seed);
    const auto found = AlphaBeta({depth, threads, seed % 3 == 0 ? 64 : kSmall}).search(maze, {});
    REQUIRE(found.value == minimax(maze, {}, depth));
    REQUIRE(value_after(maze, found.line, depth) == found.value);
    REQUIRE((found.solved || depth < maze.levels));
    REQUIRE((!found.solved || found.value == minimax(maze, {}, maze.levels)));
  }
}

TEST_CASE("a search that is cut short gives a true result, and leaves a true table") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Maze maze{.seed = seed};
    const int nodes = static_cast<int>(seed);
    INFO("seed ", seed);
    AlphaBeta search({.bytes = kSmall});
    const auto cut = search.search(maze, {}, {.nodes = nodes});
    REQUIRE((cut.nodes == nodes || cut.solved));
    if (cut.depth > 0) {
      const int depth = std::max<int>(cut.depth, std::ssize(cut.line));
      REQUIRE(value_after(maze, cut.line, depth) == cut.value);
    }
    REQUIRE(search.search(maze, {}).value == minimax(maze, {}, maze.levels));
  }
}

TEST_CASE("Monte Carlo tree search never loses tic-tac-toe to perfect play") {
  AlphaBeta perfect({.bytes = kSmall});
  for (int game = 0; game < 12; ++game) {
    Mcts search({.threads = game < 10 ? 1 : 3});
    TicTacToe::Node node = TicTacToe::from({game % 9});
    const int seat = game % 2;
    node = seat == 0 ? TicTacToe::Node{} : node;
    while (!TicTacToe::over(node)) {
      node = TicTacToe::after(node,
                              TicTacToe::to_move(node) == seat
                                  ? search.search(TicTacToe(), node, {.nodes = 8000}, game).line[0]
                                  : perfect.search(TicTacToe(), node).line[0]);
    }
    CHECK(TicTacToe::value(node) == 0);
  }
  CHECK(Mcts().search(TicTacToe(), TicTacToe::from({0, 1}), {.nodes = 3000}).value > 0.7);
}

TEST_CASE("a Monte Carlo tree that holds the whole game equals minimax") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Maze maze{.seed = seed, .levels = 4, .seats = seed % 10 == 0 ? 1 : 2};
    INFO("seed ", seed);
    Mcts search({.exploration = 200, .minimax = 0.5, .threads = seed % 7 == 0 ? 3 : 1});
    const auto found = search.search(maze, {}, {.nodes = 100'000'000});
    REQUIRE(found.solved);
    REQUIRE(found.value == minimax(maze, {}, maze.levels));
    REQUIRE(value_after(maze, found.line, maze.levels) == found.value);
  }
}

TEST_CASE("a node widens with the root of its visits, in the order of its moves") {
  struct Watched {
    using Node = int;  ///< Its level.
    using Move = int;

    std::set<int>* tried = nullptr;

    static bool over(int /*level*/) { return false; }
    static int to_move(int level) { return level % 2; }
    static int value(int /*level*/) { return 0; }
    static void moves(int /*level*/, std::vector<int>& all) {
      all.resize(100);
      std::iota(all.begin(), all.end(), 0);
    }
    [[nodiscard]] int after(int level, int move) const {
      if (level == 0) {
        tried->insert(move);
      }
      return level + 1;
    }
  };
  std::set<int> tried;
  Mcts({.widening = 1.5, .playout = 0}).search(Watched{&tried}, 0, {.nodes = 400});
  CHECK(tried.size() == 31);
  CHECK(*tried.rbegin() == 30);
}

TEST_CASE("node budgets are kept, and repeat") {
  const auto by_alpha_beta = [](int threads) {
    return AlphaBeta({.threads = threads, .bytes = kSmall}).search(kEndless, {}, {.nodes = 5000});
  };
  const auto by_mcts = [](int threads, int seed) {
    return Mcts({.playout = 5, .threads = threads}).search(kEndless, {}, {.nodes = 2000}, seed);
  };
  CHECK(by_alpha_beta(1).line == by_alpha_beta(1).line);
  CHECK(by_alpha_beta(3).nodes == 5000);
  CHECK(by_mcts(1, 1).value == by_mcts(1, 1).value);
  CHECK(by_mcts(1, 1).value != by_mcts(1, 2).value);
  CHECK(by_mcts(3, 1).nodes == 2000);
}

TEST_CASE("a deadline or a full tree ends a search, which still has a move") {
  for (const double ms : {0, 20}) {
    const auto deep = AlphaBeta({.threads = 2}).search(kEndless, {}, {Deadline::after(ms)});
    const auto wide = Mcts({.threads = 2}).search(kEndless, {}, {Deadline::after(ms)});
    CHECK((!deep.line.empty() && !wide.line.empty()));
    CHECK((ms > 0 || deep.nodes + wide.nodes == 0));
  }
  const auto cramped = Mcts({.playout = 0, .bytes = kSmall}).search(kEndless, {}, {});
  CHECK((cramped.nodes > 100 && cramped.nodes < 1000));
  CHECK(Mcts({.bytes = 0}).search(kEndless, {}, {}).line.size() == 1);
}

TEST_CASE("a finished game is refused") {
  const TicTacToe::Node won = TicTacToe::from({0, 3, 1, 4, 2});
  CHECK_THROWS_AS(AlphaBeta({.bytes = 0}).search(TicTacToe(), won), std::invalid_argument);
  CHECK_THROWS_AS(Mcts().search(TicTacToe(), won, {}), std::invalid_argument);
}

TEST_CASE("a crew runs a job on each of its threads, and survives one that throws") {
  Crew crew(3);
  const auto failing = [](int thread) {
    if (thread == 2) {
      throw std::runtime_error("no");
    }
  };
  CHECK_THROWS_AS(crew.run(failing), std::runtime_error);
  std::array<std::thread::id, 3> ids;
  crew.run([&](int thread) { ids.at(thread) = std::this_thread::get_id(); });
  CHECK(ids[0] == std::this_thread::get_id());
  CHECK(std::set<std::thread::id>{ids[0], ids[1], ids[2], {}}.size() == 4);
}

}  // namespace agon::test

// Beam search and A* on puzzles with known answers, under budgets and on several threads.
#include <agon/random.hpp>
#include <agon/search/astar.hpp>
#include <agon/search/beam.hpp>

#include <doctest/doctest.h>

#include <string_view>
#include <thread>

namespace agon::test {
namespace {

/// The 8-puzzle. A move is the square that the blank, 0, goes to.
struct Tiles {
  using Node = std::array<char, 9>;
  using Move = int;

  static Node of(std::string_view digits) {
    Node node{};
    std::ranges::transform(digits, node.begin(), [](char digit) { return digit - '0'; });
    return node;
  }

  static int distance(int one, int other) {
    return std::abs(one / 3 - other / 3) + std::abs(one % 3 - other % 3);
  }
  static int blank(const Node& node) {
    return static_cast<int>(std::ranges::find(node, 0) - node.begin());
  }
  static Node after(Node node, int square) {
    std::swap(node[blank(node)], node[square]);
    return node;
  }
  static bool solved(const Node& node) { return bound(node) == 0; }
  static std::uint64_t hash(const Node& node) {
    return mix64(std::accumulate(node.begin(), node.end(), std::uint64_t{0},
                                 [](std::uint64_t sum, char tile) { return 9 * sum + tile; }));
  }

  static int bound(const Node& node) {
    int sum = 0;
    for (int square = 0; square < 9; ++square) {
      sum += node[square] == 0 ? 0 : distance(square, node[square] - 1);
    }
    return sum;
  }

  template <class Visit>
  static void expand(const Node& node, Visit visit) {
    for (int square = 0; square < 9; ++square) {
      if (distance(square, blank(node)) == 1) {
        visit(square, after(node, square));
      }
    }
  }
};

struct BatchedTiles : Tiles {
  static constexpr std::size_t kBatch = 50;

  static void bounds(std::span<const Node> nodes, std::span<int> moves) {
    std::ranges::transform(nodes, moves.begin(), bound);
  }
};

/// Takes or leaves one item on each level.
struct Knapsack {
  struct Node {
    int item = 0;
    int weight = 0;
    int worth = 0;

    bool operator==(const Node&) const = default;
  };
  using Move = int;

  static constexpr int kItems = 40;
  static constexpr int kRoom = 700;

  std::chrono::milliseconds pause{0};

  static int weight(int item) { return 1 + static_cast<int>(mix64(item + 1) % 90); }
  static int worth(int item) { return 1 + static_cast<int>(mix64(item + 100) % 90); }
  static Node after(const Node& node, int take) {
    return {node.item + 1, node.weight + take * weight(node.item),
            node.worth + take * worth(node.item)};
  }
  static std::uint64_t hash(const Node& node) { return mix64(node.weight + 1); }

  template <class Offer>
  void rate(const Node& node, Offer offer) const {
    std::this_thread::sleep_for(pause);
    for (const int take : {0, 1}) {
      if (const Node child = after(node, take); node.item < kItems && child.weight <= kRoom) {
        offer(take, child.worth, child.weight / 100);
      }
    }
  }

  /// By dynamic programming.
  static int most_worth() {
    std::vector<int> best(kRoom + 1);
    for (int item = 0; item < kItems; ++item) {
      for (int room = kRoom; room >= weight(item); --room) {
        best[room] = std::max(best[room], best[room - weight(item)] + worth(item));
      }
    }
    return best.back();
  }
};

Beam<Knapsack> packed(const BeamOptions& options) {
  Beam beam(Knapsack(), {}, options);
  CHECK(beam.run({}) == BeamEnd::dead_end);
  CHECK(beam.depth() == Knapsack::kItems);
  return beam;
}

}  // namespace

// No position of the 8-puzzle takes more moves than these two.
TEST_CASE_TEMPLATE("A* solves the hardest 8-puzzles on any number of threads", P, Tiles,
                   BatchedTiles) {
  for (const Tiles::Node& start : {Tiles::of("867254301"), Tiles::of("647850321")}) {
    for (const int threads : {1, 3}) {
      const auto result = astar(P(), start, {.threads = threads});
      CHECK(result.moves.size() == 31);
      CHECK(result.lower_bound == 31);
      CHECK(Tiles::solved(
          std::accumulate(result.moves.begin(), result.moves.end(), start, Tiles::after)));

      const auto again = astar(P(), start, {.threads = threads});
      CHECK(again.moves == result.moves);
      CHECK(again.expanded == result.expanded);

      const auto cut = astar(P(), start, {.nodes = 1234, .threads = threads});
      CHECK(cut.end == AStarEnd::out_of_nodes);
      CHECK(cut.expanded == 1234);
      CHECK(cut.lower_bound <= 31);
      CHECK(astar(P(), start, {.deadline = Deadline::after(0), .threads = threads}).end ==
            AStarEnd::out_of_time);
    }
  }
}

TEST_CASE("A* expands each position of an impossible 8-puzzle once") {
  const auto result = astar(Tiles(), Tiles::of("213456780"));
  CHECK(result.end == AStarEnd::exhausted);
  CHECK(result.expanded == 181'440);
}

TEST_CASE("a beam with room for every weight packs a knapsack best, and quotas help a narrow one") {
  CHECK(packed({.width = Knapsack::kRoom + 1}).best().worth == Knapsack::most_worth());
  CHECK(packed({.width = 40}).best().worth <
        packed({.width = 40, .group_share = 0.15}).best().worth);
}

TEST_CASE("a beam is the same on any number of threads") {
  const auto alone = packed({.width = 500, .group_share = 0.2});
  const auto shared = packed({.width = 500, .group_share = 0.2, .threads = 3});
  CHECK(alone.nodes().size() > 300);
  CHECK(shared.nodes() == alone.nodes());
  CHECK(shared.best_line() == alone.best_line());
}

TEST_CASE("a beam stops on a whole level at each limit, and can go on") {
  Beam beam(Knapsack(), {}, {.width = 300});
  CHECK(beam.run({.nodes = 14}) == BeamEnd::out_of_nodes);
  CHECK(beam.depth() == 3);
  CHECK(beam.expanded() == 1 + 2 + 4);
  CHECK(beam.run({.depth = 15}) == BeamEnd::deep_enough);
  REQUIRE(beam.nodes().size() == 300);

  // This level would take 300 ms or more.
  const auto before = beam.nodes();
  beam.problem.pause = std::chrono::milliseconds(1);
  CHECK(beam.run({.deadline = Deadline::after(20)}) == BeamEnd::out_of_time);
  CHECK(beam.nodes() == before);

  beam.problem.pause = {};
  beam.run({});
  CHECK(beam.nodes() == packed({.width = 300}).nodes());
}

}  // namespace agon::test

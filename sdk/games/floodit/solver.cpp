#include <agon/games/floodit/areas.hpp>
#include <agon/games/floodit/bounds.hpp>
#include <agon/games/floodit/solver.hpp>
#include <agon/random.hpp>
#include <agon/search/beam.hpp>

namespace agon::floodit {
namespace {

constexpr int kFirstWidth = 16;
constexpr int kMaxWidth = 16'384;
/// The part of the time that A* may use.
constexpr double kProofShare = 0.7;

/// A board as a problem for both A* and beam search.
template <int Words>
struct Puzzle {
  using Move = std::uint8_t;

  struct Node {
    Flood<Words> flood;
    /// Colours not to try next, because playing them before the last move is better.
    std::uint16_t skipped = 0;

    bool operator==(const Node& other) const { return flood == other.flood; }
  };

  /// The children of this many nodes roughly fill the lanes of `many`.
  static constexpr std::size_t kBatch = 64;

  const AreaGraph<Words>* graph;
  const ManyBounds<Words>* many;

  [[nodiscard]] bool solved(const Node& node) const { return !node.flood.border.any(); }
  [[nodiscard]] int bound(const Node& node) const { return graph->lower_bound(node.flood); }

  void bounds(std::span<const Node> nodes, std::span<int> moves) const {
    many->find(moves, [&](std::size_t i) -> const auto& { return nodes[i].flood.region; });
  }

  [[nodiscard]] std::uint64_t hash(const Node& node) const {
    return hash_words(node.flood.region.words);
  }

  [[nodiscard]] Node after(const Node& node, Move color) const {
    Node child{node.flood};
    graph->take(child.flood, graph->gain(node.flood, color));
    return child;
  }

  /// The colours that grow the region. If one move can finish a colour, that is the only candidate:
  /// it must be played at some point, and playing it sooner never hurts.
  [[nodiscard]] unsigned candidates(const Flood<Words>& flood) const {
    unsigned colors = 0;
    for (int color = 0; color < graph->colors; ++color) {
      const auto gain = graph->gain(flood, color);
      if (gain.any() && !(graph->of_color[color] - flood.region - gain).any()) {
        return 1U << color;
      }
      colors |= (gain.any() ? 1U : 0U) << color;
    }
    return colors;
  }

  template <class Visit>
  static void each_color(unsigned colors, Visit visit) {
    for (; colors != 0; colors &= colors - 1) {
      visit(static_cast<Move>(std::countr_zero(colors)));
    }
  }

  /// Suppose that playing colour a brings new areas of colour b to the border, but b brings none of
  /// a. Then the order a, b takes everything that b, a takes, and more. So a is skipped after b.
  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    const unsigned colors = candidates(node.flood);
    const auto& [region, border] = node.flood;
    // By colour: the areas that playing it brings to the border.
    std::array<AreaSet<Words>, kMaxColors> fresh;
    border.for_each([&](int area) { fresh[many->color_of(area)] |= graph->neighbours[area]; });
    std::array<unsigned, kMaxColors> brings{};
    std::array<unsigned, kMaxColors> brought_by{};
    each_color(colors, [&](Move color) {
      brings[color] = many->colors_in(fresh[color] - region - border);
      for (int other = 0; other < kMaxColors; ++other) {
        brought_by[other] |= (brings[color] >> other & 1U) << color;
      }
    });
    each_color(colors & ~unsigned{node.skipped}, [&](Move color) {
      const unsigned skipped = colors & brought_by[color] & ~brings[color];
      Node child{node.flood, static_cast<std::uint16_t>(skipped)};
      child.flood.region |= graph->gain(node.flood, color);
      child.flood.border |= fresh[color];
      child.flood.border = child.flood.border - child.flood.region;
      visit(color, child);
    });
  }

  /// Prefers the lowest bound, and then the most areas in or beside the region.
  template <class Offer>
  void rate(const Node& node, Offer offer) const {
    constexpr int kAreasPerMove = 8;
    each_color(candidates(node.flood), [&](Move color) {
      const Node child = after(node, color);
      offer(color,
            child.flood.region.count() + child.flood.border.count() - kAreasPerMove * bound(child));
    });
  }
};

/// Replaces `best` if a beam of this width finds a shorter solution in time.
template <int Words>
void improve(const Puzzle<Words>& puzzle, int width, const Deadline& deadline,
             std::vector<int>& best) {
  Beam beam(puzzle, {puzzle.graph->start()}, {.width = width});
  while (!puzzle.solved(beam.best())) {
    if (deadline.expired() || (!best.empty() && beam.depth() + 1 >= std::ssize(best))) {
      return;
    }
    beam.advance();
  }
  const auto line = beam.best_line();
  best.assign(line.begin(), line.end());
}

template <int Words>
Solution solve_graph(const AreaGraph<Words>& graph, const AStarLimits& limits) {
  const ManyBounds<Words> many(graph);
  const Puzzle<Words> puzzle{&graph, &many};
  Solution solution;
  improve(puzzle, 1, Deadline(), solution.colors);

  AStarLimits for_proof = limits;
  for_proof.shorter_than = static_cast<int>(solution.colors.size());
  for_proof.deadline = limits.deadline.part(kProofShare);
  const auto result = astar(puzzle, {graph.start()}, for_proof);
  if (result.end == AStarEnd::solved) {
    solution.colors.assign(result.moves.begin(), result.moves.end());
  }
  solution.lower_bound = result.lower_bound;
  solution.end = result.end;
  solution.expanded = result.expanded;

  // A beam overruns its deadline by up to one level, so it gets an earlier one.
  const Deadline for_beams = limits.deadline.part(0.75);
  constexpr std::size_t kBytesPerWidth = 4096;
  const auto widest =
      static_cast<int>(std::min<std::size_t>(kMaxWidth, limits.bytes / kBytesPerWidth));
  for (int width = kFirstWidth; width <= widest && !solution.proven(); width *= 4) {
    improve(puzzle, width, for_beams, solution.colors);
  }
  return solution;
}

}  // namespace

Solution solve(const Board& board, const AStarLimits& limits) {
  const AreaMap map(board);
  if (map.sizes.size() <= 192) {
    return solve_graph(AreaGraph<3>(board, map), limits);
  }
  if (map.sizes.size() <= 256) {
    return solve_graph(AreaGraph<4>(board, map), limits);
  }
  return solve_graph(AreaGraph<kMaxWords>(board, map), limits);
}

}  // namespace agon::floodit

// The SDK's searches on the built-in games, with an evaluation in Python that gets many boards at
// once. agon/search.py documents them.
#include "numpy.hpp"
#include "playing.hpp"
#include "searchable.hpp"

#include <agon/games/floodit/solver.hpp>
#include <agon/search/alphabeta.hpp>
#include <agon/search/beam.hpp>
#include <agon/search/mcts.hpp>

#include <nanobind/stl/string.h>

#include <unordered_map>

namespace agon::python {
namespace {

/// The tree searches need integer values, so one point is this many units.
constexpr double kParts = 256;
constexpr double kMostPoints = 1e6;

template <class G>
class Evaluator {
 public:
  using State = G::State;
  using Rules = Searchable<G>;
  using Move = Rules::Move;

  struct Child {
    State state;
    Move move{};
    double value = 0;  ///< For the seat to move in `state`: its gain so far and its future gain.
  };

  Evaluator(const Playing<G>& root, nb::object evaluate, int width)
      : game(*root.game), root(root.settled()), evaluate_(std::move(evaluate)), width_(width) {
    if (game.done(root.state)) {
      throw InputError("a search needs a game that is not over");
    }
  }

  /// What the seat to move will still gain in each state. Finished games get 0 without a call.
  [[nodiscard]] std::vector<double> guesses(const std::vector<const State*>& states) const {
    if (PyErr_CheckSignals() != 0) {
      throw nb::python_error();
    }
    std::vector<double> values(states.size());
    std::vector<std::size_t> asked;
    std::vector<std::uint8_t> boards;
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (game.done(*states[i])) {
        continue;
      }
      if (evaluate_.is_none()) {
        values[i] = Rules::guess(game, *states[i]);
        continue;
      }
      asked.push_back(i);
      const std::vector<std::uint8_t> cells = board_array(game, *states[i]);
      boards.insert(boards.end(), cells.begin(), cells.end());
    }
    if (!asked.empty()) {
      const auto answer = nb::cast<Array<const float>>(
          evaluate_(to_numpy(std::move(boards), ArrayForm<G>::shape(game))));
      for (std::size_t i = 0; i < std::min(asked.size(), answer.size()); ++i) {
        values[asked[i]] = std::clamp<double>(answer.data()[i], -kMostPoints / 2, kMostPoints / 2);
      }
    }
    return values;
  }

  /// The children of each parent, valued in one batch.
  [[nodiscard]] std::vector<std::vector<Child>> expand(std::span<const State> parents) const {
    std::vector<std::vector<Child>> families(parents.size());
    std::vector<const State*> states;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      for (const Move& move :
           game.done(parents[i]) ? std::vector<Move>() : Rules::moves(game, parents[i], width_)) {
        Rules::play(game, families[i].emplace_back(Child{parents[i], move}).state, move);
      }
      for (const Child& child : families[i]) {
        states.push_back(&child.state);
      }
    }
    const std::vector<double> values = guesses(states);
    for (auto value = values.begin(); std::vector<Child>& family : families) {
      for (Child& child : family) {
        child.value = gain(child.state) + *value++;
      }
    }
    return families;
  }

  [[nodiscard]] double gain(const State& state) const {
    const int seat = game.to_move(state);
    return Rules::lead(game, state, seat) - Rules::lead(game, root, seat);
  }

  [[nodiscard]] nb::list actions(const std::vector<Move>& line) const {
    nb::list all;
    for (State state = root; const Move& move : line) {
      all.append(Rules::action(state, move));
      Rules::play(game, state, move);
    }
    return all;
  }

  [[nodiscard]] int width() const { return width_; }

  const G& game;
  const State root;

 private:
  nb::object evaluate_;
  int width_;
};

/// A node's children are valued together when its moves are listed, and the best come first.
template <class G>
struct ValuedTree {
  using Rules = Searchable<G>;

  struct Node {
    G::State state;
    int value = 0;
  };
  struct Move {
    Rules::Move move{};
    int value = 0;
  };

  const Evaluator<G>* evaluator;

  [[nodiscard]] bool over(const Node& node) const { return evaluator->game.done(node.state); }
  [[nodiscard]] int to_move(const Node& node) const { return evaluator->game.to_move(node.state); }
  [[nodiscard]] int value(const Node& node) const { return node.value; }
  [[nodiscard]] std::uint64_t hash(const Node& node) const { return Rules::hash(node.state); }

  void moves(const Node& node, std::vector<Move>& moves) const {
    auto children = std::move(evaluator->expand({&node.state, 1})[0]);
    std::ranges::stable_sort(children, {}, [&](const auto& child) {
      return evaluator->game.to_move(child.state) == to_move(node) ? -child.value : child.value;
    });
    for (std::size_t i = 0; i < std::min<std::size_t>(children.size(), evaluator->width()); ++i) {
      const double points = std::clamp(children[i].value, -2 * kMostPoints, 2 * kMostPoints);
      moves.push_back({children[i].move, static_cast<int>(std::lround(kParts * points))});
    }
  }

  [[nodiscard]] Node after(Node node, const Move& move) const {
    Rules::play(evaluator->game, node.state, move.move);
    return {node.state, move.value};
  }

  template <class Result>
  [[nodiscard]] nb::tuple found(const Result& result) const {
    std::vector<typename Rules::Move> line(result.line.size());
    std::ranges::transform(result.line, line.begin(), &Move::move);
    return nb::make_tuple(evaluator->actions(line), result.value / kParts, result.nodes,
                          result.depth, result.solved);
  }
};

template <class G>
nb::tuple alpha_beta(const Playing<G>& root, nb::object evaluate, double ms, std::int64_t nodes,
                     int width, int depth) {
  const Evaluator<G> evaluator(root, std::move(evaluate), width);
  const ValuedTree<G> tree{&evaluator};
  return tree.found(AlphaBeta({.depth = depth, .bytes = std::size_t{1} << 20U})
                        .search(tree, {root.state}, {Deadline::after(ms), nodes}));
}

template <class G>
nb::tuple mcts(const Playing<G>& root, nb::object evaluate, double ms, std::int64_t nodes,
               int width, double exploration) {
  const Evaluator<G> evaluator(root, std::move(evaluate), width);
  const ValuedTree<G> tree{&evaluator};
  return tree.found(Mcts({.exploration = kParts * exploration, .minimax = 0.5, .playout = 0})
                        .search(tree, {root.state}, {Deadline::after(ms), nodes}));
}

/// One level of a beam, evaluated in one batch before the beam rates it.
template <class G>
struct ValuedLevel {
  using Node = G::State;
  using Move = Searchable<G>::Move;

  const G* game;
  std::unordered_map<std::uint64_t, std::vector<typename Evaluator<G>::Child>> children;

  [[nodiscard]] std::uint64_t hash(const Node& node) const { return Searchable<G>::hash(node); }
  [[nodiscard]] Node after(Node node, const Move& move) const {
    Searchable<G>::play(*game, node, move);
    return node;
  }
  template <class Offer>
  void rate(const Node& node, Offer offer) const {
    for (const auto& child : children.at(hash(node))) {
      offer(child.move, child.value);
    }
  }
};

template <class G>
nb::tuple beam(const Playing<G>& root, nb::object evaluate, double ms, std::int64_t nodes,
               int width, int depth) {
  const Deadline deadline = Deadline::after(ms);
  const Evaluator<G> evaluator(root, std::move(evaluate), width);
  Beam search(ValuedLevel<G>{root.game.get()}, root.state, {.width = width});
  double value = 0;
  do {  // NOLINT(*-avoid-do-while): the first level gives the move, whatever the limits
    auto families = evaluator.expand(search.nodes());
    search.problem.children.clear();
    value = -HUGE_VAL;
    for (std::size_t i = 0; i < families.size(); ++i) {
      for (const auto& child : families[i]) {
        value = std::max(value, child.value);
      }
      search.problem.children[search.problem.hash(search.nodes()[i])] = std::move(families[i]);
    }
  } while (search.advance() && !root.game->done(search.best()) && search.depth() < depth &&
           search.expanded() < nodes && !deadline.expired());
  return nb::make_tuple(evaluator.actions(search.best_line()), value, search.expanded(),
                        search.depth(), false);
}

struct GuidedPuzzle {
  using Move = int;

  struct Node {
    FloodIt::State state;

    bool operator==(const Node& other) const { return state.flood == other.state.flood; }
  };

  static constexpr std::size_t kBatch = 32;

  const Evaluator<FloodIt>* evaluator;

  [[nodiscard]] bool solved(const Node& node) const { return evaluator->game.done(node.state); }
  [[nodiscard]] static int bound(const Node& /*root*/) { return 0; }
  [[nodiscard]] static std::uint64_t hash(const Node& node) {
    return hash_words(node.state.flood.region.words, 1);
  }

  void bounds(std::span<const Node> nodes, std::span<int> moves) const {
    std::vector<const FloodIt::State*> states(nodes.size());
    std::ranges::transform(nodes, states.begin(), [](const Node& node) { return &node.state; });
    std::ranges::transform(evaluator->guesses(states), moves.begin(), [&](double value) {
      return std::clamp(static_cast<int>(std::lround(-value)), 0, evaluator->game.move_limit());
    });
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    for (const int color : Searchable<FloodIt>::moves(evaluator->game, node.state, 0)) {
      Node child = node;
      evaluator->game.apply(child.state, color);
      visit(color, child);
    }
  }
};

nb::tuple solve(const Playing<FloodIt>& root, const nb::object& evaluate, double ms,
                std::int64_t nodes) {
  const Evaluator<FloodIt> evaluator(root, evaluate, 0);
  const AStarLimits limits{Deadline::after(ms), nodes};
  const auto found = [&](const std::vector<int>& line, std::int64_t expanded, bool is_proven) {
    return nb::make_tuple(evaluator.actions(line), -std::ssize(line), expanded, line.size(),
                          is_proven);
  };
  if (evaluate.is_none()) {
    const floodit::Solution solution = floodit::solve(root.game->board(root.state), limits);
    return found(solution.colors, solution.expanded, solution.proven());
  }
  const auto result = astar(GuidedPuzzle{&evaluator}, {root.state}, limits);
  return found(result.moves, result.expanded, false);
}

template <class G>
void bind_trees(nb::module_& module) {
  const nb::arg any;
  module.def("alpha_beta", alpha_beta<G>, any, nb::arg().none(), any, any, any, any);
  module.def("mcts", mcts<G>, any, nb::arg().none(), any, any, any, any);
  if constexpr (!std::is_same_v<G, Elimination>) {
    module.def("beam", beam<G>, any, nb::arg().none(), any, any, any, any);
  }
}

}  // namespace

void bind_search(nb::module_& module) {
  bind_trees<Elimination>(module);
  bind_trees<Tetris>(module);
  bind_trees<FloodIt>(module);
  module.def("astar", solve, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace agon::python

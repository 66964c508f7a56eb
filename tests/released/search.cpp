// Uses search and learning as the manual shows them. It runs among the samples.
#include "expect.hpp"

#include <agon/games/blackjack/task.hpp>
#include <agon/games/elimination/env.hpp>
#include <agon/games/elimination/network.hpp>
#include <agon/games/elimination/swap_tree.hpp>
#include <agon/games/floodit/env.hpp>
#include <agon/games/floodit/network.hpp>
#include <agon/learn/genetic.hpp>
#include <agon/learn/monte_carlo.hpp>
#include <agon/learn/network.hpp>
#include <agon/protocol/text_file.hpp>
#include <agon/search/alphabeta.hpp>
#include <agon/search/astar.hpp>
#include <agon/search/beam.hpp>
#include <agon/search/deadline.hpp>
#include <agon/search/lookahead.hpp>
#include <agon/search/mcts.hpp>
#include <agon/search/plan.hpp>
#include <agon/search/problem.hpp>
#include <agon/search/sampling.hpp>

#include <nlohmann/json.hpp>

using namespace agon;
using namespace released;

namespace {

/// Take one to three stones; the last stone wins. The winning move leaves a multiple of four.
struct Nim {
  struct Node {
    int stones = 0;
    int seat = 0;
  };
  using Move = int;

  static bool over(const Node& node) { return node.stones == 0; }
  static int to_move(const Node& node) { return node.seat; }
  static void moves(const Node& node, std::vector<Move>& moves) {
    for (int take = 1; take <= std::min(3, node.stones); ++take) {
      moves.push_back(take);
    }
  }
  static Node after(const Node& node, Move take) { return {node.stones - take, 1 - node.seat}; }
  static int value(const Node& node) { return over(node) ? -1 : 0; }
  static std::uint64_t hash(const Node& node) { return mix64(2 * node.stones + node.seat); }
};

/// Add one or double. The shortest way from 1 to 10 has four moves.
struct Counting {
  using Node = int;
  using Move = char;

  static Node after(Node node, Move move) { return move == '+' ? node + 1 : 2 * node; }
  static bool solved(Node node) { return node == 10; }
  static int bound(Node node) { return solved(node) ? 0 : 1; }
  static std::uint64_t hash(Node node) { return mix64(node); }
  template <class Visit>
  void expand(Node node, Visit visit) const {
    visit('+', after(node, '+'));
    visit('*', after(node, '*'));
  }
  template <class Offer>
  void rate(Node node, Offer offer) const {
    offer('+', after(node, '+'));
    offer('*', after(node, '*'), 1);
  }
};

static_assert(TreeProblem<Nim> && AStarProblem<Counting> && BeamProblem<Counting>);

void games_of_two() {
  AlphaBeta alphabeta(AlphaBetaOptions{.depth = 20, .threads = 2, .bytes = 4096});
  const AlphaBetaResult<int> exact = alphabeta.search(Nim(), {.stones = 10});
  expect(exact.line.at(0) == 2 && exact.value == 1 && exact.solved);
  expect(exact.depth > 0 && exact.nodes > 0 && exact.value < kInfiniteValue);

  Mcts mcts(MctsOptions{.exploration = 1, .widening = 3, .widening_power = 0.5, .minimax = 0.5});
  mcts.options().playout = 10;
  const SearchLimits limits{.deadline = {}, .nodes = 5000};
  const MctsResult<int> sampled = mcts.search(Nim(), {.stones = 7}, limits, 1);
  expect(sampled.line.at(0) == 3 && sampled.value > 0.5);
  expect(sampled.depth > 0 && sampled.nodes <= limits.nodes);
}

void swap_tree() {
  const EliminationEnv env({.size = 8, .rounds = 3}, 1);
  elimination::SwapTree tree({.width = 3, .ties = 2, .narrowing = 1, .tempo = 0, .trust = 1});
  tree.begin_turn(env.game(), env.state());
  std::vector<elimination::ScoredSwap> moves;
  tree.moves(env.state(), moves);
  expect(moves.at(0) == env.best_swap() && tree.typical_reward() == moves[0].reward);
  const auto next = tree.after(env.state(), moves[0]);
  expect(!tree.over(next) && elimination::SwapTree::to_move(next) == 1 && !tree.expects_greed());
  expect(tree.value(next) == -moves[0].reward && tree.hash(next) != tree.hash(env.state()));
  expect_equal(tree.horizon(env.state(), -kInfiniteValue, kInfiniteValue), moves[0].reward);
  expect_equal(tree.completed({moves[0]}).size(), 2U);
  expect(tree.line_text({moves[0]}).ends_with(" +" + std::to_string(moves[0].reward)));
  tree.end_turn(AlphaBeta({.depth = 2}).search(tree, env.state()).line.at(0));
}

void solo_games() {
  const AStarResult<char> found = astar(Counting(), 1);
  expect(found.end == AStarEnd::solved && found.moves.size() == 4 && found.lower_bound == 4);
  expect(astar(Counting(), 1, AStarLimits{.shorter_than = 4}).end == AStarEnd::exhausted);
  expect(astar(Counting(), 1, {.nodes = 1}).end == AStarEnd::out_of_nodes && found.expanded > 1);

  Beam beam(Counting(), 3, BeamOptions{.width = 2, .group_share = 1, .family_share = 1});
  expect(beam.advance() && beam.run(BeamLimits{.depth = 3}) == BeamEnd::deep_enough);
  expect(beam.best() == 24 && beam.nodes().size() == 2 && beam.expanded() == 5);
  expect(beam.best_line() == std::vector{'*', '*', '*'});
  expect(beam.commit() == '*' && beam.depth() == 2 && beam.options.width == 2);

  const auto outcome = [](int move) { return -std::abs(move - 5); };
  const SamplingOptions options{.samples = 9, .judged = Judged::by_best, .deadline = {}};
  expect_equal(best_by_sampling(std::vector{1, 4, 9}, outcome, options), 4);

  FloodItEnv env({.colors = 3, .board = "012122222"});
  const auto region = [](const FloodIt::State& state) { return state.region; };
  Plan<FloodItEnv> plan;
  plan.set(env, best_line(env.game(), env.state(), 3, region));
  while (plan.fits(env)) {
    env.step(plan.next());
  }
  expect(env.done() && env.score() == 2);
}

void genetic() {
  const GeneticOptions options{.size = 20,
                               .elite_share = 0.1,
                               .tournament = 3,
                               .mutation_rate = 0.5,
                               .mutation_size = 0.1,
                               .unit_length = false,
                               .seed = 1,
                               .threads = 2};
  const Fitness fitness = [](const Genes& genes, std::uint64_t /*trial*/) {
    return -std::abs(genes[0] - 0.5);
  };
  Population population = first_population(1, {{-1}}, options);
  GenerationReport report;
  while (population.generation < 20) {
    report = evolve(population, fitness, options);
  }
  expect_near(report.best.at(0), 0.5, 0.02);
  expect(population.members.at(0) == report.best && report.best_fitness >= report.mean_fitness);
}

void monte_carlo() {
  using namespace blackjack;
  Estimate estimate;
  estimate.add(1);
  estimate.add(3);
  expect(estimate.count() == 2 && estimate.value() == 2);
  expect_near(estimate.error(), 1.96, 0.001);

  static_assert(Task<HandTask> && ExplorableTask<HandTask>);
  const int twenty = Situation{.total = 20, .soft = false, .dealer = 6}.index();
  HandTask task(true);
  Rng rng(1);
  task.reset_to(twenty, rng);
  const Transition end = task.step(kStick, rng);
  expect(end.state == kEpisodeOver && std::abs(end.reward) <= 1);

  const MonteCarloOptions options{.every_visit = true, .step = 0, .discount = 1, .seed = 1};
  MonteCarloPrediction prediction(task, std::vector(HandTask::states(), kStick), options);
  prediction.run(50'000);
  expect_near(prediction.values()[twenty].value(), 0.70, 0.1);
  expect_equal(prediction.returns().count(), 50'000);
  MonteCarloControl control(task, options);
  control.run(50'000);
  expect(control.policy()[twenty] == kStick && control.value(twenty, kHit).value() < 0);
}

void networks() {
  const auto flood = floodit::Board::from_text("012120201");
  expect_equal(FloodItNetwork::inputs(flood).channels, FloodItNetwork::kInputs);
  const auto values = read_network<FloodItNetwork>("trained/floodit-dqn.json");
  expect_near(values.moves_needed(flood), -0.140164, 1e-4);

  const auto swaps =
      parse_network<SwapNetwork>(read_text_file("trained/elimination-dqn.json", 1U << 20U));
  const elimination::Board board = EliminationEnv({.size = 5}, 1).board();
  expect_near(swaps.values(board, 5, 2).at(7), 0.378282, 1e-4);
  const SwapNetwork::ValuedSwap best = swaps.best_swaps(board, 5, 3).at(0);
  expect_equal(best.action, 218);
  expect_near(best.value, 0.976351, 1e-4);
}

}  // namespace

int main() {
  games_of_two();
  swap_tree();
  solo_games();
  genetic();
  monte_carlo();
  networks();
  return outcome();
}

// Uses the four games as the manual shows them. It runs among the samples.
#include "expect.hpp"

#include <agon/blackjack.hpp>
#include <agon/elimination.hpp>
#include <agon/floodit.hpp>
#include <agon/games/blackjack/exact.hpp>
#include <agon/games/tetris/network.hpp>
#include <agon/protocol/text.hpp>
#include <agon/tetris.hpp>

#include <fstream>

using namespace agon;
using namespace released;

namespace {

/// Plays the last of the moves until the game ends, and gives seat 0's score.
int play_through(auto env) {
  env.reset(2);
  int rewards = 0;
  while (!env.done()) {
    const bool is_first_seat = env.to_move() == 0;
    const auto [board, reward, done] = env.step(env.moves().back());
    expect(board == env.board() && done == env.game().done(env.state()));
    rewards += is_first_seat ? reward : 0;
  }
  expect_equal(rewards, env.score());
  expect_throws<std::invalid_argument>([&] { env.step({}); });
  return env.score();
}

void every_game() {
  expect_equal(play_through(EliminationEnv({.size = 8, .rounds = 3})), 25);
  expect_equal(play_through(TetrisEnv({.pieces = 5})), 0);
  expect_equal(play_through(FloodItEnv({.size = 5})), 11);
  expect_equal(play_through(BlackjackEnv({.hands = 9})), -9);
}

void elimination_extras() {
  const EliminationEnv env(
      {.size = 8, .colors = 5, .rounds = 2, .ending = Elimination::Ending::saiblo}, 1);
  expect(env.action_count() == 4096 && env.coord_to_num({0, 1, 2, 3}) == 83);
  expect(env.num_to_coord(83)[3] == 3);
  const elimination::ScoredSwap best = env.best_swap();
  expect_equal(cat(best.action, ' ', best.reward, ' ', env.scoring_swaps().size()), "2806 16 345");
  expect_equal(env.scored_swaps().size(), env.scoring_swaps().size());
  Elimination::State state = env.state();
  env.game().apply(state, best.action);
  expect(state.scores[0] == best.reward && state.turn == 1);
  expect(env.observe().moves_left == 5 && env.observe().seed == 1);
  expect(env.board().size() == 8 && env.board().at(1, 2) == env.board().rows()[1][2] - '0');
}

void floodit_extras() {
  FloodItEnv env({.size = 3, .colors = 3, .board = "012122222"});
  const floodit::Solution solution = floodit::solve(env.board(), {.nodes = 100});
  expect(solution.colors == std::vector{1, 2} && solution.proven() && solution.lower_bound == 2);
  expect(env.action_count() == 3 && env.gain(1) == 2 && env.lower_bound() == 2);
  env.step(1);
  expect(env.region() == 3 && env.in_region(1, 0) && !env.in_region(1, 1));
}

void blackjack_extras() {
  using namespace blackjack;
  const BlackjackEnv env(Options{.hands = 9, .naturals = false}, 1);
  Rng rng(1);
  expect_equal(cat(env.total(), ' ', env.soft(), ' ', env.dealer()), "18 1 7");
  expect(env.resampled(rng).observe() == env.observe() && BlackjackEnv::action_count() == 2);
  expect_near(solve(true).per_hand, -0.046756, 1e-6);
  expect_near(evaluate(threshold_policy(17), true).per_hand, -0.079295, 1e-6);
  std::ofstream("policy.json") << policy_text(solve(true).policy);
  expect(read_policy("policy.json") == solve(true).policy);
}

void tetris_extras() {
  using namespace tetris;
  const TetrisEnv env({.pieces = 60, .sequence = Tetris::Sequence::contest});
  const Tetris& game = env.game();
  expect(env.upcoming(2).size() == 2);
  expect(env.placements(Landing::mid_air).size() > env.placements().size());
  const Piece chosen = best_placement(game, env.state(), kDellacherie);
  Tetris::State placed = env.state();
  Tetris::State moved = env.state();
  game.place(placed, chosen);
  game.apply(moved, env.steps_to(chosen));
  expect(placed == moved && placed.placed == 1 && chosen.shape == env.piece().shape);
  expect_equal(features(game, env.state(), chosen)[4], holes(placed.board));
  expect_equal(play(game, {{0, kDellacherie}}).score, 1230);

  const auto network = std::make_shared<const Network>(Network::read("trained/network.json"));
  Planner planner(game, {.width = 50, .lookahead = 10, .network = network});
  game.place(placed, planner.next(placed));
  expect_equal(placed.placed, 2);
  const Board board = play(Tetris({.pieces = 12}, 0), {{0, kDellacherie}}).board;
  expect_near(network->value(board, network->outlook(std::array<Piece, kPreview>{})), 17.625, 1e-4);
}

}  // namespace

int main() {
  every_game();
  elimination_extras();
  floodit_extras();
  blackjack_extras();
  tetris_extras();
  return outcome();
}

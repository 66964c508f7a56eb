// play() with random agents and no log, against the same games on the bare engine.
#include <agon/blackjack.hpp>
#include <agon/elimination.hpp>
#include <agon/floodit.hpp>
#include <agon/play.hpp>
#include <agon/tetris.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace {

/// Nanoseconds a move, over `games` calls of `play_one(seed)`, which returns its moves.
template <class Play>
double nanoseconds_a_move(int games, Play play_one) {
  const auto start = std::chrono::steady_clock::now();
  double moves = 0;
  for (int seed = 0; seed < games; ++seed) {
    moves += play_one(seed);
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
             .count() /
         moves;
}

/// `choose(game, state, rng)` gives a random action. Both sides include setting up each game.
template <class Environment, class Choose>
void compare(int games, Choose choose) {
  using G = Environment::Game;
  agon::Match<Environment> match;
  const auto bare = [&](int seed) {
    const G game(match.options(), seed);
    agon::Rng rng(seed);
    int moves = 0;
    for (auto state = game.start(); !game.done(state); ++moves) {
      game.apply(state, choose(game, state, rng));
    }
    return moves;
  };
  const auto ai = [&](const Environment& env, agon::Turn& turn) {
    return choose(env.game(), env.state(), turn.rng);
  };
  const auto played = [&](int seed) {
    match.seed = seed;
    return (match.info().min_seats == 1 ? agon::play(match, ai) : agon::play(match, ai, ai)).turns;
  };
  double best_bare = 1e18;
  double best_played = 1e18;
  for (int run = 0; run < 7; ++run) {
    best_bare = std::min(best_bare, nanoseconds_a_move(games, bare));
    best_played = std::min(best_played, nanoseconds_a_move(games, played));
  }
  std::printf("%-12s engine %7.1f ns a move, play() %7.1f: %.2f times\n", match.info().name.c_str(),
              best_bare, best_played, best_played / best_bare);
}

}  // namespace

int main() {
  compare<agon::EliminationEnv>(2000, [](const auto& game, const auto& /*state*/, agon::Rng& rng) {
    return rng.below(game.action_count());
  });
  compare<agon::FloodItEnv>(4000, [](const auto& game, const auto& /*state*/, agon::Rng& rng) {
    return rng.below(game.options().colors);
  });
  std::vector<agon::Tetris::Action> placements;
  compare<agon::TetrisEnv>(300, [&](const auto& game, const auto& state, agon::Rng& rng) {
    game.moves(state, placements);
    return rng.pick(placements);
  });
  compare<agon::BlackjackEnv>(400, [](const auto& /*game*/, const auto& /*state*/, agon::Rng& rng) {
    return rng.below(2);
  });
}

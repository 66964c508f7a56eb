// Times a header game's bare rules beside its Env, in nanoseconds. header.py builds it as it would
// an agent. Usage: header_steps SEATS MAP_TEXT
#include "agon_game.hpp"
#include "measure.hpp"

#include <iostream>

namespace {

using agon::bench::keep;
using Env = agon::GameEnv;

struct Round {
  Env env;
  std::array<Env::Action, agon::kMaxSeats> actions;
  int movers;
};

/// The rounds of random games: too many for the processor to learn their branches.
std::vector<Round> rounds_of(Env env) {
  std::vector<Round> rounds;
  for (agon::Rng rng(1); rounds.size() < 20'000;) {
    for (env.reset(rng()); !env.done();) {
      Round& round = rounds.emplace_back(Round{env, {}, env.movers().size()});
      for (int mover = 0; mover < round.movers; ++mover) {
        env.step(round.actions[mover] = env.random_action(rng));
      }
    }
  }
  return rounds;
}

/// What an agent needs of the rules for one round: the new state, who moves, and its score.
template <class Rules>
void play_bare(const Rules& rules, const Round& round, agon::Rng& chance) {
  Env::State state = round.env.state();
  if constexpr (agon::Env<Rules>::kMovesAtOnce) {
    rules.play(state, round.actions, chance);
  } else {
    rules.play(state, round.actions[0], chance);
  }
  keep(rules.to_move(state));
  keep(rules.score(state, 0));
  keep(state);
}

template <class Work>
double nanoseconds_each(const std::vector<Round>& rounds, int passes, Work work) {
  const auto all = [&] {
    for (int pass = 0; pass < passes; ++pass) {
      std::ranges::for_each(rounds, work);
    }
  };
  return agon::bench::median_seconds<agon::bench::CpuClock>(all) * 1e9 / passes /
         static_cast<double>(rounds.size());
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const Env start({.seats = std::stoi(argv[1]), .map = {"map", argv[2]}});
  const std::vector<Round> rounds = rounds_of(start);
  agon::Rng rng(2);
  const double bare = nanoseconds_each(
      rounds, 10, [&](const Round& round) { play_bare(start.game(), round, rng); });
  const double stepped = nanoseconds_each(rounds, 10, [](const Round& round) {
    Env copy = round.env;
    for (int mover = 0; mover < round.movers; ++mover) {
      keep(copy.step(round.actions[mover]));
    }
    keep(copy);
  });
  const double observed = nanoseconds_each(rounds, 10, [&](const Round& round) {
    play_bare(start.game(), round, rng);
    for (int seat = 0; seat < round.movers; ++seat) {
      keep(round.env.observe(seat));
    }
  });
  const double playout =
      nanoseconds_each({rounds.begin(), rounds.begin() + 1000}, 1, [&](const Round& /*round*/) {
        Env copy = start;
        agon::play_out(copy, 1'000'000, rng);
        keep(copy);
      });
  std::cout << bare << ' ' << stepped << ' ' << observed << ' ' << playout << '\n';
}

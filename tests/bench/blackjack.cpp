// Blackjack's learners and environment, on one core.
#include "tests/bench/measure.hpp"

#include <agon/games/blackjack/env.hpp>
#include <agon/games/blackjack/exact.hpp>
#include <agon/games/blackjack/task.hpp>

#include <cstdio>

int main() {
  using namespace agon;
  using namespace agon::blackjack;
  constexpr int kEpisodes = 2'000'000;
  const auto millions = [](auto work) { return kEpisodes / bench::median_seconds(work) / 1e6; };

  MonteCarloPrediction prediction(HandTask(true), threshold_policy(20));
  MonteCarloControl control(HandTask(true));
  const double predicted = millions([&] { prediction.run(kEpisodes); });
  const double controlled = millions([&] { control.run(kEpisodes); });
  const double played = millions([] {
    BlackjackEnv env({.hands = kEpisodes}, 1);
    while (!env.done()) {
      env.step(env.total() < kDealerStands ? kHit : kStick);
    }
    bench::keep(env);
  });
  bench::keep(prediction);
  bench::keep(control);
  std::printf(
      "blackjack: predict %.1f M episodes/s; mc-es %.1f M episodes/s; environment %.1f M hands/s; "
      "exact solution %.2f ms\n",
      predicted, controlled, played, 1e3 * bench::median_seconds([] { bench::keep(solve(true)); }));
}

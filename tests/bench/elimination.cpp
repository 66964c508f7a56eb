// Elimination's engines, on the 200 positions of a greedy game with the default options and seed 1.
#include "tests/bench/measure.hpp"

#include <agon/games/elimination/env.hpp>

#include <cstdio>

int main() {
  using namespace agon;
  for (const elimination::Engine* engine : elimination::engines()) {
    const auto game = std::make_shared<const Elimination>(Elimination::Options{}, 1, *engine);
    std::vector<EliminationEnv> positions;
    for (EliminationEnv env({game, game->start()}); !env.done(); env.step(env.best_swap().action)) {
      positions.push_back(env);
    }
    const auto seconds_each = [&](auto work) {
      const double all =
          bench::median_seconds<bench::CpuClock>([&] { std::ranges::for_each(positions, work); });
      return all / static_cast<double>(positions.size());
    };

    constexpr int kSteps = 10'000;
    Rng rng(1);
    const double steps = seconds_each([&](const EliminationEnv& env) {
      for (int i = 0; i < kSteps; ++i) {
        EliminationEnv copy = env;
        bench::keep(copy.step(rng.below(env.action_count())).reward);
        bench::keep(copy);
      }
    });
    const double best =
        seconds_each([](const EliminationEnv& env) { bench::keep(env.best_swap()); });
    std::vector<Elimination::ScoredSwap> swaps;
    const double all = seconds_each([&](const EliminationEnv& env) {
      game->scored_swaps(env.state(), swaps);
      bench::keep(swaps);
    });
    std::printf(
        "elimination, %s: copy and step %.1f M/s; exact best swap %.2f ms; every reward %.2f ms\n",
        std::string(engine->name).c_str(), kSteps / steps / 1e6, best * 1e3, all * 1e3);
  }
}

// Flood-It's engine and solver on one core. With AGON_REFERENCE_DATA set, also the pc19 boards.
#include "tests/bench/measure.hpp"

#include <agon/games/floodit/boards_file.hpp>
#include <agon/games/floodit/env.hpp>
#include <agon/games/floodit/solver.hpp>

#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

using namespace agon;

void solve_all(const char* name, const std::vector<floodit::ListedBoard>& boards) {
  const std::clock_t start = std::clock();
  std::size_t moves = 0;
  std::size_t proven = 0;
  for (const floodit::ListedBoard& listed : boards) {
    const floodit::Solution solution = solve(listed.board);
    moves += solution.colors.size();
    proven += solution.proven() ? 1 : 0;
  }
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  std::printf("floodit, %s: %zu of %zu boards proven, %zu moves, %.2f s of CPU, %ld MiB\n", name,
              proven, boards.size(), moves,
              static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, usage.ru_maxrss / 1024);
}

}  // namespace

int main() {
  constexpr int kSteps = 1'000'000;
  const FloodIt game({}, 1);
  Rng rng(1);
  const double seconds = bench::median_seconds([&] {
    FloodIt::State state = game.start();
    for (int i = 0; i < kSteps; ++i) {
      game.apply(state, rng.below(game.options().colors));
      state = game.done(state) ? game.start() : state;
    }
    bench::keep(state);
  });
  std::printf("floodit: random moves %.1f M/s\n", kSteps / seconds / 1e6);

  std::vector<floodit::ListedBoard> drawn(1000);
  for (FloodIt::Seed seed = 0; seed < drawn.size(); ++seed) {
    drawn[seed].board = FloodItEnv({}, seed).board();
  }
  solve_all("12 by 12, seeds 0 to 999", drawn);
  const char* folder = std::getenv("AGON_REFERENCE_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (folder != nullptr && *folder != '\0') {
    solve_all("pc19", floodit::read_boards(std::string(folder) + "/floodit/pc19-boards.txt"));
  }
}

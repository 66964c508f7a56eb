// The time to rate an event: the fit, each row's lead and each agent's range of places.
#include "judge/rating/ratings.hpp"
#include "tests/bench/measure.hpp"
#include "tests/judge/rating/simulation.hpp"

#include <fmt/core.h>

#include <sys/resource.h>

namespace agon::bench {
namespace {

namespace stats = judge::stats;

/// Agents are spread over 1,000 Elo, and each match is against one of the next `reach` below.
void rate(const char* name, int agents, int matches, int reach) {
  const auto work = [&] {
    Rng rng(1);
    stats::RatingPool pool(agents);
    for (int match = 0; match < matches; ++match) {
      const int agent = 1 + match % (agents - 1);
      const int other = agent - 1 - rng.below(std::min(agent, reach));
      const double share = judge::test::share_at(1000.0 * (agent - other) / agents);
      pool.add(agent, other, rng.uniform() < share ? 1 : 0, 1);
    }
    const stats::RatingFit fit = pool.fit();
    for (int agent = 1; agent < agents; ++agent) {
      keep(fit.lead(agent, agent - 1));
    }
    keep(fit.places());
  };
  const double seconds = median_seconds<CpuClock>(work, 3);
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  fmt::print("{}: {} agents, {} matches: {:.2f} s; peak so far {} MiB\n", name, agents, matches,
             seconds, usage.ru_maxrss / 1024);  // NOLINT(*-union-access)
}

}  // namespace
}  // namespace agon::bench

int main() {
  using agon::bench::rate;
  rate("any opponent", 2000, 100'000, 2000);
  rate("near opponents", 2000, 100'000, 200);
  rate("a chain", 2000, 100'000, 1);
  rate("very near opponents", 2000, 100'000, 10);
  rate("very near opponents", 2000, 1'000'000, 50);
  rate("near opponents", 2000, 1'000'000, 200);
  rate("any opponent", 2000, 1'000'000, 2000);
  rate("any opponent", 20'000, 100'000, 20'000);
  rate("any opponent", 20'000, 1'000'000, 20'000);
  rate("near opponents", 20'000, 1'000'000, 2000);
}

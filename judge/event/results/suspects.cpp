#include "judge/event/results/suspects.hpp"

#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <map>
#include <ranges>

namespace agon::judge {
namespace {

constexpr int kFailuresOfSuspect = 3;
/// The chance that a bug which strikes all agents alike makes a given agent a suspect.
constexpr double kSuspectByChance = 0.001;

struct FailureCount {
  int as_player = 0;
  int as_mover = 0;
};

/// The chance of `count` events or more, in a Poisson distribution with this mean.
double poisson_tail(double mean, int count) {
  return mean > 0 ? boost::math::gamma_p(count, mean) : 0;
}

}  // namespace

RefereeFailure RefereeFailure::of(const std::vector<int>& seats, const std::vector<int>& moving) {
  RefereeFailure failure{{seats.begin(), seats.end()}};
  for (const int seat : moving) {
    if (seat >= 0 && seat < std::ssize(seats)) {
      failure.movers.insert(seats[seat]);
    }
  }
  return failure;
}

std::set<int> find_suspects(std::vector<RefereeFailure> failures, const std::vector<int>& finished,
                            long all_finished) {
  std::set<int> suspects;
  // A suspect explains its failures, so they do not count against its opponents in the next pass.
  while (!failures.empty()) {
    std::map<int, FailureCount> counts;
    for (const RefereeFailure& failure : failures) {
      for (const int agent : failure.agents) {
        ++counts[agent].as_player;
        counts[agent].as_mover += failure.movers.contains(agent) ? 1 : 0;
      }
    }
    std::erase_if(counts, [&](const auto& each) {
      const int own = each.second.as_player;
      const auto other_failures = static_cast<double>(std::ssize(failures) - own);
      const double others =
          other_failures + static_cast<double>(all_finished - finished.at(each.first));
      const double expected = other_failures / std::max(1.0, others) * (finished[each.first] + own);
      return own < kFailuresOfSuspect || poisson_tail(expected, own) > kSuspectByChance;
    });
    if (counts.empty()) {
      break;
    }
    const FailureCount most = std::ranges::max(
        counts | std::views::values, {},
        [](const FailureCount& each) { return std::pair(each.as_player, each.as_mover); });
    // Agents that are in the same failures differ only in whose moves were being played.
    for (const auto& [agent, count] : counts) {
      if (count.as_player == most.as_player && 2 * count.as_mover >= most.as_mover) {
        suspects.insert(agent);
      }
    }
    std::erase_if(failures, [&](const RefereeFailure& failure) {
      return std::ranges::any_of(failure.agents,
                                 [&](int agent) { return suspects.contains(agent); });
    });
  }
  return suspects;
}

}  // namespace agon::judge

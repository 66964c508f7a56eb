#include "judge/tournament/formats/swiss.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

#include <algorithm>
#include <numeric>

namespace agon::tournament {
namespace {

std::vector<int> without(std::vector<int> agents, int agent) {
  std::erase(agents, agent);
  return agents;
}

}  // namespace

Swiss::Swiss(int entrants)
    : points_(entrants),
      byes_(entrants),
      opponents_(entrants),
      met_(entrants, std::vector<bool>(entrants)) {}

void Swiss::record(const Round& round, const std::vector<Tie>& ties, int games) {
  for (std::size_t i = 0; i < round.size(); ++i) {
    const auto [first, second] = round[i];
    if (second == kNoOne) {
      points_[first] += games;
      ++byes_[first];
      continue;
    }
    points_[first] += ties[i].points[0];
    points_[second] += ties[i].points[1];
    opponents_[first].push_back(second);
    opponents_[second].push_back(first);
    met_[first][second] = met_[second][first] = true;
  }
}

double Swiss::buchholz(int agent) const {
  double sum = byes_.at(agent) * points_.at(agent);
  for (const int opponent : opponents_.at(agent)) {
    sum += points_[opponent];
  }
  return sum;
}

std::size_t Swiss::fresh_pairs(const std::vector<int>& agents) const {
  // If each may still meet half of the others, a cycle runs through them all (Dirac's theorem).
  if (std::ranges::all_of(
          agents, [&](int agent) { return 2 * (opponents_[agent].size() + 1) <= agents.size(); })) {
    return agents.size() / 2;
  }
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> unmet(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!met_[agents[i]][agents[j]]) {
        boost::add_edge(i, j, unmet);
      }
    }
  }
  std::vector<std::size_t> mates(agents.size());
  boost::edmonds_maximum_cardinality_matching(unmet, mates.data());
  return boost::matching_size(unmet, mates.data());
}

int Swiss::choose_bye(const std::vector<int>& order) const {
  const int fewest = std::ranges::min(byes_);
  int chosen = kNoOne;
  std::size_t best = 0;
  for (auto agent = order.rbegin(); agent != order.rend() && best < order.size() / 2; ++agent) {
    if (byes_[*agent] == fewest) {
      if (const std::size_t pairs = fresh_pairs(without(order, *agent));
          chosen == kNoOne || pairs > best) {
        chosen = *agent;
        best = pairs;
      }
    }
  }
  return chosen;
}

Round Swiss::pair() const {
  std::vector<int> order(points_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](int agent) { return std::pair(points(agent), buchholz(agent)); });
  const int bye = order.size() % 2 == 1 ? choose_bye(order) : kNoOne;
  std::erase(order, bye);

  Round round;
  std::vector<int> met_all;  // These have met everyone who was left for them.
  for (std::size_t possible = fresh_pairs(order); !order.empty();) {
    const int top = order.front();
    order.erase(order.begin());
    const auto partner = std::ranges::find_if(order, [&](int other) {
      return !met_[top][other] && fresh_pairs(without(order, other)) + 1 == possible;
    });
    if (partner == order.end()) {
      met_all.push_back(top);
    } else {
      round.push_back({top, *partner});
      order.erase(partner);
      --possible;
    }
  }
  for (std::size_t i = 0; i < met_all.size(); i += 2) {
    round.push_back({met_all[i], met_all.at(i + 1)});
  }
  if (bye != kNoOne) {
    round.push_back({bye});
  }
  return round;
}

}  // namespace agon::tournament

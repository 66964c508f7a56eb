#include "judge/event/tournament/formats/swiss.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

#include <numeric>
#include <span>

namespace agon::judge::tournament {
namespace {

std::vector<int> without(std::vector<int> agents, int agent) {
  std::erase(agents, agent);
  return agents;
}

}  // namespace

bool Swiss::record(const Round& round, const Results& results, int number, int games) {
  bool is_whole = true;
  for (int pairing = 0; const Lineup& table : round) {
    const auto played = games_of(results, number, pairing++, games);
    if (table.size() == 1) {
      rows_[table[0]].points += seats_ == 2 ? games : games / 2.0;
      ++rows_[table[0]].byes;
      continue;
    }
    for (const int agent : table) {
      for (const int other : without(table, agent)) {
        ++rows_[agent].met[other];
      }
    }
    for (const Played& game : played) {
      for (std::size_t seat = 0; seat < game.seats.size(); ++seat) {
        double& points = rows_.at(game.seats[seat].agent).points;
        points = tidy_points(points + game.points(seat));
      }
    }
    is_whole = is_whole && std::ranges::distance(played) == games;
  }
  return is_whole;
}

double Swiss::buchholz(int agent) const {
  double sum = 0;
  for (const auto& [other, times] : rows_.at(agent).met) {
    sum += times * points(other);
  }
  // Rounded, so that equal sums are equal in whatever order they were made.
  return std::round((sum / (seats_ - 1) + byes(agent) * points(agent)) * 1e6) / 1e6;
}

int Swiss::meetings(int agent, const Lineup& others) const {
  const std::map<int, int>& met = rows_[agent].met;
  return std::accumulate(others.begin(), others.end(), 0, [&](int sum, int other) {
    return sum + (met.contains(other) ? met.at(other) : 0);
  });
}

std::size_t Swiss::fresh_pairs(const std::vector<int>& agents) const {
  // If each may still meet half of the others, a cycle runs through them all (Dirac's theorem).
  if (std::ranges::all_of(
          agents, [&](int agent) { return 2 * (rows_[agent].met.size() + 1) <= agents.size(); })) {
    return agents.size() / 2;
  }
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> unmet(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!rows_[agents[i]].met.contains(agents[j])) {
        boost::add_edge(i, j, unmet);
      }
    }
  }
  std::vector<std::size_t> mates(agents.size());
  boost::edmonds_maximum_cardinality_matching(unmet, mates.data());
  return boost::matching_size(unmet, mates.data());
}

int Swiss::choose_bye(const std::vector<int>& order) const {
  int chosen = *std::ranges::min_element(order.rbegin(), order.rend(), {},
                                         [&](int each) { return byes(each); });
  std::size_t best = 0;
  for (auto agent = order.rbegin(); seats_ == 2 && agent != order.rend() && best < order.size() / 2;
       ++agent) {
    if (const std::size_t pairs =
            byes(*agent) == byes(chosen) ? fresh_pairs(without(order, *agent)) : 0;
        pairs > best) {
      chosen = *agent;
      best = pairs;
    }
  }
  return chosen;
}

Round Swiss::fill_pairs(std::vector<int> order) const {
  Round round;
  std::vector<int> met_all;  // These have met everyone who was left for them.
  for (std::size_t possible = fresh_pairs(order); !order.empty();) {
    const int top = order.front();
    order.erase(order.begin());
    const auto partner = std::ranges::find_if(order, [&](int other) {
      return !rows_[top].met.contains(other) && fresh_pairs(without(order, other)) + 1 == possible;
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
  return round;
}

Round Swiss::fill_tables(std::vector<int> order) const {
  Round round;
  while (!order.empty()) {
    for (Lineup& table = round.emplace_back(); std::ssize(table) < seats_;) {
      const auto near = std::span(order).first(std::min(order.size(), std::size_t{3} * seats_));
      table.push_back(std::ranges::min(near, {}, [&](int each) { return meetings(each, table); }));
      std::erase(order, table.back());
    }
  }
  return round;
}

Round Swiss::pair() const {
  std::vector<int> order(rows_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](int agent) { return std::pair(points(agent), buchholz(agent)); });
  Round resting;
  while (order.size() % seats_ != 0) {
    std::erase(order, resting.emplace_back(1, choose_bye(order))[0]);
  }
  Round round = seats_ == 2 ? fill_pairs(order) : fill_tables(order);
  round.insert(round.end(), resting.begin(), resting.end());
  return round;
}

}  // namespace agon::judge::tournament

#include "judge/tournament/formats/tables.hpp"

#include <agon/random.hpp>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace agon::tournament {
namespace {

/// Appends the tables that add `missing` agents below `limit`, and from `first` on, to `chosen`.
void choose(int first, int limit, int missing, Lineup& chosen, std::vector<Lineup>& tables) {
  if (missing == 0) {
    std::ranges::sort(tables.emplace_back(chosen));
    return;
  }
  for (int agent = first + missing - 1; agent < limit; ++agent) {
    chosen.push_back(agent);
    choose(first, agent, missing - 1, chosen, tables);
    chosen.pop_back();
  }
}

}  // namespace

std::vector<Lineup> all_tables(int entrants, int seats, bool gauntlet) {
  std::vector<Lineup> tables;
  Lineup chosen(gauntlet ? 1 : 0, 0);
  const auto fixed = static_cast<int>(chosen.size());
  choose(fixed, entrants, seats - fixed, chosen, tables);
  return tables;
}

std::vector<int> seated(Lineup table, const Slot& slot) {
  const auto seats = static_cast<int>(table.size());
  std::uint64_t draw = mix64(mix64(mix64(slot.round) + slot.pairing) + slot.game / seats);
  for (int last = seats - 1; last > 1; --last) {
    draw = mix64(draw + 1);
    std::swap(table[last], table[1 + draw % last]);
  }
  std::ranges::rotate(table, table.begin() + slot.game % seats);
  return table;
}

bool TableSwiss::record(const std::vector<Lineup>& tables, const Results& results, int round,
                        int games) {
  bool whole = true;
  for (int number = 0; std::cmp_less(number, tables.size()); ++number) {
    const Lineup& table = tables[number];
    if (table.size() == 1) {
      rows_[table[0]].points += games / 2.0;
      ++rows_[table[0]].byes;
      continue;
    }
    for (const int agent : table) {
      for (const int other : table) {
        rows_[agent].met[other] += agent == other ? 0 : 1;
      }
    }
    int played = 0;
    const auto end = results.lower_bound({round, number, games});
    for (auto each = results.lower_bound({round, number, 0}); each != end; ++each, ++played) {
      for (std::size_t seat = 0; seat < each->second.seats.size(); ++seat) {
        double& points = rows_.at(each->second.seats[seat].agent).points;
        points = tidy_points(points + each->second.points(seat));
      }
    }
    whole = whole && played == games;
  }
  return whole;
}

double TableSwiss::buchholz(int agent) const {
  double sum = 0;
  for (const auto& [other, times] : rows_.at(agent).met) {
    sum += times * points(other);
  }
  // Rounded, so that equal sums are equal in whatever order they were made.
  return std::round((sum / (seats_ - 1) + byes(agent) * points(agent)) * 1e6) / 1e6;
}

int TableSwiss::meetings(int agent, const Lineup& table) const {
  const std::map<int, int>& met = rows_[agent].met;
  return std::accumulate(table.begin(), table.end(), 0, [&](int sum, int other) {
    return sum + (met.contains(other) ? met.at(other) : 0);
  });
}

std::vector<Lineup> TableSwiss::pair() const {
  std::vector<int> order(rows_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](int agent) { return std::pair(points(agent), buchholz(agent)); });
  std::vector<Lineup> resting;
  while (order.size() % seats_ != 0) {
    const int agent = *std::ranges::min_element(order.rbegin(), order.rend(), {},
                                                [&](int each) { return byes(each); });
    resting.push_back({agent});
    std::erase(order, agent);
  }
  std::vector<Lineup> tables;
  while (!order.empty()) {
    Lineup& table = tables.emplace_back();
    while (std::cmp_less(table.size(), seats_)) {
      const auto near = std::span(order).first(std::min(order.size(), std::size_t{3} * seats_));
      table.push_back(std::ranges::min(near, {}, [&](int each) { return meetings(each, table); }));
      std::erase(order, table.back());
    }
  }
  tables.insert(tables.end(), resting.begin(), resting.end());
  return tables;
}

}  // namespace agon::tournament

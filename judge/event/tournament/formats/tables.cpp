#include "judge/event/tournament/formats/tables.hpp"

#include <agon/random.hpp>

#include <algorithm>
#include <utility>

namespace agon::judge::tournament {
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

}  // namespace agon::judge::tournament

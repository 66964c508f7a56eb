#include "judge/event/tournament/formats/tables.hpp"

#include <agon/random.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace agon::judge::tournament {
namespace {

double choices(int all, int chosen) {
  double ways = 1;
  for (int i = 1; i <= chosen; ++i) {
    ways = ways * std::max(0, all - chosen + i) / i;
  }
  return ways;
}

}  // namespace

double count_tables(int entrants, int seats, bool gauntlet) {
  return gauntlet ? choices(entrants - 1, seats - 1) : choices(entrants, seats);
}

Lineup table_at(int number, int seats, bool gauntlet) {
  // This is the combinatorial number system.
  const int fixed = gauntlet ? 1 : 0;
  Lineup table(seats, 0);
  for (int size = seats - fixed; size > 0; --size) {
    const auto candidates = std::views::iota(0, number + size + 1);
    const int last = *std::ranges::partition_point(candidates, [&](int each) {
      return choices(each, size) <= number;
    }) - 1;
    number -= static_cast<int>(choices(last, size));
    table[fixed + size - 1] = fixed + last;
  }
  return table;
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

Lineup lineup_of(const std::vector<int>& seats, const Slot& slot) {
  Lineup table(seats.size());
  std::iota(table.begin(), table.end(), 0);
  for (std::size_t seat = 0; const int index : seated(table, slot)) {
    table[index] = seats[seat++];
  }
  return table;
}

}  // namespace agon::judge::tournament

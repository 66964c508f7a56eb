#include "judge/event/tournament/formats/pairer.hpp"

namespace agon::judge::tournament {

bool is_settled(const Lineup& agents, Slot pairing, int games, const Results& results,
                const Rulings& rulings) {
  if (agents.size() < 2 || rulings.any_absent(agents) ||
      std::ranges::distance(games_of(results, pairing.round, pairing.pairing, games)) == games) {
    return true;
  }
  for (pairing.game = 0; pairing.game < games; ++pairing.game) {
    if (!results.contains(pairing) && !rulings.is_void(pairing, seated(agents, pairing))) {
      return false;
    }
  }
  return true;
}

}  // namespace agon::judge::tournament

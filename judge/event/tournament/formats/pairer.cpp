#include "judge/event/tournament/formats/pairer.hpp"

namespace agon::judge::tournament {

int missing_games(const Lineup& agents, Slot pairing, int games, const Results& results,
                  const Rulings& rulings) {
  if (agents.size() < 2 ||
      std::ranges::distance(games_of(results, pairing.round, pairing.pairing, games)) == games) {
    return 0;
  }
  int missing = 0;
  for (pairing.game = 0; pairing.game < games; ++pairing.game) {
    missing +=
        results.contains(pairing) || rulings.is_void(pairing, seated(agents, pairing)) ? 0 : 1;
  }
  return missing;
}

}  // namespace agon::judge::tournament

#include "judge/game/playback.hpp"

namespace agon::judge {

std::optional<int> MatchMoment::turn_in(const GameType& game, const fs::path& log,
                                        bool needs_seat) const {
  if ((turn && round) || (seat && !round)) {
    throw InputError("give either --turn N, or --round N and perhaps --seat S");
  }
  if (!round) {
    return turn;
  }
  const auto playback = game.open_log(log);
  playback->seek(0);
  int rounds = 0;
  for (; rounds < *round && !playback->next_round().empty(); ++rounds) {
    playback->advance(nullptr);
  }
  const std::vector<Play>& plays = playback->next_round();
  if (plays.empty()) {
    require_range("--round", *round, 0, rounds - (needs_seat || seat ? 1 : 0));
    return playback->turn();
  }
  std::vector<std::string> seats;
  for (const Play& play : plays) {
    if (seat ? seat_of(play) == *seat : plays.size() == 1 || !needs_seat) {
      return turn_of(play);
    }
    seats.push_back(std::to_string(seat_of(play)));
  }
  throw InputError(
      fmt::format("give --seat with a seat that moves in round {}: {}", *round, join(seats)));
}

}  // namespace agon::judge

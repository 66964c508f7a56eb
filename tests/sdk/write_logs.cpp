// Plays a seeded random match of each game, and writes its log in the working folder. The tests
// compare the logs of different machines.
#include <agon/blackjack.hpp>
#include <agon/elimination.hpp>
#include <agon/floodit.hpp>
#include <agon/play.hpp>
#include <agon/tetris.hpp>

namespace {

template <class Environment>
void write_log(const agon::Assignments& options = {}) {
  agon::Match<Environment> match(options);
  match.seed = 7;
  match.log = match.info().name + ".jsonl";
  const auto ai = [](const Environment& env, agon::Turn& turn) {
    std::vector<typename Environment::Game::Action> moves;
    env.game().moves(env.state(), moves);
    return turn.rng.pick(moves);
  };
  if (match.info().min_seats == 1) {
    agon::play(match, ai);
  } else {
    agon::play(match, ai, ai);
  }
}

}  // namespace

int main() {
  write_log<agon::BlackjackEnv>({{"decks", "2"}});
  write_log<agon::EliminationEnv>();
  write_log<agon::FloodItEnv>();
  write_log<agon::TetrisEnv>({{"sequence", "seeded"}});
}

// Tries each move on a copy, finishes the round at random, and plays the move with the best lead.
// agon_game.hpp comes with the game. It has the rules, and searches such as agon::mcts_action.
#include "agon_game.hpp"

namespace {

agon::GameEnv::Action ai(const agon::GameEnv& env, agon::Turn& turn) {
  const auto lead_after = [&](const agon::GameEnv::Action& action) {
    agon::GameEnv trial = env;
    const bool others_move_too = trial.movers().size() > 1;
    trial.step(action);
    agon::play_out(trial, others_move_too ? 1 : 0, turn.rng);
    return agon::leads_in(trial)[turn.seat];
  };
  return std::ranges::max(env.moves(), {}, lead_after);
}

}  // namespace

int main(int argc, char** argv) { return agon::Controller(argc, argv).run(ai); }

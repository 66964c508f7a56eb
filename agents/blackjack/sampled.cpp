// Plays the hand out many times after each action, with new hidden cards each time, and takes the
// action that did better. After a hit it goes on as the dealer would.
#include <agon/blackjack.hpp>
#include <agon/games/blackjack/task.hpp>
#include <agon/search/sampling.hpp>

int main(int argc, char** argv) {
  using namespace agon::blackjack;
  agon::Controller controller(argc, argv, "The action that wins more random deals");
  const int samples =
      controller.integer("samples", 1000, 1, 2'000'000'000, "Deals to try, if time allows");

  return controller.run([samples](const agon::BlackjackEnv& env, agon::Turn& turn) {
    HandTask hand(env.options().naturals);
    const auto play_out = [&](int action) {
      hand.reset_to(env.board().index(), turn.rng);
      agon::Transition now = hand.step(action, turn.rng);
      while (now.state != agon::kEpisodeOver) {
        now = hand.step(Situation::at(now.state).total < kDealerStands ? kHit : kStick, turn.rng);
      }
      return now.reward;
    };
    return agon::best_by_sampling(env.moves(), play_out,
                                  {.samples = samples, .deadline = turn.deadline.if_enforced()});
  });
}

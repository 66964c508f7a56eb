// Looks one card ahead: it hits if taking exactly one more card is worth more than sticking now.
#include <agon/blackjack.hpp>

namespace {

using namespace agon::blackjack;

struct Greedy {
  Values always_stick;

  void setup(const agon::Setup<agon::Blackjack>& match) {
    always_stick = evaluate(threshold_policy(kFirstChoice), match.options.naturals);
  }

  int operator()(const agon::BlackjackEnv& env) const {
    const auto& worth = always_stick.actions[env.board().index()];
    return worth[kHit] > worth[kStick] ? kHit : kStick;
  }
};

}  // namespace

int main(int argc, char** argv) {
  return agon::Controller(argc, argv, "Hits if one more card would help").run(Greedy());
}

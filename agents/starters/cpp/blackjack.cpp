// Plays as the dealer does. A better agent looks at env.dealer() and env.soft() too.
#include <agon/blackjack.hpp>

namespace {

int ai(const agon::BlackjackEnv& env) {
  return env.total() < 17 ? agon::BlackjackEnv::kHit : agon::BlackjackEnv::kStick;
}

}  // namespace

int main(int argc, char** argv) { return agon::Controller(argc, argv).run(ai); }

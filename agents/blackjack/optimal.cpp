// Solves the game before it reports ready, and then reads its table.
#include <agon/blackjack.hpp>

namespace {

struct Optimal {
  agon::blackjack::Policy policy;

  void setup(const agon::Setup<agon::Blackjack>& match) {
    policy = agon::blackjack::solve(match.options.naturals).policy;
  }

  int operator()(const agon::BlackjackEnv& env) const { return policy[env.board().index()]; }
};

}  // namespace

int main(int argc, char** argv) {
  return agon::Controller(argc, argv, "The best policy, by dynamic programming").run(Optimal());
}

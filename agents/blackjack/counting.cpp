// Counts the cards, and solves the game again for the proportions of the unseen ones.
#include <agon/blackjack.hpp>

int main(int argc, char** argv) {
  return agon::Controller(argc, argv, "The best play for what is left in the shoe")
      .run([](const agon::BlackjackEnv& env) {
        const auto shoe = env.options().decks > 0 ? env.unseen() : agon::blackjack::Shoe();
        return agon::blackjack::best_policy(shoe, env.options().naturals)[env.board().index()];
      });
}

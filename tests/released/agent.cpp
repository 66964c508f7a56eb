// An agent in each of the released styles. The parameter `style` chooses one.
#include <agon/agent/controller.hpp>
#include <agon/blackjack.hpp>
#include <agon/elimination.hpp>
#include <agon/floodit.hpp>
#include <agon/protocol/text.hpp>
#include <agon/tetris.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

using namespace agon;

namespace {

/// Plays the best swap, and notes whether its turn is as the headers describe it.
struct Greedy {
  int size = 0;

  void setup(const Setup<Elimination>& setup) { size = setup.options.size; }

  int operator()(EliminationEnv& env, Turn& turn) const {
    const bool timed = turn.deadline.remaining_ms() < turn.time_ms &&
                       turn.deadline_with_bank(1).remaining_ms() > turn.time_ms;
    turn.note = cat(size, ' ', turn.bank_ms, ' ', timed);
    return env.best_swap().action;
  }
};

int optimal_color(FloodItEnv& env) { return floodit::solve(env.board()).colors.front(); }

}  // namespace

int main(int argc, char** argv) {
  Controller controller(argc, argv, "Plays in each released style");
  const std::string style =
      controller.choice("style", {"object", "function", "lambda", "generic"}, "How to play");
  const int stick = controller.integer("stick", 17, 12, 21, "The lowest total to stick on");
  const double holes = controller.real("holes", -4, -10, 0, "The weight of a hole");
  const bool greets = controller.flag("greets", false, "Print a line first");
  blackjack::Policy policy = blackjack::threshold_policy(stick);
  controller.file("A policy", [&](const auto& path) { policy = blackjack::read_policy(path); });
  if (greets) {
    std::cout << "hello\n";
  }

  Greedy greedy;
  if (style == "object") {
    return controller.run(greedy);
  }

  if (style == "function") {
    return controller.run(optimal_color);
  }
  if (style == "lambda") {
    tetris::Weights weights = tetris::kDellacherie;
    weights[4] = holes;
    return controller.run([&](const TetrisEnv& env) {
      return env.steps_to(tetris::best_placement(env.game(), env.state(), weights));
    });
  }
  return controller.run<BlackjackEnv>([&](auto& env) { return policy[env.board().index()]; });
}

// An agent in each of the released styles. The parameter `style` chooses one.
#include <agon/agent/connection.hpp>
#include <agon/agent/controller.hpp>
#include <agon/agent/player.hpp>
#include <agon/agent/saiblo.hpp>
#include <agon/agent/turn.hpp>
#include <agon/blackjack.hpp>
#include <agon/elimination.hpp>
#include <agon/floodit.hpp>
#include <agon/protocol/text.hpp>
#include <agon/tetris.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

using namespace agon;

namespace {

/// Always makes the same swap, and prints what it is told.
class HandWritten final : public Player {
 public:
  [[nodiscard]] std::string game() const override { return "elimination"; }

  void start(const Seating& seating, const Json& options) override {
    std::cerr << cat(seating.game, " seat ", seating.seat, " of ", seating.seats, " size ",
                     options["size"], " ms ", seating.limits.move_ms, '\n');
  }

  void move(const Json& observation, Turn& turn, Json& action) override {
    std::cerr << cat("turn ", turn.number, " rows ", observation["board"].size(), '\n');
    action = {0, 1, 2, 3};
  }
};

/// Plays the best swap, and notes whether its turn is as the headers describe it.
struct Greedy {
  int size = 0;

  void setup(const Setup<Elimination>& setup) { size = setup.options.size; }

  int operator()(EliminationEnv& env, Turn& turn) const {
    Turn same = Turn::begin(turn, turn.number, turn.time_ms, turn.bank_ms, turn.received);
    const bool repeats = same.rng() == turn.rng() && Rng(turn.seed, turn.number)() != turn.rng();
    const bool timed = turn.deadline.remaining_ms() < turn.time_ms &&
                       turn.deadline_with_bank(1).remaining_ms() > turn.time_ms;
    turn.note = cat(size, ' ', turn.bank_ms, ' ', repeats, ' ', timed);
    return env.best_swap().action;
  }
};

/// Speaks Saiblo's protocol with no Controller.
int bare() {
  Connection connection;
  const std::string greeting(connection.read_line().value_or(""));
  if (!is_saiblo_greeting(greeting)) {
    return connection.write("not Saiblo\n") ? 4 : 5;
  }
  HandWritten player;
  speak_saiblo(player, connection, greeting);
  return 0;
}

int optimal_color(FloodItEnv& env) { return floodit::solve(env.board()).colors.front(); }

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "style=bare") {
    return bare();
  }
  Controller controller(argc, argv, "Plays in each released style");
  const std::string style = controller.choice(
      "style", {"player", "object", "adapter", "function", "lambda", "generic"}, "How to play");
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
  if (style == "adapter") {
    AiPlayer<EliminationEnv, Greedy> player(greedy);
    return controller.play(player);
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
  if (style == "generic") {
    return controller.run<BlackjackEnv>([&](auto& env) { return policy[env.board().index()]; });
  }
  HandWritten player;
  return controller.play(player);
}

// The program that a header game's build makes: its referee, its self-check and its reference
// agents.
#include <agon/agent/controller.hpp>
#include <agon/header/referee.hpp>

#include <climits>
#include <iostream>

namespace agon {
namespace {

class SearchingPlayer final : public Player {
 public:
  SearchingPlayer(const AnyGame& game, Search method, SearchOptions options)
      : game_(&game), method_(method), options_(std::move(options)) {}

  [[nodiscard]] std::string game() const override { return ""; }

  void start(const Seating& seating, const Json& options) override {
    env_ = CheckedEnv(
        *game_, {{"options", options}, {"seats", seating.seats}, {"map", map_json(seating.map)}},
        0);
  }

  void move(const Json& observation, Turn& turn, Json& action) override {
    env_->restore(observation, turn.seat, turn.rng());
    // Freeing a search tree takes time too.
    options_.deadline = turn.deadline.part(0.9);
    options_.deadline =
        options_.samples < INT_MAX ? options_.deadline.if_enforced() : options_.deadline;
    action = game_->action_json(env_->search(method_, turn.rng(), options_).get());
  }

 private:
  const AnyGame* game_;
  Search method_;
  SearchOptions options_;
  std::optional<CheckedEnv> env_;
};

int run_agent(const AnyGame& game, Search method, int argc, char** argv) {
  constexpr std::array kSummaries{"Plays a random legal action",
                                  "Plays the action with the best lead after one round",
                                  "Plays each action out at random, and takes the best mean lead",
                                  "Monte Carlo tree search on sampled states, for all its time"};
  Controller controller(argc, argv, kSummaries.at(static_cast<std::size_t>(method)));
  SearchOptions options{.samples = 1};
  if (method == Search::sampled || method == Search::mcts) {
    options.samples = controller.integer("samples", method == Search::mcts ? INT_MAX : 32, 1,
                                         INT_MAX, "The most samples for a move");
    options.rounds =
        controller.integer("rounds", -1, -1, 1'000'000,
                           "Random rounds at the end of a sample; -1 chooses by the game");
  }
  if (method == Search::mcts) {
    options.exploration = controller.real("exploration", options.exploration, 0, 10,
                                          "How much it tries actions that look worse");
  }
  SearchingPlayer player(game, method, options);
  return controller.play(player, refuse_saiblo);
}

/// Gives each line of standard input to `answer`. What the rules print goes to standard error.
int answer_lines(const std::function<Json(const Json&)>& answer) {
  Connection judge;
  try {
    while (const std::optional<std::string_view> line = judge.read_line()) {
      if (!judge.write(dump(answer(parse_json(*line))) + '\n')) {
        break;
      }
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace

int run_game_program(const AnyGame& game, int argc, char** argv) {
  const std::string_view role = argc > 1 ? argv[1] : "";
  if (role == "referee") {
    return answer_lines(referee_of(game));
  }
  if (role == "check") {
    return answer_lines([&](const Json& order) {
      return check_rules(game, field(order, "setup"), field(order, "agent_setup"),
                         seed_number(string_field(order, "seed")));
    });
  }
  if (const auto* found = std::ranges::find(kSearchNames, role); found != kSearchNames.end()) {
    return run_agent(game, static_cast<Search>(found - kSearchNames.begin()), argc - 1, argv + 1);
  }
  std::cerr << "The judge starts this program. Try: agon match GAME_FOLDER mcts greedy\n";
  return kExitBadInput;
}

}  // namespace agon

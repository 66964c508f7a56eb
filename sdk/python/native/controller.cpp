#include "bindings.hpp"

#include <agon/agent/controller.hpp>
#include <agon/games/list.hpp>
#include <agon/header/play.hpp>
#include <agon/play.hpp>

#include <nlohmann/json.hpp>

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <deque>

namespace agon::python {
namespace {

/// Calls the `start` and `move` of a Python object, with JSON as text. The protocol loop around it
/// runs without the GIL, so that the agent's other threads can go on.
class PythonPlayer final : public Player {
 public:
  PythonPlayer(std::string game, nb::handle player) : game_(std::move(game)), player_(player) {}

  [[nodiscard]] std::string game() const override { return game_; }

  void start(const Seating& seating, const Json& options) override {
    const nb::gil_scoped_acquire locked;
    player_.attr("start")(seating.game, seating.seat, seating.seats, dump(options),
                          limits_json(seating.limits), seating.seed, dump(map_json(seating.map)));
  }

  void move(const Json& observation, Turn& turn, Json& action) override {
    const nb::gil_scoped_acquire locked;
    const nb::object answer = player_.attr("move")(
        dump(observation), turn.number, turn.time_ms, turn.bank_ms,
        nb::cpp_function([deadline = turn.deadline] { return deadline.remaining_ms(); }),
        turn.rng());
    const Json reply = parse_json(nb::cast<std::string>(answer));
    action = field(reply, "action");
    turn.note = string_field(reply, "note");
    turn.numbers = read_numbers(reply);
  }

 private:
  std::string game_;
  nb::handle player_;
};

/// Adapts a Python agent for play(). The agent is told exactly what the judge would tell it.
template <class Environment>
struct SeatedPlayer {
  using G = Environment::Game;

  void setup(const Seating& seating) {
    Json told = match->options_json();
    // A hidden option can give the board's size, which the agent needs.
    if constexpr (requires { match->options().board; }) {
      const auto options = G(match->options(), 0).options();
      told = {{"size", options.size}, {"colors", options.colors}};
    }
    player.start(seating, told);
  }

  G::Action operator()(const Environment& env, Turn& turn) {
    Json observation;
    Json action;
    G::Codec::write_observation(observation, env.observe());
    player.move(observation, turn, action);
    try {
      return G::Codec::read_action(env.game(), action);
    } catch (const InputError& error) {
      throw detail::IllegalAction(error.what());
    }
  }

  const Match<Environment>* match;
  PythonPlayer player;
};

/// `json` is from agon/matches.py.
void read_play_settings(const Json& json, PlaySettings& match) {
  match.seed = seed_field(json, "seed");
  match.limits.move_ms = field_or(json, "move_ms", int_field, match.limits.move_ms);
  require_range("move_ms", match.limits.move_ms, 1, 86'400'000);
  match.log = string_field(json, "log");
  match.force = bool_field(json, "force");
  match.keep_log = true;
  match.names = strings_field(json, "names");
}

/// Returns the log's text.
std::string play_header_game(CheckedEnv& start, const std::string& settings,
                             const std::vector<nb::handle>& agents) {
  const Json json = parse_json(settings);
  HeaderMatch match(field(json, "game"), field(json, "setup"));
  read_play_settings(json, match);
  std::deque<PythonPlayer> adapters;
  std::vector<Player*> players(agents.size());
  std::ranges::transform(agents, players.begin(),
                         [&](nb::handle agent) { return &adapters.emplace_back("", agent); });
  return match.play(start, players).log;
}

/// The same for a built-in game.
template <class Environment>
std::string play_in_process(const std::string& settings, const std::vector<nb::handle>& players) {
  const Json json = parse_json(settings);
  Match<Environment> match(to_assignments(field(json, "options")));
  require_range("the number of agents", std::ssize(players), match.info().min_seats,
                match.info().max_seats);
  read_play_settings(json, match);
  SeatedPlayer<Environment> first{&match, PythonPlayer("", players.front())};
  SeatedPlayer<Environment> last{&match, PythonPlayer("", players.back())};
  return (players.size() == 1 ? agon::play(match, first) : agon::play(match, first, last)).log;
}

}  // namespace

void bind_controller(nb::module_& module) {
  module.def("play_header_game", play_header_game);
#define AGON_BIND(name, Rules) module.def("play_" #name, play_in_process<Rules##Env>);
  AGON_FOR_EACH_GAME(AGON_BIND)
#undef AGON_BIND
  nb::class_<Controller>(module, "Controller")
      .def("__init__",
           [](Controller* self, std::vector<std::string> words, const std::string& summary) {
             std::vector<char*> argv;
             argv.reserve(words.size());
             for (std::string& word : words) {
               argv.push_back(word.data());
             }
             new (self) Controller(static_cast<int>(argv.size()), argv.data(), summary);
           })
      .def("integer", &Controller::integer)
      .def("real", &Controller::real)
      .def("flag", &Controller::flag)
      .def("choice", &Controller::choice)
      .def("refuse_keep_alive", &Controller::refuse_keep_alive)
      .def("play", [](Controller& self, const std::string& game, nb::handle player) {
        PythonPlayer adapter(game, player);
        const nb::gil_scoped_release unlocked;
        return self.play(adapter);
      });
}

}  // namespace agon::python

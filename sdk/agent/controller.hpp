// Connects an agent's function to the judge:
//
//   int main(int argc, char** argv) { return agon::Controller(argc, argv).run(ai); }
//
// The program then takes KEY=VALUE parameters, `--connect HOST:PORT --token T` for a TCP seat,
// `--protocol NAME`, `--describe` (its parameters as JSON) and `--help`.
#pragma once

#include <agon/agent/connection.hpp>
#include <agon/agent/player.hpp>
#include <agon/agent/saiblo.hpp>
#include <agon/agent/turn.hpp>
#include <agon/settings.hpp>

#include <functional>
#include <string>
#include <vector>

namespace agon {

class Controller {
 public:
  /// From here on, whatever the program prints goes to the match's log and cannot harm the
  /// protocol. `summary` says in a line what the agent does.
  Controller(int argc, char** argv, std::string summary = "");

  // Each of these declares a parameter and returns its value. A bad value gives the default here,
  // and makes run() report it and return 2.
  int integer(const std::string& name, int fallback, int min, int max, const std::string& help);
  double real(const std::string& name, double fallback, double min, double max,
              const std::string& help);
  bool flag(const std::string& name, bool fallback, const std::string& help);
  /// The first choice is the default.
  std::string choice(const std::string& name, const std::vector<std::string>& choices,
                     const std::string& help);

  /// Declares the parameter `file=PATH`, and calls `load` with the path if it was given. `load`
  /// reports a bad file by throwing.
  void file(const std::string& help, const std::function<void(const std::string&)>& load,
            bool required = false);

  /// With `--keep-alive`, run() plays one match after another, and setup() runs before each. An
  /// agent that cannot start afresh calls this first.
  void refuse_keep_alive() { may_keep_alive_ = false; }

  /// Plays one match and returns the program's exit status. `ai` is a function or an object called
  /// as `ai(env)` or `ai(env, turn)`, which returns the action; the type of `env` chooses the game.
  /// An object may have `setup()` or `setup(const Setup<Game>&)`, which runs on start-up time.
  template <class Ai>
  int run(Ai&& ai) {  // NOLINT(*-missing-std-forward): it is called many times
    return run<detail::EnvironmentOf<Ai>>(ai);
  }

  /// The same, for an `ai` whose environment cannot be deduced, such as a generic lambda.
  template <class Environment, class Ai>
    requires requires { typename Environment::Game; }
  int run(Ai&& ai) {  // NOLINT(*-missing-std-forward)
    AiPlayer<Environment, std::remove_reference_t<Ai>> player(ai);
    if constexpr (requires { &Environment::Game::Codec::speak_saiblo; }) {
      return play(player, Environment::Game::Codec::speak_saiblo);
    } else {
      return play(player, refuse_saiblo);
    }
  }

  /// The protocol loop under run(). The agent speaks Agon's protocol, or else Saiblo's.
  int play(Player& player, SpeakSaiblo speak_saiblo);
  /// The same for a player whose game is not known until run time. This links Elimination.
  int play(Player& player);

 private:
  void read_arguments(const std::vector<std::string>& arguments);
  Json declare(const Setting& setting);
  void play_matches(Player& player, SpeakSaiblo speak_saiblo);
  void speak_json(Player& player, std::optional<std::string_view> line);
  [[nodiscard]] std::string usage(const std::string& game) const;

  Connection connection_;
  std::string program_;
  std::string summary_;
  std::string address_;
  std::string token_;
  std::string protocol_;  ///< Empty to tell it from the first line.
  bool describe_ = false;
  bool help_ = false;
  bool may_keep_alive_ = true;
  Assignments given_;
  std::vector<Setting> settings_;
  std::string error_;
  std::string missing_parameter_;  ///< An error message, unless the run is for --describe.
};

}  // namespace agon

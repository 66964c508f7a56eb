#include "judge/cli/train.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/store/pythons.hpp"

#include <algorithm>

namespace agon::judge::cli {
namespace {

struct DqnArguments : Arguments {
  std::string game;
  std::string method;
  std::optional<int>& steps = integer("--steps", 1, 2'000'000'000, "Moves to play and learn from");
  std::optional<int>& threads = integer("-j,--threads", 1, 1024, "Threads (default: one a core)");
  OptionalText& device =
      text("--device", "NAME", "cpu, cuda, ... (default: a GPU if there is one)");
  TrainFlags flags{*this, game, method};
};

Command trainer_command(const DqnArguments& arguments) {
  const TrainFlags& flags = arguments.flags;
  static_cast<void>(flags.game_options());
  const auto& pythons = sdk_pythons();
  const auto with_torch = std::ranges::find_if(pythons, &Python::has_torch);
  // If no Python has PyTorch, the trainer starts anyway and says how to install it.
  const Python& python = with_torch == pythons.end() ? sdk_python() : *with_torch;
  Command command{"/usr/bin/env", "PYTHONSAFEPATH=1",
                  // Threads that spin while they wait are many times slower on a busy machine.
                  "OMP_WAIT_POLICY=PASSIVE",
                  "PYTHONPATH=" + variables_for(python).at("PYTHONPATH")};
  command.insert(command.end(),
                 {python.program, "-m", "agon.dqn", flags.game, flags.method,
                  fmt::format("--seed={}", flags.seed()),
                  fmt::format("--threads={}", arguments.threads.value_or(host_cores()))});
  const auto add = [&](const char* name, const auto& value) {
    if (value) {
      command.push_back(fmt::format("{}={}", name, *value));
    }
  };
  add("--out", flags.out);
  add("--steps", arguments.steps);
  add("--device", arguments.device);
  for (const auto& [key, value] : parse_assignments(flags.options)) {
    command.push_back(fmt::format("--option={}={}", key, value));
  }
  for (const auto& [name, given] : {std::pair{"--force", flags.force}, {"--json", flags.json}}) {
    if (given) {
      command.emplace_back(name);
    }
  }
  return command;
}

/// The trainer replaces this process, so that it gets its signals and gives its exit status.
int run_dqn(const DqnArguments& arguments) { replace_process(trainer_command(arguments)); }

}  // namespace

Subcommand network_method(const std::string& game, const std::string& method) {
  const std::string summary =
      fmt::format("{}; needs PyTorch. The same command resumes",
                  method == "dqn" ? "Deep Q-learning" : "Learning from a search");
  const std::string example = fmt::format("agon train {} {}", game, method);
  return Subcommand(method, summary, run_dqn, {example, example + " --steps 10000 --out trial"},
                    game, method);
}

Subcommand network_training(const std::string& game, const std::string& summary) {
  return Subcommand(game, summary, {fmt::format("agon train {} search", game)},
                    {network_method(game, "dqn"), network_method(game, "search")});
}

}  // namespace agon::judge::cli

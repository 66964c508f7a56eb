#include "judge/cli/train.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/store/pythons.hpp"

#include <algorithm>

namespace agon::judge::cli {
namespace {

struct DqnArguments {
  TrainFlags flags;
  std::optional<int> steps;
  std::optional<int> threads;
  std::optional<std::string> device;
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

/// The trainer takes this process's place, so that it gets its signals and gives its exit status.
int run_dqn(const DqnArguments& arguments) { replace_process(trainer_command(arguments)); }

}  // namespace

void add_network_method(Parser& methods, const std::string& game, const std::string& method) {
  const auto arguments = std::make_shared<DqnArguments>(DqnArguments{{game, method}});
  Parser command =
      methods.command(method,
                      fmt::format("{}; needs PyTorch. The same command resumes",
                                  method == "dqn" ? "Deep Q-learning" : "Learning from a search"),
                      [arguments] { return run_dqn(*arguments); });
  command.integer("--steps", arguments->steps, 1, 2'000'000'000, "Moves to play and learn from")
      .integer("-j,--threads", arguments->threads, 1, 1024, "Threads (default: one a core)")
      .text("--device", "NAME", arguments->device,
            "cpu, cuda, ... (default: a GPU if there is one)");
  arguments->flags.add_to(command);
  const std::string example = fmt::format("agon train {} {}", game, method);
  command.examples({example, example + " --steps 10000 --out trial"});
}

void add_train_dqn(Parser& train) {
  for (const auto& [game, summary] :
       {std::pair{"elimination", "A network that values swaps, by self-play"},
        {"floodit", "A network that values boards"}}) {
    Parser methods = train.command(game, summary);
    methods.examples({fmt::format("agon train {} search", game)});
    add_network_method(methods, game, "dqn");
    add_network_method(methods, game, "search");
  }
}

}  // namespace agon::judge::cli

#include "judge/cli/train.hpp"
#include "judge/platform/places.hpp"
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
  // One without PyTorch says how to install it.
  const Python& python = with_torch == pythons.end() ? sdk_python() : *with_torch;
  Command command{"/usr/bin/env", "PYTHONSAFEPATH=1",
                  "PYTHONPATH=" + variables_for(python).at("PYTHONPATH")};
  command.insert(
      command.end(),
      {python.program, "-m", "agon.dqn", flags.game, fmt::format("--seed={}", flags.seed()),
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

void add_game(Parser& train, const std::string& game, const std::string& summary) {
  const auto arguments = std::make_shared<DqnArguments>(DqnArguments{{game, "dqn"}});
  Parser methods = train.command(game, summary);
  Parser dqn = methods.command("dqn", "Deep Q-learning; needs PyTorch. The same command resumes",
                               [arguments] { return run_dqn(*arguments); });
  dqn.integer("--steps", arguments->steps, 1, 2'000'000'000, "Moves to play and learn from")
      .integer("-j,--threads", arguments->threads, 1, 1024, "Threads (default: one a core)")
      .text("--device", "NAME", arguments->device,
            "cpu, cuda, ... (default: a GPU if there is one)");
  arguments->flags.add_to(dqn);
  const std::string example = fmt::format("agon train {} dqn", game);
  methods.examples({example});
  dqn.examples({example, example + " --steps 10000 --out trial"});
}

}  // namespace

void add_train_dqn(Parser& train) {
  add_game(train, "elimination", "A network that values swaps, by self-play");
  add_game(train, "floodit", "A network that values boards");
}

}  // namespace agon::judge::cli

#include "judge/agent/pythons.hpp"
#include "judge/cli/train.hpp"
#include "judge/host/places.hpp"
#include "judge/host/process.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <unistd.h>

#include <algorithm>

namespace agon::cli {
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
  command.insert(command.end(),
                 {python.program, "-m", "agon.dqn", flags.game, cat("--seed=", flags.seed()),
                  cat("--threads=", arguments.threads.value_or(host_cores()))});
  const auto add = [&](const char* name, const auto& value) {
    if (value) {
      command.push_back(cat(name, '=', *value));
    }
  };
  add("--out", flags.out);
  add("--steps", arguments.steps);
  add("--device", arguments.device);
  for (const auto& [key, value] : parse_assignments(flags.options)) {
    command.push_back(cat("--option=", key, '=', value));
  }
  for (const auto& [name, given] : {std::pair{"--force", flags.force}, {"--json", flags.json}}) {
    if (given) {
      command.emplace_back(name);
    }
  }
  return command;
}

/// The trainer takes this process's place, so that it gets its signals and gives its exit status.
int run_dqn(const DqnArguments& arguments) {
  Command command = trainer_command(arguments);
  std::vector<char*> words;
  for (std::string& word : command) {
    words.push_back(word.data());
  }
  words.push_back(nullptr);
  ::execv(words.front(), words.data());
  throw HostError("cannot start Python", errno);
}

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
  const std::string example = cat("agon train ", game, " dqn");
  methods.examples({example});
  dqn.examples({example, example + " --steps 10000 --out trial"});
}

}  // namespace

void add_train_dqn(Parser& train) {
  add_game(train, "elimination", "A network that values swaps, by self-play");
  add_game(train, "floodit", "A network that values boards");
}

}  // namespace agon::cli

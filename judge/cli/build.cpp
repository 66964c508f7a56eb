#include "judge/cli/commands.hpp"
#include "judge/cli/consent.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/prepare.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct BuildArguments {
  std::string agent;
  std::optional<std::string> game;
  Hosting hosting;
  std::vector<std::string> mounts;
  bool no_sandbox = false;
  bool json = false;
};

/// The agent's command as it runs outside the sandbox, from `folder`.
Command command_outside(const Agent& agent, const fs::path& folder) {
  Command command = agent.launch.command;
  for (std::string& word : command) {
    if (agent.launch.sandboxed && word.starts_with(kAgentFolder.string() + '/')) {
      word = folder / fs::path(word).lexically_relative(kAgentFolder);
    }
  }
  if (fs::path program = command.front(); program.is_relative() && program.has_parent_path()) {
    command.front() = (folder / program).lexically_normal();
  }
  return command;
}

int run_build(const BuildArguments& arguments) {
  Hosting hosting = with_paths(arguments.hosting, arguments.mounts);
  hosting.sandbox = uses_sandbox(arguments.no_sandbox);
  std::string home = "no game";
  if (arguments.game) {
    const GamePtr game = find_game(*arguments.game);
    home = game->agent_home();
    hosting.use_languages_by_default(game->languages());
  }
  const Agent agent =
      ready_agents(home, {arguments.agent}, hosting, {}, {}, Use::one_match).front();
  if (!agent.is_process()) {
    throw InputError(fmt::format("{} is not a program, so there is nothing to build", agent.spec));
  }
  const fs::path folder = agent.staged.empty() ? agent.launch.folder : agent.staged;
  const Command command = command_outside(agent, folder);
  if (arguments.json) {
    std::cout << json_line({{"agent", agent.name},
                            {"language", agent.recipe.language},
                            {"folder", folder.string()},
                            {"program", command.front()},
                            {"command", command}});
  } else {
    report::info(fmt::format("{} is ready. It runs in {}", agent.name, folder.string()));
    std::cout << shell_line(command) << '\n';
  }
  return 0;
}

}  // namespace

void add_build(Parser& parser) {
  auto [command, arguments] = parser.command(
      "build", "Build an agent, and print the command that runs it, for gdb or perf", run_build);
  command.positional("AGENT", arguments->agent, kAgentHelp)
      .text("--game", "GAME", arguments->game,
            "Its game, for a reference agent or the game's own languages")
      .integer("--build-ms", arguments->hosting.build_ms, 1, kLongestLimitMs,
               "Time for the build (default 300000)")
      .texts("--mount", "DIR", arguments->mounts, "Let the build read this too, at the same path")
      .text("--languages", "FILE", arguments->hosting.languages, "Add, change or refuse languages")
      .text("--packages", "DIR", arguments->hosting.packages,
            "Wheels and crates that builds may use")
      .flag("--no-sandbox", arguments->no_sandbox, "Build with all your rights")
      .json(arguments->json)
      .examples({"agon build mybot", "gdb -ex 'run < turn37.txt' --args $(agon build mybot)"});
}

}  // namespace agon::judge::cli

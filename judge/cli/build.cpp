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
  MatchFlags flags;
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
  const GamePtr game = arguments.game ? find_game(*arguments.game) : nullptr;
  const std::string home = game ? game->agent_home() : "no game";
  Hosting hosting = arguments.flags.hosting(game.get());
  hosting.sandbox = uses_sandbox(!hosting.sandbox);
  const Agent agent = ready_agents(home, {arguments.agent}, hosting, {}, {}, Use::one_match,
                                   game ? game->shared_files() : "")
                          .front();
  if (!agent.is_process()) {
    throw InputError(fmt::format("{} is not a program, so there is nothing to build", agent.spec));
  }
  const fs::path folder = agent.staged.empty() ? agent.launch.folder : agent.staged;
  const Command command = command_outside(agent, folder);
  if (arguments.flags.json) {
    std::cout << json_line({{"agent", agent.name},
                            {"language", agent.recipe.language},
                            {"started", agent.recipe.started},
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

      .examples({"agon build mybot", "gdb -ex 'run < turn37.txt' --args $(agon build mybot)"});
  arguments->flags.add_hosting_to(command, {"build_ms"});
}

}  // namespace agon::judge::cli

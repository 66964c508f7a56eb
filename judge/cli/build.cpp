#include "judge/cli/commands.hpp"
#include "judge/cli/consent.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge::cli {
namespace {

struct BuildArguments : Arguments {
  std::string& agent = positional("AGENT", kAgentHelp);
  OptionalText& game =
      text("--game", "GAME", "Its game, for a reference agent or the game's own languages");
  GivenSettings& given = hosting_flags(*this, {"build_ms"});
  bool& json = json_flag();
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
  Hosting hosting = hosting_of(arguments.given, game.get());
  hosting.sandbox = uses_sandbox(!hosting.sandbox);
  const Agent agent = ready_agents(home, {arguments.agent}, hosting, {}, {}, Use::one_match,
                                   game ? game->shared_files() : "")
                          .front();
  if (!agent.is_process()) {
    throw InputError(fmt::format("{} is not a program, so there is nothing to build", agent.spec));
  }
  const fs::path folder = agent.staged.empty() ? agent.launch.folder : agent.staged;
  const Command command = command_outside(agent, folder);
  if (!arguments.json) {
    report::info(fmt::format("{} is ready. It runs in {}", agent.name, folder.string()));
  }
  print_outcome(arguments.json,
                {{"agent", agent.name},
                 {"language", agent.recipe.language},
                 {"started", agent.recipe.started},
                 {"folder", folder.string()},
                 {"program", command.front()},
                 {"command", command}},
                "{}\n", shell_line(command));
  return 0;
}

}  // namespace

const Subcommand kBuildCommand(
    "build", "Build an agent, and print the command that runs it, for gdb or perf", run_build,
    {"agon build mybot", "gdb -ex 'run < turn37.txt' --args $(agon build mybot)"});

}  // namespace agon::judge::cli

#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"

#include <climits>

namespace agon::judge::cli {
namespace {

struct ResumeArguments {
  std::string folder;
  ExecutorFlags executor;
  Resumption resumption;
};

int run_resume(ResumeArguments& arguments) {
  const EventFolder folder = EventFolder::open(arguments.folder);
  arguments.resumption.execution = arguments.executor.execution();
  switch (folder.kind()) {
    case EventKind::comparison: return resume_comparison(folder, arguments.resumption);
    case EventKind::tuning: return resume_tuning(folder, arguments.resumption);
    case EventKind::selfplay: return resume_selfplay(folder, arguments.resumption);
    case EventKind::league: return resume_league(folder, arguments.resumption);
    case EventKind::contest: folder.refuse("an event that has no server");
    default: return resume_tournament(folder, arguments.resumption);
  }
}

}  // namespace

void add_resume(Parser& parser) {
  auto [command, arguments] =
      parser.command("resume", "Go on with an event, from its folder alone", run_resume);
  command.positional("DIR", arguments->folder, kEventHelp)
      .integer("--games", arguments->resumption.games, 1, INT_MAX,
               "A comparison or self-play: go on to so many games. A league: play so many more")
      .json(arguments->resumption.json)
      .examples({"agon resume results", "agon resume results --on slurm"});
  add_game_change_flags(command, arguments->resumption.change);
  add_trust_flags(command);
  arguments->executor.add_to(command);
}

}  // namespace agon::judge::cli

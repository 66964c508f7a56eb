#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"

#include <climits>

namespace agon::judge::cli {
namespace {

struct ResumeArguments : Arguments {
  std::string& folder = positional("DIR", kEventHelp);
  std::optional<int>& games =
      integer("--games", 1, INT_MAX,
              "A comparison or self-play: go on to so many games. A league: play so many more");
  bool& json = json_flag();
  GameChangeFlags game{*this};
  TrustFlags trust{*this};
  ExecutorFlags executor{*this};
};

int run_resume(const ResumeArguments& arguments) {
  const EventFolder folder = EventFolder::open(arguments.folder);
  const Resumption how{arguments.executor.execution(), arguments.game.change(), arguments.games,
                       arguments.json};
  if (how.games && (folder.is_tournament() || folder.kind() == EventKind::tuning)) {
    throw InputError(
        fmt::format("--games extends a comparison. To extend {}, give its own command again with a "
                    "larger --games",
                    folder.is_tournament() ? "a tournament" : "a tuning"));
  }
  switch (folder.kind()) {
    case EventKind::comparison: return resume_comparison(folder, how);
    case EventKind::tuning: return resume_tuning(folder, how);
    case EventKind::selfplay: return resume_selfplay(folder, how);
    case EventKind::league: return resume_league(folder, how);
    case EventKind::contest: folder.refuse("an event that has no server");
    default: return resume_tournament(folder, how);
  }
}

}  // namespace

const Subcommand kResumeCommand("resume", "Go on with an event, from its folder alone", run_resume,
                                {"agon resume results", "agon resume results --on slurm"});

}  // namespace agon::judge::cli

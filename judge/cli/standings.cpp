#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/contest/client.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct StandingsArguments : Arguments {
  std::string& folder = positional("DIR", fmt::format("{}; or a contest's address", kEventHelp));
  bool& json = json_flag();
  bool& csv = flag("--csv", "Print a table for a spreadsheet");
  bool& by_map = flag("--by-map", "Show the standings on each map");
  OptionalText& anchor = text("--anchor", "NAME", "Measure Elo from this agent");
  double& anchor_elo =
      real("--anchor-elo", -kMaxAnchorElo, kMaxAnchorElo, "The Elo of that agent (default {})", 0);
};

int run_standings(const StandingsArguments& arguments) {
  if (arguments.json && arguments.csv) {
    throw InputError("give --json or --csv, not both");
  }
  if (const std::string word = lower_case(arguments.folder);
      word.starts_with("http://") || word.starts_with("https://")) {
    if (arguments.anchor || arguments.csv || arguments.by_map) {
      throw InputError("with a contest's address, leave out --anchor, --csv and --by-map");
    }
    const std::string text = contest::ContestClient{arguments.folder}.get("api/standings");
    std::cout << (arguments.json ? text + '\n' : served_standings_text(parse_json(text)));
    return 0;
  }
  StandingsForm form{arguments.json, arguments.csv, arguments.by_map};
  if (arguments.anchor) {
    form.anchor = {*arguments.anchor, arguments.anchor_elo};
  }
  std::cout << event_standings(EventFolder::open(arguments.folder), form);
  return 0;
}

}  // namespace

const Subcommand kStandingsCommand("standings", "Show an event's standings, during it or after",
                                   run_standings,
                                   {"agon standings results",
                                    "agon standings results --csv > standings.csv",
                                    "agon standings results --anchor greedy --anchor-elo 1000"});

}  // namespace agon::judge::cli

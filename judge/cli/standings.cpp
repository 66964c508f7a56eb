#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/contest/client.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct StandingsArguments {
  std::string folder;
  std::optional<std::string> anchor;
  double anchor_elo = 0;
  StandingsForm form;
};

int run_standings(StandingsArguments& arguments) {
  if (arguments.form.json && arguments.form.csv) {
    throw InputError("give --json or --csv, not both");
  }
  if (const std::string word = lower_case(arguments.folder);
      word.starts_with("http://") || word.starts_with("https://")) {
    if (arguments.anchor || arguments.form.csv || arguments.form.by_map) {
      throw InputError("with a contest's address, leave out --anchor, --csv and --by-map");
    }
    const std::string text = contest::ContestClient{arguments.folder}.get("api/standings");
    std::cout << (arguments.form.json ? text + '\n' : served_standings_text(parse_json(text)));
    return 0;
  }
  if (arguments.anchor) {
    arguments.form.anchor = {*arguments.anchor, arguments.anchor_elo};
  }
  std::cout << event_standings(EventFolder::open(arguments.folder), arguments.form);
  return 0;
}

}  // namespace

void add_standings(Parser& parser) {
  auto [command, arguments] =
      parser.command("standings", "Show an event's standings, during it or after", run_standings);
  command
      .positional("DIR", arguments->folder, fmt::format("{}; or a contest's address", kEventHelp))
      .json(arguments->form.json)
      .flag("--csv", arguments->form.csv, "Print a table for a spreadsheet")
      .flag("--by-map", arguments->form.by_map, "Show the standings on each map")
      .text("--anchor", "NAME", arguments->anchor, "Measure Elo from this agent")
      .real("--anchor-elo", arguments->anchor_elo, -kMaxAnchorElo, kMaxAnchorElo,
            "The Elo of that agent (default 0)")
      .examples({"agon standings results", "agon standings results --csv > standings.csv",
                 "agon standings results --anchor greedy --anchor-elo 1000"});
}

}  // namespace agon::judge::cli

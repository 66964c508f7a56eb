#include "judge/cli/commands.hpp"
#include "judge/event/tournament/logged_results.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct StandingsArguments {
  std::string folder;
  bool json = false;
  bool csv = false;
};

int run_standings(const StandingsArguments& arguments) {
  using namespace tournament;
  if (arguments.json && arguments.csv) {
    throw InputError("give --json or --csv, not both");
  }
  const Folder folder(arguments.folder);
  const Plan plan = folder.read_plan();
  const LoggedResults logged(folder, plan, LoggedResults::Role::reader);
  if (arguments.csv) {
    std::cout << standings_csv(plan, standings_of(plan, logged.results()));
  } else {
    std::cout << (arguments.json
                      ? json_line(standings_json(plan, standings_of(plan, logged.results())))
                      : standings_text(plan, logged.results(), folder));
  }
  return 0;
}

}  // namespace

void add_standings(Parser& parser) {
  auto [command, arguments] = parser.command(
      "standings", "Show a tournament's standings, during it or after", run_standings);
  command.positional("DIR", arguments->folder, "The tournament's --out folder")
      .json(arguments->json)
      .flag("--csv", arguments->csv, "Print a table for a spreadsheet")
      .examples({"agon standings results", "agon standings results --csv > standings.csv"});
}

}  // namespace agon::judge::cli

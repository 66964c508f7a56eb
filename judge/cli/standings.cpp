#include "judge/cli/commands.hpp"
#include "judge/cli/standings_text.hpp"
#include "judge/tournament/ledger.hpp"
#include "judge/tournament/standings_export.hpp"

#include <agon/protocol/errors.hpp>

#include <iostream>

namespace agon::cli {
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
  const Ledger ledger(folder, plan, Ledger::Role::reader);
  if (arguments.json || arguments.csv) {
    std::cout << (arguments.json ? standings_json : standings_csv)(
        plan, standings_of(plan, ledger.results()));
  } else {
    std::cout << standings_text(plan, ledger.results(), folder);
  }
  return 0;
}

}  // namespace

void add_standings(Parser& parser) {
  const auto arguments = std::make_shared<StandingsArguments>();
  parser
      .command("standings", "Show a tournament's standings, during it or after",
               [arguments] { return run_standings(*arguments); })
      .positional("DIR", arguments->folder, "The tournament's --out folder")
      .flag("--json", arguments->json, "Print one JSON document")
      .flag("--csv", arguments->csv, "Print a table for a spreadsheet")
      .examples({"agon standings results", "agon standings results --csv > standings.csv"});
}

}  // namespace agon::cli

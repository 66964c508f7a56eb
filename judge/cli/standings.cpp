#include "judge/cli/commands.hpp"
#include "judge/cli/ladder_arguments.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

struct StandingsArguments {
  std::string folder;
  std::optional<std::string> anchor;
  double anchor_elo = 0;
  bool json = false;
  bool csv = false;
};

int run_standings(const StandingsArguments& arguments) {
  if (arguments.json && arguments.csv) {
    throw InputError("give --json or --csv, not both");
  }
  if (ladder::Ladder::is_in(arguments.folder)) {
    if (arguments.anchor) {
      throw InputError("a ladder is always anchored to its first agent; leave out --anchor");
    }
    const StandingsForm form = arguments.csv ? StandingsForm::csv : StandingsForm::text;
    print_ladder(ladder::Ladder(arguments.folder), arguments.json ? StandingsForm::json : form);
    return 0;
  }
  const auto anchor = arguments.anchor
                          ? std::optional(Anchor{*arguments.anchor, arguments.anchor_elo})
                          : std::nullopt;
  if (arguments.csv) {
    const Record record(find_tournament(arguments.folder));
    std::cout << standings_csv(record.tournament(), standings_of(record.tournament(), anchor));
  } else {
    print_standings(arguments.folder, arguments.json, anchor);
  }
  return 0;
}

}  // namespace

void print_standings(const fs::path& event, bool json, const std::optional<Anchor>& anchor) {
  if (json) {
    const Record record(find_tournament(event));
    std::cout << json_line(
        standings_json(record, standings_of(record.tournament(), anchor), anchor));
    return;
  }
  const std::vector<Stage> stages = read_stages(event);
  std::vector<std::string> texts;
  for (const Folder& folder : tournaments_in(event)) {
    const std::string heading =
        stages.empty() ? ""
                       : fmt::format("Stage {} of {}: {}\n", texts.size() + 1, stages.size(),
                                     printable(stages[texts.size()].name));
    texts.push_back(heading + standings_text(Record(folder), anchor));
  }
  std::cout << join(texts, "\n");
}

void add_standings(Parser& parser) {
  auto [command, arguments] = parser.command(
      "standings", "Show a tournament's standings, during it or after", run_standings);
  command.positional("DIR", arguments->folder, kFolderHelp)
      .json(arguments->json)
      .flag("--csv", arguments->csv, "Print a table for a spreadsheet")
      .text("--anchor", "NAME", arguments->anchor, "Measure Elo from this agent")
      .real("--anchor-elo", arguments->anchor_elo, -kMaxAnchorElo, kMaxAnchorElo,
            "The Elo of that agent (default 0)")
      .examples({"agon standings results", "agon standings results --csv > standings.csv",
                 "agon standings results --anchor greedy --anchor-elo 1000"});
}

}  // namespace agon::judge::cli

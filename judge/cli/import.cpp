#include "judge/cli/commands.hpp"
#include "judge/game/catalog.hpp"
#include "judge/match/import.hpp"
#include "judge/view/terminal/result_text.hpp"

namespace agon::judge::cli {
namespace {

struct ImportArguments : Arguments {
  std::string& game = positional("GAME", "The game that was played");
  std::string& file = positional(
      "FILE", "For tetris, the contest's N,C1,L1,D18,...; for elimination, a replay from Saiblo");
  OptionalText& log =
      text("--log", "FILE", "Where to write the log (default: a new file in agon-logs/)");
  bool& force = flag("--force", "Overwrite that file");
  OptionalText& seed = text("--seed", "S", "The seed of the match, if the game needs it");
  std::vector<std::string>& options = texts("-o,--option", "KEY=VALUE", "A game option");
  bool& json = flag("--json", "Print the result record");
};

int run_import(const ImportArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  if (arguments.log &&
      (arguments.log->empty() || real_path(*arguments.log) == real_path(arguments.file))) {
    throw InputError("--log takes the name of a file other than the record, such as match.jsonl");
  }

  LogWriter log =
      arguments.log ? LogWriter(*arguments.log, arguments.force) : LogWriter(game->info().name);
  const ResultRecord result = import_match(
      *game, arguments.file, {arguments.seed, parse_assignments(arguments.options)}, log);
  print_result(result, log.path(), arguments.json);
  return 0;
}

}  // namespace

const Subcommand kImportCommand("import",
                                "Check and score another tool's record, and make a log of it",
                                run_import,
                                {"agon import tetris record.txt --log match.jsonl",
                                 "agon import tetris record.txt -o sequence=seeded --seed 7",
                                 "agon import elimination replay.json --seed 7 --log match.jsonl"});

}  // namespace agon::judge::cli

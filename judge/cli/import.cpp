#include "judge/cli/commands.hpp"
#include "judge/cli/result_text.hpp"
#include "judge/host/process.hpp"
#include "judge/host/report.hpp"
#include "judge/match/log_writer.hpp"
#include "judge/match/scorecard.hpp"
#include "judge/referee/catalog.hpp"

#include <agon/protocol/text.hpp>

#include <iostream>

namespace agon::cli {
namespace {

struct ImportArguments {
  std::string game;
  std::string file;
  std::optional<std::string> log;
  std::optional<std::string> seed;
  std::vector<std::string> options;
  bool force = false;
  bool json = false;
};

HeaderRecord header_for(const GameType& game, const ImportArguments& arguments,
                        const ForeignRecord& record) {
  const fs::path file = arguments.file;
  const GameInfo& info = game.info();
  Assignments options = parse_assignments(arguments.options);
  options.insert(record.options.begin(), record.options.end());
  std::vector<AgentRecord> agents(info.min_seats, {.name = file.stem()});
  for (std::size_t seat = 0; agents.size() > 1 && seat < agents.size(); ++seat) {
    agents[seat].name = cat("player ", seat);
  }
  return {.game = info.name,
          .seed = arguments.seed.value_or("0"),
          .options = game.resolve_options(options),
          .limits = {.move_ms = info.move_ms, .bank_ms = info.bank_ms},
          .agents = agents,
          .started = utc_now(),
          .context = {{"imported", file.filename().string()}}};
}

/// Plays the record as far as the game goes, and adds the moves to `log`.
ResultRecord play_record(const GameType& game, const HeaderRecord& header,
                         const ForeignRecord& record, const std::string& path, LogWriter& log) {
  const auto referee = game.start(header.options, header.seed, game.info().min_seats);
  Scorecard card(game.info(), header);
  for (const Json& action : record.actions) {
    const std::vector<int> seats = referee->to_move();
    if (seats.empty()) {
      report::warning(cat("the game ends after ", card.turn(), " moves; the rest is ignored"));
      break;
    }
    MoveRecord move{card.turn(), seats[0], referee->check_imported(seats[0], action)};
    move.reward = card.advance(*referee, {move})[0].reward;
    log.add(move);
  }
  for (const ForfeitRecord& forfeit : record.forfeits) {
    card.advance(*referee, {forfeit});
    log.add(forfeit);
  }
  if (!record.fault.empty() && !referee->to_move().empty()) {
    throw InputError(cat(printable(path), ": ", record.fault));
  }
  return card.result(referee->outcome());
}

int run_import(const ImportArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  const ForeignRecord record =
      game->import_record(arguments.file, {arguments.seed, parse_assignments(arguments.options)});
  if (arguments.log &&
      (arguments.log->empty() || real_path(*arguments.log) == real_path(arguments.file))) {
    throw InputError("--log takes the name of a file other than the record, such as match.jsonl");
  }
  const HeaderRecord header = header_for(*game, arguments, record);
  LogWriter log =
      arguments.log ? LogWriter(*arguments.log, arguments.force) : LogWriter(header.game);
  log.add(header);
  const ResultRecord result = play_record(*game, header, record, arguments.file, log);
  log.add(result);
  log.sync();

  if (record.stated_score && *record.stated_score != result.seats[0].score) {
    report::warning(cat("the file states a score of ", number_text(*record.stated_score),
                        ", but the rules give ", number_text(result.seats[0].score)));
  }
  if (arguments.json) {
    std::cout << to_line(result);
    report::info("Log: " + log.path().string());
  } else {
    std::cout << result_text(result) << "\nWatch it: agon replay "
              << printable(shell_quote(log.path())) << '\n';
  }
  return 0;
}

}  // namespace

void add_import(Parser& parser) {
  const auto arguments = std::make_shared<ImportArguments>();
  parser
      .command("import", "Check and score another tool's record, and make a log of it",
               [arguments] { return run_import(*arguments); })
      .positional("GAME", arguments->game, "The game that was played")
      .positional(
          "FILE", arguments->file,
          "For tetris, the contest's N,C1,L1,D18,...; for elimination, a replay from Saiblo")
      .text("--log", "FILE", arguments->log,
            "Where to write the log (default: a new file in agon-logs/)")
      .flag("--force", arguments->force, "Overwrite that file")
      .text("--seed", "S", arguments->seed, "The seed of the match, if the game needs it")
      .texts("-o,--option", "KEY=VALUE", arguments->options, "A game option")
      .flag("--json", arguments->json, "Print the result record")
      .examples({"agon import tetris record.txt --log match.jsonl",
                 "agon import tetris record.txt -o sequence=seeded --seed 7",
                 "agon import elimination replay.json --seed 7 --log match.jsonl"});
}

}  // namespace agon::cli

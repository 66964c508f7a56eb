#include "judge/game/scorecard.hpp"
#include "judge/match/import.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge {
namespace {

HeaderRecord header_for(const GameType& game, const fs::path& file, ImportSetup setup,
                        const ForeignRecord& record) {
  setup.options.insert(record.options.begin(), record.options.end());
  std::vector<AgentRecord> agents(game.info().min_seats, {.name = file.stem()});
  for (std::size_t seat = 0; agents.size() > 1 && seat < agents.size(); ++seat) {
    agents[seat].name = fmt::format("player {}", seat);
  }
  return {game.info().name,
          setup.seed.value_or("0"),
          game.resolve_options(setup.options),
          game.limits(),
          agents,
          utc_now(),
          {{"imported", file.filename().string()}}};
}

}  // namespace

ResultRecord import_match(const GameType& game, const fs::path& file, const ImportSetup& setup,
                          LogWriter& log) {
  const ForeignRecord record = game.import_record(file, setup);
  const HeaderRecord header = header_for(game, file, setup, record);
  log.add(header);
  const auto referee = game.start({header.options, header.seed, game.info().min_seats}).referee;
  Scorecard card(game.info(), header);
  for (const Json& action : record.actions) {
    const std::vector<int> seats = referee->to_move();
    if (seats.empty()) {
      report::warning(
          fmt::format("the game ends after {} moves; the rest is ignored", card.turn()));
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
    throw InputError(fmt::format("{}: {}", printable(file.string()), record.fault));
  }
  ResultRecord result = card.result(referee->outcome());
  log.add(result);
  log.sync();
  if (record.stated_score && *record.stated_score != result.seats[0].score) {
    report::warning(fmt::format("the file states a score of {}, but the rules give {}",
                                number_text(*record.stated_score),
                                number_text(result.seats[0].score)));
  }
  return result;
}

}  // namespace agon::judge

#include "judge/event/tournament/scheduler.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/event/tournament/verify.hpp"
#include "judge/log/audience.hpp"

namespace agon::judge::tournament {
namespace {

/// The figures of a row that are counted, and so are equal on every machine.
constexpr std::array kCountedFigures{"agent",    "rank",      "games",    "wins", "draws",
                                     "losses",   "points",    "buchholz", "byes", "rounds_survived",
                                     "forfeits", "mean_score"};

bool is_a_version(const AgentRecord& agent, const Entrant& entrant, const Rulings& rulings) {
  return agent.name == entrant.name &&
         (agent.hash == entrant.hash || rulings.has_added_version(entrant.name, agent.hash));
}

/// Throws InputError unless the header is that of the slot's match.
void check_header(const HeaderRecord& header, const Slot& slot, const Played& played,
                  const Tournament& tournament) {
  const TournamentPlan& plan = tournament.plan;
  const MatchSpec spec = match_of(plan, slot, {});
  require_played_as(header, spec);
  if (played.rules != rules_of(plan.match.game->hash()) && plan.version > 1 &&
      std::ranges::count(tournament.rulings.amendments(), Amendment::Kind::change_game,
                         &Amendment::kind) == 0) {
    throw InputError("another version of the game judged it, and no amendment accepts that");
  }
  if (header.context.contains(kOptionsWithheld) && !plan.withholds_options) {
    throw InputError("it lacks options of the tournament");
  }
  for (int seat = 0; const AgentRecord& agent : header.agents) {
    if (header.limits_of(seat++) != plan.match.hosting.limits_of(agent.name, spec.limits)) {
      throw InputError(fmt::format("the limits of {} are not those of the tournament", agent.name));
    }
  }
  for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
    if (seat >= header.agents.size() ||
        !is_a_version(header.agents[seat], plan.entrants[played.seats[seat].agent],
                      tournament.rulings)) {
      throw InputError(fmt::format("the agent in seat {} is not the one that entered", seat));
    }
  }
}

void check_logs(const Record& record, const GameSearch& search, Verification& found) {
  const Tournament& tournament = record.tournament();
  std::vector<LogCheck> logs;
  for (const auto& log : record.logs()) {
    if (!std::ranges::binary_search(tournament.stray, log.first)) {
      logs.push_back({record.folder().log(log.first), log.first.id() + ".jsonl",
                      [&](const HeaderRecord& header, const ResultRecord& /*result*/) {
                        check_header(header, log.first, log.second, tournament);
                      }});
    }
  }
  verify_logs(logs, GameVersions(record.folder(), search), found);
  for (const auto& [file, reason] : record.unreadable()) {
    found.differences.push_back(
        fmt::format("{}: {}", (record.folder().matches() / file).string(), reason));
  }
}

void check_pairings(const Record& record, Verification& found) {
  const Tournament& tournament = record.tournament();
  const TournamentPlan& plan = tournament.plan;
  if (plan.has_fixed_pairings()) {
    return;
  }
  const std::unique_ptr<Pairer> pairer = make_pairer(plan, tournament.rulings);
  std::vector<std::string> unchecked;
  for (int number = 1; const Round& round : tournament.rounds) {
    const auto recorded = record.recorded_rounds().find(number);
    if (pairer->pair() != round) {
      if (recorded != record.recorded_rounds().end() &&
          recorded->second.basis == tournament.basis_of(number)) {
        found.differences.push_back(fmt::format(
            "the pairings of round {} do not follow from the results before it", number));
      } else {
        unchecked.push_back(fmt::to_string(number));
      }
    }
    pairer->record(round, tournament.results);
    ++number;
  }
  if (!unchecked.empty()) {
    found.notes.push_back(
        fmt::format("the pairings of round {} stand as they were made, before an amendment or the "
                    "loss of a log changed the results",
                    join(unchecked)));
  }
}

void check_copies(const Record& record, Verification& found) {
  const TournamentPlan& plan = record.plan();
  const fs::path& folder = record.folder().path();
  std::vector<Entrant> versions = plan.entrants;
  for (const Amendment& amendment : record.tournament().rulings.amendments()) {
    if (amendment.version) {
      versions.push_back(*amendment.version);
    }
  }
  for (const Entrant& entrant : versions) {
    verify_copy(entrant.copy_record, entrant.name, folder, found);
  }
  if (plan.version > 1) {
    verify_game_copy(*plan.match.game, folder, found);
  }
}

Json printed_standings(const Record& record) {
  return parse_json(json_text(standings_json(record, standings_of(record.tournament()))));
}

void compare_standings(const Json& claimed, const Json& counted, const std::string& source,
                       Verification& found) {
  const Json& rows = array_field(claimed, "standings");
  if (field(claimed, "matches") != counted["matches"] ||
      rows.size() != counted["standings"].size()) {
    found.differences.push_back(
        fmt::format("{} has {} matches and {} agents, and the logs give {} and {}", source,
                    dump(claimed["matches"]), rows.size(), dump(counted["matches"]),
                    counted["standings"].size()));
    return;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Json& own = counted["standings"][i];
    for (const char* figure : kCountedFigures) {
      if (own.contains(figure) && field(rows[i], figure) != own[figure]) {
        found.differences.push_back(fmt::format("{} has {} {} in row {}, and the logs give {}",
                                                source, figure, dump(rows[i][figure]), i + 1,
                                                dump(own[figure])));
        break;
      }
    }
  }
}

void check_standings(const Record& record, Verification& found) {
  const Folder& folder = record.folder();
  const Json counted = printed_standings(record);
  if (!record.tournament().is_finished()) {
    found.notes.push_back(fmt::format("the tournament is not finished: {} of {} matches are played",
                                      record.results().size(), record.tournament().total_matches));
  } else if (fs::exists(folder.index())) {
    compare_standings(printed_standings(Record(folder)), counted, folder.index(), found);
  }
  if (!fs::exists(folder.standings())) {
    found.notes.emplace_back("the folder has no stored standings to compare with");
    return;
  }
  try {
    read_event_file(folder.standings(), [&](const Json& stored) {
      const auto amendments = std::ssize(array_field(stored, "amendments"));
      if (amendments > record.tournament().rulings.count() ||
          string_field(stored, "seed_hash") != seed_hash(record.plan())) {
        throw InputError(
            "it has another seed hash than the tournament, or an amendment that the folder lacks");
      }
      // Standings that were stored in mid-run only show how many matches there must be at least.
      const bool is_final =
          bool_field(stored, "finished") || field(stored, "matches") > counted["matches"];
      if (is_final && amendments == record.tournament().rulings.count()) {
        compare_standings(stored, counted, folder.standings(), found);
      }
    });
  } catch (const InputError& error) {
    found.differences.emplace_back(error.what());
  }
}

}  // namespace

void verify(const Folder& folder, const GameSearch& search, Verification& found) {
  const Record record(folder, search, Record::Source::logs);
  check_copies(record, found);
  check_logs(record, search, found);
  check_pairings(record, found);
  check_standings(record, found);
}

}  // namespace agon::judge::tournament

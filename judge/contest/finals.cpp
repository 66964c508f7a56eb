#include "judge/contest/accounts.hpp"
#include "judge/contest/finals.hpp"
#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/entry.hpp"
#include "judge/event/tournament/grades.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::contest {
namespace {

using namespace tournament;

/// The plan that the organiser's choices give, without its entrants.
TournamentPlan finals_plan(const Ladder& ladder, const Json& choices) {
  TournamentPlan plan{
      .match = ladder.settings(),
      .format = parse_format(field_or(choices, "format", string_field, std::string("round-robin"))),
      .games = field_or(choices, "games", int_field, 0),
      .rounds = field_or(choices, "rounds", int_field, 0),
      .table_size = ladder.seats(),
      .separate = field_or(choices, "separate", int_field, 0)};
  plan.match.seed = derive_text(plan.match.seed, "finals");
  plan.match.hosting.agent_limits.clear();  // They are for reference agents, which stay out.
  return plan;
}

int top_of(const Json& choices) { return field_or(choices, "top", int_field, 0); }

Entry enter_finals(const Ladder& ladder, const Json& choices) {
  const Folder folder(finals_folder(ladder));
  return folder.has_settings() ? reenter(folder)
                               : enter({.plan = finals_plan(ladder, choices),
                                        .from = ladder.folder(),
                                        .top = top_of(choices)},
                                       folder);
}

Grades ladder_grades(const Ladder& ladder, const ladder::LadderStandings& standings) {
  Grades grades;
  for (const int version : best_versions(ladder, standings, 0)) {
    const Standing& row = standings.figures[version];
    const bool is_tied = !grades.entrants.empty() && grades.entrants.back().row.rank == row.rank;
    const int place = row.rank == 0 ? 0 : static_cast<int>(grades.entrants.size()) + 1;
    const int rank = is_tied ? grades.entrants.back().rank : place;
    grades.entrants.push_back(
        {standings.versions[version].team, {}, rank, 0, row, marks_of(ladder, standings, version)});
  }
  return grades;
}

}  // namespace

fs::path finals_folder(const Ladder& ladder) { return ladder.folder() / "finals"; }

bool has_finals(const Ladder& ladder) { return Folder(finals_folder(ladder)).has_settings(); }

std::string finals_seed_hash(const Ladder& ladder) {
  return seed_hash(finals_plan(ladder, Json::object()));
}

void order_finals(const Ladder& ladder, Database& database, const Json& choices) {
  if (!has_finals(ladder)) {
    if (!read_settings(database).is_frozen()) {
      throw Refusal(
          409, "The finals need frozen versions. Set a deadline, and wait until it has passed.");
    }
    if (database.number("SELECT count(*) FROM submissions WHERE status IN ('queued', 'checking')") >
        0) {
      throw Refusal(409,
                    "Some uploads that came before the deadline are still being checked. Try again "
                    "when the queue is empty.");
    }
    TournamentPlan trial = finals_plan(ladder, choices);
    trial.entrants.resize(
        best_versions(ladder, ladder::standings_of(ladder), top_of(choices)).size());
    with_defaults(trial, std::nullopt);
  }
  database.run("INSERT OR REPLACE INTO settings VALUES ('finals', ?)", {dump(choices)});
}

bool are_finals_ordered(Database& database) {
  return database.number("SELECT count(*) FROM settings WHERE name = 'finals'") > 0;
}

void play_finals(const Ladder& ladder, const Execution& execution,
                 const ProgressFunction& on_progress) {
  Database database = ladder.open();
  const auto withdraw_order = [&] { database.run("DELETE FROM settings WHERE name = 'finals'"); };
  try {
    Entry entry = enter_finals(
        ladder, parse_json(database.row("SELECT value FROM settings WHERE name = 'finals'")
                               .at("value")
                               .get<std::string>()));
    play_tournament(entry.record, execution, on_progress);
  } catch (...) {
    withdraw_order();
    throw;
  }
  withdraw_order();
}

void disqualify(const Ladder& ladder, Database& database, const std::string& team,
                const std::string& why) {
  require_not_disqualified(database, team);
  bool must_resume = false;
  if (has_finals(ladder)) {
    Record record{Folder(finals_folder(ladder))};
    const auto& entrants = record.plan().entrants;
    const auto entrant = std::ranges::find(entrants, team, &Entrant::name);
    if (entrant != entrants.end() && !record.tournament().rulings.is_disqualified(
                                         static_cast<int>(entrant - entrants.begin()))) {
      amend(record, {.kind = Amendment::Kind::disqualify, .why = why, .agent = team});
      must_resume = !record.tournament().is_finished();
    }
  }
  database.transaction([&] {
    database.run("UPDATE teams SET is_disqualified = 1 WHERE name = ?", {team});
    for (const OrderedJson& version :
         database.rows("SELECT id FROM versions WHERE team = ?", {team})) {
      set_state(database, version["id"], ladder::Version::State::struck);
    }
    announce(database, fmt::format("{} is disqualified, and its games are struck out. Reason: {}",
                                   team, why));
    if (must_resume) {
      order_finals(ladder, database, Json::object());
    }
  });
}

std::string grades_csv(const Ladder& ladder, Database& database,
                       const ladder::LadderStandings& standings) {
  Grades grades = ladder_grades(ladder, standings);
  std::vector<Record> finals;
  if (has_finals(ladder) &&
      finals.emplace_back(Folder(finals_folder(ladder))).tournament().is_finished()) {
    // The finalists come first. The others keep their order on the ladder.
    Grades both = grades_of(finals, {});
    std::erase_if(both.entrants, [](const Grade& grade) { return grade.rank == 0; });
    for (Grade& grade : both.entrants) {
      grade.stage = 1;
    }
    std::erase_if(grades.entrants, [&](const Grade& grade) {
      return std::ranges::count(both.entrants, grade.agent, &Grade::agent) > 0;
    });
    const auto in_finals = std::ssize(both.entrants);
    for (Grade grade : grades.entrants) {
      // Teams that share a rank on the ladder share it here too.
      const auto is_ahead = [&](const Grade& other) {
        return other.rank > 0 && other.rank < grade.rank;
      };
      grade.rank =
          grade.rank == 0
              ? 0
              : static_cast<int>(in_finals + std::ranges::count_if(grades.entrants, is_ahead) + 1);
      both.entrants.push_back(std::move(grade));
    }
    grades = std::move(both);
  }
  for (const OrderedJson& team : database.rows("SELECT name FROM teams WHERE is_disqualified")) {
    Grade& grade = grades.entrants.emplace_back();
    grade.agent = team["name"];
    grade.marks = {"disqualified"};
  }
  for (const OrderedJson& user : database.rows(
           "SELECT login, name, class, team FROM users WHERE NOT is_organiser ORDER BY login")) {
    const auto grade =
        std::ranges::find(grades.entrants, user["team"].get<std::string>(), &Grade::agent);
    (grade == grades.entrants.end() ? grades.without_agent : grade->students)
        .push_back({user["login"], user["name"], user["class"]});
  }
  return tournament::grades_csv(grades);
}

}  // namespace agon::judge::contest

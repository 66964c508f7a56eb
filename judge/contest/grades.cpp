#include "judge/contest/events.hpp"
#include "judge/event/tournament/grades.hpp"

namespace agon::judge::contest {
namespace {

using tournament::Grade;
using tournament::Grades;

Grade grade_of(const std::string& team, const Json& figures) {
  Grade grade{.agent = team, .rank = figures["rank"], .marks = figures["marks"]};
  grade.row = {
      .games = figures["games"],
      .wins = figures["wins"],
      .draws = figures["draws"],
      .losses = figures["losses"],
      .forfeits = figures["forfeits"],
      .total_score = figures["total_score"],
      .points = figures["points"],
      .rating = {.elo = figures["elo"].is_null() ? stats::kUnknown : figures["elo"].get<double>()}};
  return grade;
}

/// Puts teams from the ladder after those in `grades`. Teams that share a rank there share it here.
void append_ranked(std::vector<Grade> rest, Grades& grades) {
  std::ranges::stable_sort(
      rest, {}, [](const Grade& grade) { return grade.rank > 0 ? grade.rank : INT_MAX; });
  auto place = static_cast<int>(std::ranges::count_if(grades.entrants, &Grade::rank));
  for (int rank_above = 0; Grade& grade : rest) {
    const bool is_tied = std::exchange(rank_above, grade.rank) == grade.rank;
    ++place;
    if (grade.rank > 0) {
      grade.rank = is_tied ? grades.entrants.back().rank : place;
    }
    grades.entrants.push_back(std::move(grade));
  }
}

Grades ladder_grades(const Ladder& ladder) {
  const ladder::LadderStandings standings = standings_of(ladder);
  std::vector<Grade> rows;
  for (const int version : best_versions(ladder, standings, 0)) {
    rows.push_back(grade_of(standings.versions[version].team,
                            parse_json(json_text(ladder_figures(ladder, standings, version)))));
  }
  Grades grades;
  append_ranked(rows, grades);
  return grades;
}

/// The event's entrants come first. The others have their order on the ladder at the freeze.
Grades event_grades(const Ladder& ladder, Database& database, const Event& event) {
  const auto stages = list_of(tournament::tournaments_in(ladder.folder() / event.folder),
                              [](const auto& folder) { return tournament::Record(folder); });
  Grades grades = grades_of(stages, {});
  const auto names = new_names_in(database, event);
  for (Grade& grade : grades.entrants) {
    grade.agent = names.contains(grade.agent) ? names.at(grade.agent) : grade.agent;
    ++grade.stage;
  }
  std::vector<Grade> rest;
  for (const OrderedJson& row :
       database.rows("SELECT team, on_ladder FROM entrants JOIN teams ON teams.name = team WHERE "
                     "event = ? AND NOT is_disqualified ORDER BY entrants.rowid",
                     {event.id})) {
    if (std::ranges::count(grades.entrants, row["team"].get<std::string>(), &Grade::agent) == 0) {
      rest.push_back(grade_of(row["team"], parse_json(row["on_ladder"].get<std::string>())));
    }
  }
  append_ranked(rest, grades);
  return grades;
}

}  // namespace

OrderedJson ladder_figures(const Ladder& ladder, const ladder::LadderStandings& standings,
                           int version) {
  const tournament::Standing& row = standings.figures.at(version);
  const auto played = std::ranges::find_if(standings.order, [&](int other) {
    return standings.versions[other].team == standings.versions[version].team;
  });
  return {{"rank", played == standings.order.end() ? static_cast<int>(standings.order.size()) + 1
                                                   : standings.figures[*played].rank},
          {"games", row.games},
          {"wins", row.wins},
          {"draws", row.draws},
          {"losses", row.losses},
          {"forfeits", row.forfeits},
          {"total_score", row.total_score},
          {"points", row.points},
          {"elo", row.rating.elo},
          {"marks", marks_of(ladder, standings, version)}};
}

std::string grades_csv(const Ladder& ladder, Database& database,
                       const std::optional<Event>& event) {
  const bool is_final = event && event->state == "finished";
  Grades grades = is_final ? event_grades(ladder, database, *event) : ladder_grades(ladder);
  for (const std::string& team : database.texts("SELECT name FROM teams WHERE is_disqualified")) {
    if (std::ranges::count(grades.entrants, team, &Grade::agent) == 0) {
      grades.entrants.push_back({.agent = team, .marks = {"disqualified"}});
    }
  }
  for (const OrderedJson& user :
       database.rows("SELECT login, name, class, CASE WHEN ?1 THEN coalesce((SELECT team FROM "
                     "members WHERE event = ?1 AND user = id), '') ELSE team END AS team "
                     "FROM users WHERE NOT is_deleted AND (NOT is_organiser OR is_listed OR "
                     "users.team != '') ORDER BY login",
                     {is_final ? event->id : 0})) {
    const auto grade =
        std::ranges::find(grades.entrants, user["team"].get<std::string>(), &Grade::agent);
    (grade == grades.entrants.end() ? grades.without_agent : grade->students)
        .push_back({user["login"], user["name"], user["class"]});
  }
  return tournament::grades_csv(grades);
}

}  // namespace agon::judge::contest

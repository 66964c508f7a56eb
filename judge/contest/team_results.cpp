#include "judge/contest/team_results.hpp"
#include "judge/event/results/merit.hpp"

namespace agon::judge::contest {
namespace {

using ladder::MatchId;

constexpr int kShown = 10;
constexpr int kMostMatches = 2000;

/// One match of the team, against one opponent.
struct Meeting {
  MatchId match;
  std::string opponent;
  std::string map;
  int sign = 0;  ///< 1 for a win, and -1 for a loss.
};

const char* outcome_of(int sign) { return std::array{"lost", "drawn", "won"}.at(sign + 1); }

/// The latest first. `where` is an SQL condition on the team's seat `own` and on its set.
std::vector<Meeting> meetings_of(const Ladder& ladder, Database& database, const std::string& where,
                                 SqlValues values) {
  const bool is_solo = ladder.seats() == 1;
  const GameInfo& game = ladder.settings().game->info();
  std::vector<Meeting> meetings;
  for (Statement rows = database.prepare(
           fmt::format("SELECT own.set_id, own.leg, seed, team, own.rank, other.rank, own.score, "
                       "other.score, own.verdict, other.verdict FROM seats AS own "
                       "CROSS JOIN sets ON sets.id = own.set_id CROSS JOIN seats AS other ON "
                       "other.set_id = own.set_id AND other.version != own.version {} "
                       "CROSS JOIN versions ON versions.id = other.version WHERE sets.state = "
                       "'done' AND versions.state != 'struck' AND {} "
                       "ORDER BY own.set_id DESC, own.leg LIMIT {}",
                       is_solo ? "" : "AND other.leg = own.leg", where, kMostMatches),
           values);
       rows.step();) {
    const auto seat = [&](int side) {
      return tournament::Played::Seat{0, rows.integer(4 + side), rows.real(6 + side), 0,
                                      parse_verdict(rows.text(8 + side))};
    };
    const std::partial_ordering order = is_solo
                                            ? merit_of(game, seat(0)) <=> merit_of(game, seat(1))
                                            : std::partial_ordering(seat(1).rank <=> seat(0).rank);
    const std::vector<Json>& maps = ladder.settings().maps;
    meetings.push_back({{rows.wide(0), rows.integer(1)},
                        std::string(rows.text(3)),
                        maps.empty() || !game.shows_map
                            ? ""
                            : string_field(maps[rows.wide(2) % maps.size()], "name"),
                        int{std::is_gt(order)} - int{std::is_lt(order)}});
  }
  return meetings;
}

/// The first `most` matches. A match is lost if any opponent was ahead.
OrderedJson matches_json(const std::vector<Meeting>& meetings, int most = kMostMatches) {
  OrderedJson matches = OrderedJson::array();
  for (int worst = 0; const Meeting& each : meetings) {
    const bool is_new = matches.empty() || matches.back()["id"] != each.match.text();
    if (is_new && std::ssize(matches) == most) {
      break;
    }
    if (is_new || each.sign < worst) {
      worst = each.sign;
      (is_new ? matches.emplace_back() : matches.back()) = {{"id", each.match.text()},
                                                            {"outcome", outcome_of(worst)},
                                                            {"opponent", each.opponent},
                                                            {"map", each.map}};
    }
  }
  return matches;
}

OrderedJson totals_by(const std::vector<Meeting>& meetings, std::string Meeting::* key) {
  std::map<std::string, std::array<int, 3>> totals;
  for (const Meeting& each : meetings) {
    ++totals[each.*key].at(each.sign + 1);
  }
  totals.erase("");
  return json_list(totals, [](const auto& each) {
    return OrderedJson{{"name", each.first},
                       {"wins", each.second[2]},
                       {"draws", each.second[1]},
                       {"losses", each.second[0]}};
  });
}

}  // namespace

OrderedJson team_results(const Ladder& ladder, Database& database,
                         const ladder::LadderStandings& standings, const std::string& team) {
  const std::vector<Meeting> meetings =
      meetings_of(ladder, database,
                  "own.version = (SELECT id FROM versions WHERE team = ? AND state = 'active') AND "
                  "own.set_id >= ? AND challenger = ''",
                  {team, standings.season.first});
  std::vector<Meeting> lost = meetings;
  std::erase_if(lost, [](const Meeting& each) { return each.sign >= 0; });
  OrderedJson forfeits = database.rows(
      "SELECT forfeits.set_id, forfeits.leg, name AS version, turn, detail, (SELECT verdict FROM "
      "seats WHERE set_id = forfeits.set_id AND leg = forfeits.leg "
      "AND version = forfeits.version AND verdict != 'ok') AS verdict FROM versions CROSS JOIN "
      "forfeits ON forfeits.version = id "
      "WHERE team = ? AND forfeits.set_id >= ? ORDER BY forfeits.set_id DESC LIMIT ?",
      {team, standings.season.first, kShown});
  for (OrderedJson& each : forfeits) {
    each["id"] = MatchId{each["set_id"], each["leg"]}.text();
  }
  return {{"forfeits", forfeits},
          {"losses", matches_json(lost, kShown)},
          {"by_opponent", totals_by(meetings, &Meeting::opponent)},
          {"by_map", totals_by(meetings, &Meeting::map)}};
}

OrderedJson matches_of(const Ladder& ladder, Database& database,
                       const ladder::LadderStandings& standings, const std::string& team) {
  return matches_json(
      meetings_of(ladder, database,
                  "own.version IN (SELECT id FROM versions WHERE team = ?) AND own.set_id >= ?",
                  {team, standings.season.first}));
}

OrderedJson challenges_of(const Ladder& ladder, Database& database, const std::string& team) {
  OrderedJson challenges = database.rows(
      "SELECT own.id, own.state, versions.name AS opponent, "
      "json_extract(lineup, '$[0]') AS version, (SELECT count(*) FROM sets "
      "WHERE state = 'open' AND challenger != '' AND id <= own.id) AS place_in_queue "
      "FROM sets AS own JOIN versions ON versions.id = json_extract(lineup, '$[1]') "
      "WHERE challenger = ? AND challenger != '' ORDER BY own.id DESC LIMIT ?",
      {team, kShown});
  for (OrderedJson& each : challenges) {
    each["matches"] =
        matches_json(meetings_of(ladder, database, "own.set_id = ? AND own.version = ?",
                                 {each["id"].get<std::int64_t>(), each["version"].get<int>()}));
  }
  return challenges;
}

}  // namespace agon::judge::contest

#include "judge/event/ladder/verify.hpp"

namespace agon::judge::ladder {
namespace {

constexpr int kSetsAtOnce = 1000;

/// Throws InputError if the log differs from the database's row `match`.
void check_match(const Ladder& ladder, const OrderedJson& match,
                 const std::map<int, std::string>& hashes, const HeaderRecord& header,
                 const ResultRecord& result) {
  require_played_as(header, ladder.spec_of({match["id"], match["leg"]}, match["seed"]));
  const Json seats = parse_json(match["seats"].get<std::string>());
  if (result.seats.size() != seats.size()) {
    throw InputError("its number of seats is not that of this match");
  }
  for (const Json& stored : seats) {
    const SeatResult& logged = result.seats.at(stored[0]);
    // SQLite writes a number in JSON with 15 digits.
    const bool has_score =
        std::abs(logged.score - stored[3].get<double>()) <= 1e-12 * std::abs(logged.score);
    if (header.agents.at(stored[0]).hash != hashes.at(stored[1]) || logged.rank != stored[2] ||
        !has_score || to_string(logged.verdict) != stored[4].get<std::string>()) {
      throw InputError(
          fmt::format("the database has another version or result in seat {}", dump(stored[0])));
    }
  }
}

void verify_edition(const Ladder& ladder, const std::map<int, std::string>& hashes,
                    Verification& found) {
  Database database = ladder.open();
  const SetRange sets = read_edition(database, ladder.edition()).sets;
  const std::int64_t last = database.number("SELECT max(finished) FROM sets");
  verify_game_copy(*ladder.shown_game(), ladder.folder(), found);
  for (std::int64_t done = 0; done < last; done += kSetsAtOnce) {
    const OrderedJson matches = database.rows(
        "SELECT id, leg, seed, json_group_array(json_array(seat, version, rank, score, verdict)) "
        "AS seats "
        "FROM sets JOIN seats ON set_id = id WHERE finished > ? AND finished <= ? AND +id >= ? AND "
        "+id < ? GROUP BY id, leg",
        {done, std::min(last, done + kSetsAtOnce), sets.first, sets.end});
    std::vector<LogCheck> logs;
    for (const OrderedJson& match : matches) {
      const MatchId id{match["id"], match["leg"]};
      logs.push_back(
          {ladder.log(id), id.text(),
           std::bind_front(check_match, std::cref(ladder), std::cref(match), std::cref(hashes))});
    }
    verify_logs(logs, ladder.games(), found);
  }
  if (const auto lacking = database.number(
          "SELECT count(*) FROM sets WHERE state = 'done' AND "
          "(SELECT count(*) FROM seats WHERE set_id = id) != ? AND id >= ? AND id < ?",
          {ladder.set_size() * ladder.seats(), sets.first, sets.end});
      lacking > 0) {
    found.differences.push_back(
        fmt::format("{} finished sets lack results in the database", lacking));
  }
}

}  // namespace

void verify(const Ladder& ladder, Verification& found) {
  Database database = ladder.open();
  std::set<std::int64_t> unknown = ladder.logged_sets();
  for (Statement rows = database.prepare("SELECT id FROM sets WHERE lineup != '[]'");
       rows.step();) {
    unknown.erase(rows.wide(0));
  }
  std::map<int, std::string> hashes;
  for (Statement rows = database.prepare("SELECT id, name, kept FROM versions"); rows.step();) {
    const Json record = parse_json(rows.text(2));
    hashes[rows.integer(0)] = string_field(record, "hash");
    verify_copy(record, std::string(rows.text(1)), ladder.folder(), found);
  }
  for (int edition = 1; edition <= ladder.edition(); ++edition) {
    verify_edition(Ladder(ladder.folder(), edition), hashes, found);
  }
  if (!unknown.empty()) {
    found.differences.push_back(fmt::format(
        "the database lacks {} sets that have logs, such as {}. It may be an older copy",
        unknown.size(), MatchId{*unknown.begin()}.text()));
  }
}

}  // namespace agon::judge::ladder

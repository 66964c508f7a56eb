#include "judge/event/ladder/verify.hpp"
#include "judge/game/replay.hpp"
#include "judge/platform/places.hpp"
#include "judge/store/kept.hpp"

#include <agon/learn/parallel.hpp>

namespace agon::judge::ladder {
namespace {

constexpr int kSetsAtOnce = 1000;

/// Returns whether it could replay the log. Throws InputError at a difference.
bool check_match(const Ladder& ladder, const OrderedJson& match,
                 const std::map<int, std::string>& hashes) {
  const MatchId id{match["id"], match["leg"]};
  const std::unique_ptr<Playback> playback =
      ladder.game_of(ladder.log(id))->open_log(ladder.log(id));
  require_played_as(playback->header(), ladder.spec_of(id, match["seed"]));
  auto* replay = dynamic_cast<Replay*>(playback.get());
  const std::optional<ResultRecord> result =
      replay != nullptr ? replay->verify() : LogReader(ladder.log(id)).find_result();
  const Json seats = parse_json(match["seats"].get<std::string>());
  if (!result || result->seats.size() != seats.size()) {
    throw InputError("its number of seats is not that of this match");
  }
  for (const Json& stored : seats) {
    const SeatResult& logged = result->seats.at(stored[0]);
    // SQLite writes a number in JSON with 15 digits.
    const bool has_score =
        std::abs(logged.score - stored[3].get<double>()) <= 1e-12 * std::abs(logged.score);
    if (playback->header().agents.at(stored[0]).hash != hashes.at(stored[1]) ||
        logged.rank != stored[2] || !has_score ||
        to_string(logged.verdict) != stored[4].get<std::string>()) {
      throw InputError(
          fmt::format("the database has another version or result in seat {}", dump(stored[0])));
    }
  }
  return replay != nullptr;
}

}  // namespace

tournament::Verification verify(const Ladder& ladder) {
  tournament::Verification found;
  Database database = ladder.open();
  const std::int64_t last = database.number("SELECT max(finished) FROM sets");
  std::set<std::int64_t> unknown = ladder.logged_sets();
  for (Statement rows = database.prepare("SELECT id FROM sets WHERE lineup != '[]'");
       rows.step();) {
    unknown.erase(rows.wide(0));
  }
  std::map<int, std::string> hashes;
  for (Statement rows = database.prepare("SELECT id, name, kept FROM versions"); rows.step();) {
    const Json kept = parse_json(rows.text(2));
    hashes[rows.integer(0)] = string_field(kept, "hash");
    if (!is_kept_whole(kept, ladder.folder())) {
      found.differences.push_back(
          fmt::format("the files of {} are missing or altered", rows.text(1)));
    }
  }
  ladder.shown_game()->prepare();
  std::mutex mutex;
  long unreplayed = 0;
  for (std::int64_t done = 0; done < last; done += kSetsAtOnce) {
    const OrderedJson matches = database.rows(
        "SELECT id, leg, seed, json_group_array(json_array(seat, version, rank, score, verdict)) "
        "AS seats "
        "FROM sets JOIN seats ON set_id = id WHERE finished > ? AND finished <= ? GROUP BY id, leg",
        {done, std::min(last, done + kSetsAtOnce)});
    parallel_for(static_cast<int>(matches.size()), host_cores(), [&](int i) {
      try {
        const bool is_replayed = check_match(ladder, matches[i], hashes);
        const std::scoped_lock lock(mutex);
        ++(is_replayed ? found.replayed : unreplayed);
      } catch (const InputError& error) {
        const std::scoped_lock lock(mutex);
        found.differences.push_back(fmt::format(
            "{}: {}", MatchId{matches[i]["id"], matches[i]["leg"]}.text(), error.what()));
      }
    });
  }
  if (const auto lacking = database.number("SELECT count(*) FROM sets WHERE state = 'done' AND "
                                           "(SELECT count(*) FROM seats WHERE set_id = id) != ?",
                                           {ladder.set_size() * ladder.seats()});
      lacking > 0) {
    found.differences.push_back(
        fmt::format("{} finished sets lack results in the database", lacking));
  }
  if (!unknown.empty()) {
    found.differences.push_back(fmt::format(
        "the database lacks {} sets that have logs, such as {}. It may be an older copy",
        unknown.size(), MatchId{*unknown.begin()}.text()));
  }
  if (unreplayed > 0) {
    found.notes.push_back(fmt::format(
        "{} logs are of a game that cannot be replayed, so their results are taken as they stand",
        unreplayed));
  }
  return found;
}

}  // namespace agon::judge::ladder

#include "judge/event/results/verification.hpp"
#include "judge/game/replay.hpp"
#include "judge/log/audience.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/copies.hpp"

#include <agon/threads/parallel.hpp>

#include <atomic>

namespace agon::judge {
namespace {

/// Returns whether the log could be replayed.
bool verify_log(const LogCheck& each, const GameVersions& games) {
  LogReader reader(each.log);
  const std::optional<ResultRecord> result = reader.find_result();
  if (!result) {
    throw InputError("it is cut off");
  }
  each.check(reader.header(), *result);
  if (reader.header().context.contains(kOptionsWithheld)) {
    return false;
  }
  const std::unique_ptr<Playback> playback = games.of(reader.header())->open_log(each.log);
  auto* replay = dynamic_cast<Replay*>(playback.get());
  if (replay != nullptr) {
    replay->verify();
  }
  return replay != nullptr;
}

}  // namespace

GameVersions::GameVersions(const EventFolder& folder, GameSearch search)
    : search_(std::move(search)) {
  search_.event = folder.path();
  folder.read([&](const Json& json) {
    current_ = recall_game(string_field(json, "game"), json, search_);
    if (folder.kind() != EventKind::tournament) {
      earlier_ = field_or(json, "earlier_games", strings_field, Command());
    }
  });
}

GamePtr GameVersions::of(const HeaderRecord& header) const {
  const std::string hash =
      header.context.contains("external") ? string_field(header.context["external"], "hash") : "";
  if (hash == current_->hash()) {
    return current_;
  }
  if (earlier_ && std::ranges::count(*earlier_, hash) == 0) {
    throw InputError("it was judged by a game that this event never had");
  }
  const std::scoped_lock lock(mutex_);
  GamePtr& game = by_hash_[hash];
  return game = game ? game : recall_game(header.game, header.context, search_);
}

void verify_logs(const std::vector<LogCheck>& logs, const GameVersions& games,
                 Verification& found) {
  games.current()->prepare();
  std::vector<std::string> faults(logs.size());
  std::atomic<long> replayed = 0;
  parallel_for(static_cast<int>(logs.size()), host_cores(), [&](int i) {
    try {
      replayed += verify_log(logs[i], games) ? 1 : 0;
    } catch (const InputError& error) {
      faults[i] = fmt::format("{}: {}", logs[i].name, error.what());
    } catch (const GameError& error) {
      faults[i] = fmt::format("{}: {}", logs[i].name, error.what());
    }
    if (i % 100 == 0) {
      report::status(fmt::format("{}/{} logs", i, logs.size()));
    }
  });
  report::status("");
  std::erase(faults, "");
  found.replayed += replayed;
  found.unreplayed += std::ssize(logs) - replayed - std::ssize(faults);
  std::ranges::move(faults, std::back_inserter(found.differences));
}

void verify_numbered_logs(const EventFolder& folder, const std::function<MatchSpec(int)>& match_of,
                          const GameVersions& games, Verification& found) {
  std::vector<LogCheck> logs;
  for (const int number : folder.logs().match_numbers()) {
    const MatchSpec spec = match_of(number);
    const auto check = [spec](const HeaderRecord& header, const ResultRecord& /*result*/) {
      require_played_as(header, spec);
      if (!std::ranges::equal(header.agents, spec.seats, {}, &AgentRecord::hash,
                              &SeatSpec::agent)) {
        throw InputError("its agents are not those of this match");
      }
    };
    logs.push_back({folder.logs().log_of(spec.id), spec.id, check});
  }
  verify_logs(logs, games, found);
}

void verify_copy(const Json& record, const std::string& name, const fs::path& folder,
                 Verification& found) {
  if (!record.is_null() && !has_field(record, "failure") && !is_copy_whole(record, folder)) {
    found.differences.push_back(fmt::format("the files of {} in {} are missing or altered", name,
                                            (folder / "agents").string()));
  }
}

void verify_game_copy(const GameType& game, const fs::path& folder, Verification& found) {
  if (const fs::path copy = folder / "game" / game.hash();
      !game.is_built_in() && fs::exists(folder / "game") &&
      (!fs::exists(copy) || Snapshot(copy, {}).hash() != game.hash())) {
    found.differences.push_back(
        fmt::format("the game's files in {} are missing or altered", copy.string()));
  }
}

}  // namespace agon::judge

#include "judge/event/selfplay/selfplay.hpp"
#include "judge/event/selfplay/shard.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/report.hpp"

#include <algorithm>

namespace agon::judge::selfplay {
namespace {

/// The numbers of the games of one shard, without `end`.
struct GameRange {
  int first = 0;
  int end = 0;

  [[nodiscard]] std::string file() const {
    return fmt::format("games-{:09}-{:09}.npz", first, end - 1);
  }
};

/// The shards in the folder, by their first games.
std::map<int, GameRange> written_shards(const fs::path& folder) {
  std::map<int, GameRange> shards;
  for (const fs::path& file : list_folder(folder)) {
    const std::string stem = file.stem().string();
    const auto parts = split(stem, '-');
    const int first = parse_number<int>(parts[parts.size() == 3 ? 1 : 0]).value_or(0);
    const GameRange games{first,
                          std::min(parse_number<int>(parts.back()).value_or(0), kMaxGames) + 1};
    if (first >= 0 && first < games.end && games.file() == file.filename()) {
      shards[first] = games;
    }
  }
  return shards;
}

SelfPlaySettings read_selfplay(const EventFolder& folder, const GameSearch& search) {
  SelfPlaySettings settings;
  folder.read_settings(settings.match, search, selfplay_table(settings));
  return settings;
}

std::string id_of_game(int game) { return fmt::format("g{:09}", game); }

/// Gives the games that are in no shard, in order.
class ShardScheduler final : public Scheduler {
 public:
  ShardScheduler(const SelfPlaySettings& settings, std::vector<SeatSpec> agents,
                 std::map<int, GameRange> written)
      : settings_(&settings), agents_(std::move(agents)), written_(std::move(written)) {}

  /// The agents move on by one seat from game to game.
  [[nodiscard]] std::vector<int> lineup(int game) const {
    std::vector<int> agents(settings_->seats);
    std::ranges::generate(agents, [&] { return static_cast<int>(game++ % std::ssize(agents_)); });
    return agents;
  }

  [[nodiscard]] MatchSpec match(int game) const {
    const MatchSettings& match = settings_->match;
    return match.spec(id_of_game(game),
                      match.game->derive_seed(match.seed, "selfplay " + id_of_game(game)),
                      seats_of(lineup(game), agents_), game);
  }

  std::optional<MatchSpec> next() override {
    if (next_ == end_) {
      for (; written_.contains(next_); next_ = written_[next_].end) {
      }
      const auto later = written_.lower_bound(next_);
      end_ = std::max(next_, std::min({next_ + settings_->shard_games, settings_->games,
                                       later == written_.end() ? kMaxGames : later->first}));
      if (next_ == end_) {
        return std::nullopt;
      }
      open_[end_] = {{next_, end_}, end_ - next_};
    }
    return match(next_++);
  }

  void record(const MatchOutcome& outcome) override {
    const auto shard = open_.upper_bound(number_of_match(outcome.spec.id));
    if (outcome.result && --shard->second.games_left == 0) {
      finished.push_back(open_.extract(shard).mapped().games);
    }
  }

  /// The shards whose games are all played, and that wait to be packed.
  std::deque<GameRange> finished;

 private:
  struct OpenShard {
    GameRange games;
    int games_left = 0;
  };

  const SelfPlaySettings* settings_;
  std::vector<SeatSpec> agents_;
  std::map<int, GameRange> written_;
  std::map<int, OpenShard> open_;  ///< By `end`.
  int next_ = 0;
  int end_ = 0;
};

void pack_shard(const GameRange& games, const ShardScheduler& scheduler, const GamePtr& game,
                const EventFolder& folder, Summary& summary) {
  const auto log_of = [&](int number) { return folder.logs().log_of(id_of_game(number)); };
  Shard shard;
  for (int number = games.first; number < games.end; ++number) {
    shard.add(log_of(number), game, number, scheduler.lineup(number));
  }
  shard.write(folder.path() / games.file());
  for (int number = games.first; number < games.end; ++number) {
    const ResultRecord result = LogReader(log_of(number)).find_result().value_or(ResultRecord());
    summary.moves += result.turns;
    // The log of a forfeit stays, since it tells what went wrong.
    if (std::ranges::count(result.seats, Verdict::ok, &SeatResult::verdict) <
        std::ssize(result.seats)) {
      ++summary.forfeits;
    } else {
      fs::remove(log_of(number));
    }
  }
  summary.games += games.end - games.first;
  ++summary.shards;
}

void set_damaged_shards_aside(const fs::path& folder) {
  for (const auto& [first, games] : written_shards(folder)) {
    if (const fs::path file = folder / games.file(); !is_whole_zip(file)) {
      move_to_free_name(file, folder / "damaged");
      report::warning(fmt::format("{} is damaged, so it is made again", file.string()));
    }
  }
}

}  // namespace

SettingsTable selfplay_table(SelfPlaySettings& settings) {
  return {{"games", "--games N", &settings.games, "In all (default 100); raise it to go on", 1,
           kMaxGames, Storage::published, /*may_change=*/true},
          {"shard_games", "--shard-games N", &settings.shard_games,
           "Games in one file (default 100)", 1, 1'000'000, Storage::published,
           /*may_change=*/true},
          {"seats", "--seats N", &settings.seats, "Of each game, if the game leaves a choice", 1,
           kMaxSeats}};
}

Summary count_shards(const EventFolder& folder) {
  Summary summary;
  for (const auto& [first, games] : written_shards(folder.path())) {
    summary.games += games.end - first;
    ++summary.shards;
  }
  return summary;
}

Summary play_games(const EventFolder& folder, const Execution& execution,
                   const ProgressFunction& on_progress) {
  const SelfPlaySettings settings = read_selfplay(folder, {.to_play = true});
  const MatchSettings& match = settings.match;
  LogFolder logs = folder.logs();
  if (!execution.shard) {
    logs.set_damaged_aside();
    set_damaged_shards_aside(folder.path());
  }
  ProgramStore programs(match);
  ShardScheduler scheduler(
      settings, programs.add(rebuild_agents(folder.read_agents(match), match, folder.path())),
      written_shards(folder.path()));
  Summary summary = count_shards(folder);
  long done = summary.games;
  summary.unplayed = execution.run(
      scheduler, programs, logs, folder.path(), match.seed, [&](const MatchOutcome& /*outcome*/) {
        while (!execution.shard && !scheduler.finished.empty()) {
          pack_shard(take_first(scheduler.finished), scheduler, match.game, folder, summary);
        }
        on_progress(++done, settings.games);
      });
  if (!execution.shard) {
    logs.clear_running();
  }
  return summary;
}

void verify(const EventFolder& folder, const GameVersions& games, Verification& found) {
  for (const auto& [first, shard] : written_shards(folder.path())) {
    if (!is_whole_zip(folder.path() / shard.file())) {
      found.differences.push_back(shard.file() + " is damaged; `agon resume` makes it again");
    }
  }
  found.notes.emplace_back("the games in shards have no logs, so only their checksums are checked");
  const SelfPlaySettings settings = read_selfplay(folder, {});
  const auto seat_of = [](const Agent& agent) { return SeatSpec{.agent = agent.hash}; };
  const ShardScheduler scheduler(settings, list_of(folder.read_agents(settings.match), seat_of),
                                 {});
  verify_numbered_logs(folder, [&](int game) { return scheduler.match(game); }, games, found);
}

}  // namespace agon::judge::selfplay

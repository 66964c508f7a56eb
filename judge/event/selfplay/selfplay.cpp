#include "judge/event/selfplay/selfplay.hpp"
#include "judge/event/selfplay/shard.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/kept_settings.hpp"

#include <algorithm>

namespace agon::judge::selfplay {
namespace {

constexpr int kSelfPlayVersion = 1;
constexpr const char* kPlanFile = "selfplay.json";

/// The last game of each shard in the folder, by its first. It moves damaged shards to damaged/.
std::map<int, int> written_shards(const fs::path& folder) {
  std::map<int, int> shards;
  for (const fs::path& file : list_folder(folder)) {
    const std::string stem = file.stem().string();
    const auto parts = split(stem, '-');
    if (file.extension() == ".npz" && parts.size() == 3 && parts[0] == "games") {
      const auto first = parse_number<int>(parts[1]);
      const auto last = parse_number<int>(parts[2]);
      if (!first || !last || *first > *last || *last >= kMaxGames) {
        continue;
      }
      if (is_whole_zip(file)) {
        shards[*first] = *last;
      } else {
        move_to_free_name(file, folder / "damaged");
        report::warning(fmt::format("{} is damaged, so it is made again", file.string()));
      }
    }
  }
  return shards;
}

/// Gives the games in order, and packs each shard when its last game is over.
class ShardScheduler final : public Scheduler {
 public:
  ShardScheduler(const Plan& plan, std::vector<SeatSpec> agents, fs::path folder,
                 const LogFolder& logs)
      : plan_(&plan),
        agents_(std::move(agents)),
        folder_(std::move(folder)),
        logs_(logs.path()),
        written_(written_shards(folder_)) {
    for (const auto& [first, last] : written_) {
      summary.games += last + 1 - first;
      ++summary.shards;
    }
  }

  std::optional<MatchSpec> next() override {
    if (next_ == end_) {
      for (; written_.contains(next_); next_ = written_[next_] + 1) {
      }
      const auto later = written_.lower_bound(next_);
      end_ = std::max(next_, std::min({next_ + plan_->shard_games, plan_->games,
                                       later == written_.end() ? kMaxGames : later->first}));
      if (next_ == end_) {
        return std::nullopt;
      }
      open_[end_] = {.first = next_};
    }
    const int game = next_++;
    std::vector<SeatSpec> seats;
    for (std::map<int, int> copies; const int agent : lineup(game)) {
      seats.push_back(agents_[agent]);
      seats.back().name = name_of_copy(seats.back().name, ++copies[agent]);
    }
    const MatchSettings& match = plan_->match;
    return match.spec(id_of(game), match.game->derive_seed(match.seed, "selfplay " + id_of(game)),
                      std::move(seats), game);
  }

  void record(const MatchOutcome& outcome) override {
    if (!outcome.result) {
      return;
    }
    const auto entry = open_.upper_bound(parse_number<int>(outcome.spec.id.substr(1)).value_or(0));
    auto& [end, shard] = *entry;
    shard.moves += outcome.result->turns;
    shard.forfeits +=
        std::ranges::any_of(outcome.result->seats,
                            [](const SeatResult& seat) { return seat.verdict != Verdict::ok; })
            ? 1
            : 0;
    if (++shard.done == end - shard.first) {
      pack(shard.first, end);
      summary.games += shard.done;
      summary.moves += shard.moves;
      summary.forfeits += shard.forfeits;
      ++summary.shards;
      open_.erase(entry);
    }
  }

  Summary summary;

 private:
  struct OpenShard {
    int first = 0;
    int done = 0;
    long moves = 0;
    long forfeits = 0;
  };

  static std::string id_of(int game) { return fmt::format("g{:09}", game); }

  /// The agents move on by one seat from game to game.
  [[nodiscard]] std::vector<int> lineup(int game) const {
    std::vector<int> agents(plan_->seats);
    std::ranges::generate(agents, [&] { return static_cast<int>(game++ % std::ssize(agents_)); });
    return agents;
  }

  void pack(int first, int end) const {
    const auto log_of = [this](int game) { return logs_ / (id_of(game) + ".jsonl"); };
    Shard shard;
    for (int game = first; game < end; ++game) {
      shard.add(log_of(game), plan_->match.game, game, lineup(game));
    }
    shard.write(folder_ / fmt::format("games-{:09}-{:09}.npz", first, end - 1));
    for (int game = first; game < end; ++game) {
      // The log of a forfeit stays, since it tells what went wrong.
      const auto result = LogReader(log_of(game)).find_result();
      if (result &&
          std::ranges::count(result->seats, Verdict::ok, &SeatResult::verdict) == plan_->seats) {
        fs::remove(log_of(game));
      }
    }
  }

  const Plan* plan_;
  std::vector<SeatSpec> agents_;
  fs::path folder_;
  fs::path logs_;
  std::map<int, int> written_;
  std::map<int, OpenShard> open_;  ///< By the number of the last game, plus one.
  int next_ = 0;
  int end_ = 0;
};

/// The settings that must not change when a run is resumed, named as error messages show them.
Assignments identity(const Plan& plan, const std::vector<std::string>& hashes) {
  Assignments all = plan.match.by_name();
  all.insert(
      {{"--seed", plan.match.seed},
       {"the options", dump(plan.match.options)},
       {"the game's files", plan.match.game->hash()},
       {"--mount", join({plan.match.hosting.mounts.begin(), plan.match.hosting.mounts.end()})},
       {"the agents' files", join(hashes)},
       {"--seats", std::to_string(plan.seats)}});
  return all;
}

}  // namespace

bool Folder::holds_one(const fs::path& path) {
  std::error_code none;
  return fs::exists(path / kPlanFile, none);
}

Folder::Folder(fs::path path) : path_(std::move(path)), lock_(claim_folder(path_, kPlanFile)) {}

Plan Folder::read(Json& agents) const {
  Plan plan;
  read_settings_file(path_ / kPlanFile, kSelfPlayVersion, [&](const Json& json) {
    plan = {read_settings(json, path_), int_field(json, "games"), int_field(json, "seats"),
            int_field(json, "shard_games")};
    const GameInfo& game = plan.match.game->info();
    require_range("seats", plan.seats, game.min_seats, game.max_seats);
    require_range("games", plan.games, 1, kMaxGames);
    require_range("shard_games", plan.shard_games, 1, kMaxGames);
    agents = array_field(json, "agents");
    require_range("the number of agents", std::ssize(agents), 1, kMaxGames);
  });
  return plan;
}

void Folder::begin(Plan plan, std::vector<Agent>& agents) const {
  if (holds_one(path_)) {
    Json records;
    const Plan old = read(records);
    plan.match.seed = plan.match.seed.empty() ? old.match.seed : plan.match.seed;
    plan.match.deals_positions = old.match.deals_positions;
    std::vector<std::string> before;
    for (const Json& record : records) {
      before.push_back(field_or(record, "hash", string_field, std::string()));
    }
    std::vector<std::string> now(agents.size());
    std::ranges::transform(agents, now.begin(), &Agent::hash);
    for (Assignments given = identity(plan, now);
         const auto& [name, value] : identity(old, before)) {
      if (given[name] != value) {
        throw InputError(
            fmt::format("the games in {} differ from these in {}. Give another --out, or go on "
                        "with those: agon resume {}",
                        path_.string(), name, shell_quote(path_)));
      }
    }
  }
  plan.match.seed = plan.match.seed.empty() ? random_token() : plan.match.seed;
  keep_programs(plan.match, agents, path_);
  OrderedJson json{{"version", kSelfPlayVersion}};
  json.update(settings_json(plan.match));
  json.update(OrderedJson{{"games", plan.games},
                          {"seats", plan.seats},
                          {"shard_games", plan.shard_games},
                          {"agents", json_list(agents, agent_json)}});
  write_settings_file(path_ / kPlanFile, json, /*overwrite=*/true);
}

void Folder::set_games(int games) const {
  OrderedJson changed;
  read_settings_file(path_ / kPlanFile, kSelfPlayVersion,
                     [&](const Json& json) { changed = json; });
  changed["games"] = games;
  write_settings_file(path_ / kPlanFile, changed, /*overwrite=*/true);
}

Summary Folder::play(const MakeExecutor& make_executor,
                     const std::function<void(long, long)>& on_game) const {
  Json records;
  const Plan plan = read(records);
  ProgramStore programs(plan.match);
  LogFolder logs(path_ / "matches", path_ / "running");
  logs.set_damaged_aside();
  ShardScheduler scheduler(plan, programs.add(ready_kept_agents(records, plan.match, path_)), path_,
                           logs);
  long done = scheduler.summary.games;
  Unplayed unplayed =
      run_matches(scheduler, *make_executor(plan.match, programs, logs), logs,
                  [&](const MatchOutcome& /*outcome*/) { on_game(++done, plan.games); });
  logs.clear_running();
  scheduler.summary.unplayed = std::move(unplayed);
  return scheduler.summary;
}

}  // namespace agon::judge::selfplay

#include "judge/event/compare/play.hpp"
#include "judge/game/external/manifest.hpp"

namespace agon::judge {
namespace {

/// Away from the scheduler, matches are played in batches. The first has enough for a clear lead,
/// and for every task.
int first_batch(const Execution& execution) {
  constexpr int kLeastMatches = 64;
  constexpr int kMatchesPerJob = 4;
  if (execution.slurm) {
    return std::max(kLeastMatches, kMatchesPerJob * execution.slurm->tasks * execution.slurm->jobs);
  }
  return execution.shard ? std::max(kLeastMatches, kMatchesPerJob * execution.shard->count)
                         : kMaxComparedGames;
}

/// Where the match of that number is in the comparison's tournament, and what happened in it.
std::pair<tournament::Slot, tournament::Played> as_played(const ComparisonSettings& settings,
                                                          int number, const ResultRecord& result) {
  const bool is_solo = settings.table_size() == 1;
  const int leg = number % settings.legs();
  tournament::Played played{.seats = tournament::played_seats(result),
                            .rules = tournament::rules_of(settings.match.game->hash()),
                            .forfeits_earn = false};
  for (int seat = 0, copy = 0; tournament::Played::Seat& each : played.seats) {
    each.agent = seat++ == leg ? 0 : ++copy;
  }
  return {{1, is_solo ? leg : 0, is_solo ? number / 2 : number}, played};
}

}  // namespace

SettingsTable comparison_table(ComparisonSettings& settings) {
  return {
      {"games", "--games N", &settings.max_games, "Give up after so many (default 1000)", 1,
       kMaxComparedGames, Storage::published, /*may_change=*/true},
      {"seats", "--seats N", &settings.seats,
       "Of each match, if the game leaves a choice: NEW has one, and OLD the rest", 1, kMaxSeats},
      {"test/elo0", "--elo0 X", &settings.hypotheses.elo0,
       "The lead that counts as not better (default 0)", -400, 400},
      {"test/elo1", "--elo1 X", &settings.hypotheses.elo1,
       "The lead that counts as better (default 80); a smaller one takes more games", -400, 400},
      {"test/normalized", "--normalized", &settings.hypotheses.normalized,
       "Those two are in normalized Elo"},
      {"test/effect", "--effect X", &settings.effect,
       "Other than two seats, or --by score: the lead that counts as better, in standard "
       "deviations (default 0.5)",
       0.01, 3},
      {"test/alpha", "--alpha X", &settings.risks.alpha,
       "The risk of a false \"better\" (default 0.05)", 1e-6, 0.4},
      {"test/beta", "--beta X", &settings.risks.beta,
       "The risk of a false \"not better\" (default 0.05)", 1e-6, 0.4},
      {"test/by_score", "", &settings.by_score}};
}

void validate(const ComparisonSettings& settings) {
  const GameInfo& game = settings.match.game->info();
  require_range("--seats", settings.table_size(), game.min_seats, game.max_seats);
  require_range("--games", settings.max_games, settings.table_size(), kMaxComparedGames);
  if (settings.hypotheses.elo0 >= settings.hypotheses.elo1) {
    throw InputError(fmt::format("--elo0 must be below --elo1, which is {}",
                                 number_text(settings.hypotheses.elo1)));
  }
}

ComparisonSettings read_comparison(const EventFolder& folder, const GameSearch& search) {
  ComparisonSettings settings;
  folder.read_settings(settings.match, search, comparison_table(settings), [&](const Json& json) {
    validate(settings);
    for (const Json& record : array_field(json, "agents")) {
      // The hash stands in for the id, which only a ProgramStore can give.
      settings.agents.push_back({string_field(record, "name"), string_field(record, "hash")});
    }
    require_range("the number of agents", std::ssize(settings.agents), 2, 2);
  });
  return settings;
}

ComparisonRun play_comparison(
    ComparisonSettings& settings, const std::vector<Agent>& agents, const EventFolder* folder,
    const Execution& execution,
    const std::function<void(const Comparison&, const MatchOutcome&)>& on_match) {
  ProgramStore programs(settings.match);
  settings.agents = programs.add(agents);
  ComparisonScheduler scheduler(settings, first_batch(execution));
  const auto store = folder == nullptr ? std::make_unique<ResultStore>()
                                       : std::make_unique<LogFolder>(folder->logs());
  Unplayed unplayed = execution.run(
      scheduler, programs, *store, folder == nullptr ? "" : folder->path(), settings.match.seed,
      [&](const MatchOutcome& outcome) { on_match(scheduler.comparison(), outcome); });
  if (folder != nullptr && !execution.shard) {
    folder->logs().clear_running();
  }
  return {scheduler.comparison(), std::move(unplayed)};
}

ComparisonRecord::ComparisonRecord(const EventFolder& folder, const GameSearch& search)
    : settings(read_comparison(folder, search)) {
  ComparisonScheduler scheduler(settings);
  LogFolder store = folder.logs();
  std::map<int, std::vector<MatchOutcome>> by_seed;
  recount_matches(scheduler, store, [&](const MatchOutcome& outcome) {
    by_seed[number_of_match(outcome.spec.id) / settings.legs()].push_back(outcome);
  });
  comparison = scheduler.comparison();

  tournament::TournamentPlan& plan = tournament.plan = {
      .match = settings.match, .games = settings.max_games, .table_size = settings.table_size()};
  for (int copy = 0; copy < settings.legs(); ++copy) {
    plan.entrants.push_back({name_of_copy(settings.agents[std::min(copy, 1)].name, copy)});
  }
  tournament.rulings = {plan, {}};
  tournament.work_out({}, {});
  std::erase_if(by_seed,
                [&](const auto& seed) { return std::ssize(seed.second) < settings.legs(); });
  for (const MatchOutcome& leg : by_seed | std::views::values | std::views::join) {
    const auto [slot, played] =
        as_played(settings, number_of_match(leg.spec.id), leg.result.value());
    tournament.results[slot] = played;
    logs[slot] = store.log_of(leg.spec.id);
  }
  if (scheduler.is_over()) {
    tournament.total_matches = std::ssize(tournament.results);
  }
}

void verify_comparison(const EventFolder& folder, const GameVersions& games, Verification& found) {
  const ComparisonScheduler scheduler(read_comparison(folder));
  verify_numbered_logs(folder, [&](int number) { return scheduler.match(number); }, games, found);
}

}  // namespace agon::judge

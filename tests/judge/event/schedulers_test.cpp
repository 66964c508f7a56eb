// Tournaments, comparisons and tuning as schedulers, with a fake executor.
#include "judge/event/compare/comparison.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tune/journal.hpp"
#include "judge/event/tune/tuner.hpp"
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

using tournament::Format;
using tournament::TournamentPlan;
using tournament::TournamentScheduler;

MatchSettings settings_for(const char* game) {
  return {.game = find_game(game), .seed = "secret", .options = Json::object()};
}

/// Agents called "0", "1" and so on.
std::vector<SeatSpec> numbered_agents(int count) {
  std::vector<SeatSpec> seats(count);
  for (int i = 0; i < count; ++i) {
    seats[i].name = std::to_string(i);
  }
  return seats;
}

/// An agent with a higher number usually wins.
ResultRecord by_strength(const MatchSpec& spec) {
  return result_of(spec, [&](const SeatSpec& seat) {
    return std::stod(seat.name) + static_cast<double>(derive_number(spec.seed, seat.name) % 4);
  });
}

TournamentPlan plan_for(Format format) {
  return {.match = settings_for("elimination"),
          .format = format,
          .games = 2,
          .deciding_games = 2,
          .rounds = format == Format::swiss ? 3 : 0,
          .entrants = std::vector<tournament::Entrant>(8)};
}

std::multiset<std::string> played_in(const TournamentPlan& plan, std::size_t jobs,
                                     const FakeExecutor::PlayFunction& play = by_strength,
                                     std::optional<tournament::Share> share = std::nullopt) {
  tournament::Tournament state{.plan = plan, .rulings = {plan, {}}};
  tournament::Results logs;
  FakeExecutor executor(play, jobs);
  ResultStore nothing;
  const auto keep = [&](const MatchOutcome& outcome) {
    tournament::Played& played = logs[tournament::Slot::from_id(outcome.spec.id).value()];
    for (const SeatResult& seat : outcome.result.value().seats) {
      played.seats.push_back({std::stoi(seat.agent), seat.rank, seat.score});
    }
  };
  for (bool goes_on = true; goes_on;) {
    state.work_out(logs, {});
    TournamentScheduler scheduler(state, numbered_agents(8),
                                  share ? slots_of(state, *share) : state.pending());
    goes_on = run_matches(scheduler, executor, nothing, keep).count == 0 && !share &&
              !state.is_finished();
  }
  std::multiset<std::string> lines;
  for (const MatchSpec& spec : executor.started) {
    lines.insert(to_line(spec));
  }
  return lines;
}

}  // namespace

TEST_CASE("a tournament plays the same matches in whatever order they end") {
  for (const auto& [format, matches] : {std::pair{Format::round_robin, 56U},
                                        {Format::gauntlet, 14U},
                                        {Format::swiss, 24U},
                                        {Format::knockout, 14U}}) {
    CHECK(played_in(plan_for(format), 1).size() == matches);
    CHECK((played_in(plan_for(format), 1) == played_in(plan_for(format), 7)));
  }
}

TEST_CASE("a match that cannot be played holds up only the rounds that depend on it") {
  const auto play = [](const MatchSpec& spec) {
    return spec.id == "r01-p0001-g0000" ? std::nullopt : std::optional(by_strength(spec));
  };
  CHECK(played_in(plan_for(Format::round_robin), 2, play).size() == 56);
  CHECK(played_in(plan_for(Format::swiss), 2, play).size() == 8);
}

TEST_CASE("the shares of a round hold each of its matches once") {
  const TournamentPlan plan = plan_for(Format::round_robin);
  std::multiset<std::string> together;
  for (int shard = 0; shard < 3; ++shard) {
    together.merge(played_in(plan, 2, by_strength, {{1, {shard, 3}}}));
  }
  CHECK((together == played_in(plan, 1)));
}

TEST_CASE("a comparison decides the same with any number of jobs, and leaves out a broken seed") {
  const auto compare = [](std::size_t jobs, int max_games, const char* broken) {
    ComparisonScheduler scheduler(
        {.match = settings_for("elimination"), .agents = {{"1"}, {"0"}}, .max_games = max_games});
    FakeExecutor(
        [&](const MatchSpec& spec) {
          return spec.id == broken ? std::nullopt : std::optional(by_strength(spec));
        },
        jobs)
        .run(scheduler);
    return scheduler.comparison();
  };
  CHECK(compare(1, 1000, "").decision == stats::Decision::better);
  CHECK(compare(1, 1000, "").pairs == compare(9, 1000, "").pairs);
  CHECK(compare(2, 6, "g0003").games == 4);
}

TEST_CASE("a tuning finds the best value, and its journal spares a second run every match") {
  for (const char* game : {"elimination", "tetris"}) {
    const tune::TuningSettings settings{.match = settings_for(game),
                                        .agents = {{}},
                                        .parameters = {{"x", 0, 10, 2}},
                                        .games = 800,
                                        .check_seeds = 4,
                                        .step = 0.15,
                                        .seeds = 2,
                                        .population = 8};
    const Scratch scratch;
    const auto run = [&](std::size_t jobs) {
      create_folders(scratch.path);
      tune::Journal journal(scratch.path, {}, "secret");
      const auto tuner = tune::make_tuner(settings, {{}});
      const auto closeness = [](const SeatSpec& seat) {
        return -std::abs(std::stod(seat.parameters.at("x")) - 7);
      };
      FakeExecutor executor(
          [&](const MatchSpec& spec) {
            return journal.add(spec,
                               [&](LogWriter& /*log*/) { return result_of(spec, closeness); });
          },
          jobs);
      run_matches(*tuner, executor, journal, [](const MatchOutcome& /*outcome*/) {});
      CHECK(tuner->games_done() == settings.total_games());
      return std::pair(tuner->tuning().history.back()[0], executor.started.size());
    };
    const double best = run(5).first;
    CHECK(std::abs(best - 7) < 0.5);
    CHECK(run(1) == std::pair(best, std::size_t{0}));
  }
}

}  // namespace agon::judge::test

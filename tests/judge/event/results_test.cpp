// The rules for forfeits, referee failures and repeated games, which all events share.
#include "judge/event/compare/comparison.hpp"
#include "judge/event/results/suspects.hpp"
#include "judge/event/tournament/entry.hpp"
#include "tests/judge/event/fake_tournament.hpp"
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

/// Agents 0 to 3 meet at random. A match fails with the chance that `risk` gives its two agents.
std::set<int> suspects_after(int matches, Rng& rng, const std::function<double(int, int)>& risk) {
  std::vector<RefereeFailure> failures;
  std::vector<int> finished(4);
  for (int match = 0; match < matches; ++match) {
    const int first = rng.below(4);
    const int second = (first + 1 + rng.below(3)) % 4;
    if (rng.uniform() < risk(first, second)) {
      failures.push_back(RefereeFailure::of({first, second}, {}));
    } else {
      ++finished[first];
      ++finished[second];
    }
  }
  return find_suspects(failures, finished, matches - std::ssize(failures));
}

Comparison compare_from(int positions, const FakeExecutor::PlayFunction& play) {
  MatchSettings match{.game = find_game("elimination"), .seed = "s", .options = Json::object()};
  for (int position = 0; position < positions; ++position) {
    match.positions.emplace_back(position);
  }
  ComparisonScheduler scheduler({.match = match, .agents = {{"new"}, {"old"}}, .max_games = 1000});
  FakeExecutor(play, 2).run(scheduler);
  return scheduler.comparison();
}

}  // namespace

TEST_CASE("a forfeit is worth less than any score") {
  Rng rng(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const GameInfo game{.higher_is_better = trial % 2 == 0};
    const auto draw = [&](Verdict verdict) {
      return merit_of(game, SeatResult{.score = 2000 * rng.uniform() - 1000, .verdict = verdict});
    };
    MeritScale scale(*find_game("elimination"), 2);
    const Merit finished = draw(Verdict::ok);
    const Merit crashed = draw(Verdict::crash);
    REQUIRE((finished > crashed));
    REQUIRE(scale.lead(finished, crashed) > 0);
  }
}

TEST_CASE("an agent that makes the referee fail is found, and its opponents are not") {
  Rng rng(1);
  int wrongly = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto sabotage = [](int first, int second) { return first * second == 0 ? 0.4 : 0.0; };
    REQUIRE((suspects_after(120, rng, sabotage) == std::set{0}));
    wrongly += suspects_after(600, rng, [](int, int) { return 0.1; }).empty() ? 0 : 1;
  }
  CHECK(wrongly <= 10);
}

TEST_CASE("games from a position count once while they are all alike") {
  RepeatFilter<char> filter;
  const auto admit = [&](std::optional<std::size_t> position, double score, char sample) {
    const std::vector<char> samples = filter.admit({0, 1}, position, {score}, sample);
    return std::string(samples.begin(), samples.end());
  };
  CHECK(admit(0, 5, 'a') == "a");
  CHECK(admit(0, 5, 'b').empty());
  CHECK(admit(1, 5, 'c') == "c");
  CHECK(admit(std::nullopt, 5, 'd') + admit(std::nullopt, 5, 'e') == "de");
  CHECK(filter.held() == 1);
  CHECK(admit(0, 6, 'f') == "bf");
  CHECK(admit(0, 5, 'g') == "g");
}

TEST_CASE("a series uses every position before it repeats one") {
  for (int count = 1; count <= 30; ++count) {
    const MatchSettings match{.seed = std::to_string(count), .positions = std::vector<Json>(count)};
    std::set<std::optional<std::size_t>> used;
    for (int draw = count; draw < 2 * count; ++draw) {
      used.insert(match.position_of("any", draw));
    }
    CHECK(std::ssize(used) == count);
  }
}

TEST_CASE("a comparison is not decided by one game that is played again and again") {
  const auto new_wins = [](const MatchSpec& spec) {
    return result_of(spec, [](const SeatSpec& seat) { return seat.name == "new" ? 1.0 : 0.0; });
  };
  const Comparison few = compare_from(2, new_wins);
  CHECK(few.decision == stats::Decision::undecided);
  CHECK(few.obstacle == Comparison::Obstacle::repeats);
  CHECK(few.games == 4);
  CHECK(compare_from(100, new_wins).decision == stats::Decision::better);
}

TEST_CASE("a tie at a stage's cut goes by the score, and then by lot") {
  std::set<int> lucky;
  for (int seed = 0; seed < 20; ++seed) {
    FakeTournament heats(tournament::Format::round_robin, 3);
    heats.state.plan.match.seed = std::to_string(seed);
    heats.play([](int /*agent*/) { return 7; });
    lucky.insert(tournament::qualifiers_of(heats.state, 1).at(0));
    for (tournament::Played::Seat& seat : heats.logs.rbegin()->second.seats) {
      ++seat.score;  // A higher draw between agents 1 and 2.
    }
    heats.update();
    CHECK(tournament::qualifiers_of(heats.state, 3).at(2) == 0);
  }
  CHECK(lucky.size() == 3);
}

}  // namespace agon::judge::test

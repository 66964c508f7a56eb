#include "tests/judge/event/fake_tournament.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

using namespace tournament;
using Kind = Amendment::Kind;

Amendment random_amendment(const Tournament& state, Rng& rng) {
  const TournamentPlan& plan = state.plan;
  Amendment amendment{
      .kind = std::array{Kind::withdraw, Kind::disqualify, Kind::void_match, Kind::rejudge}.at(
          rng.below(4))};
  const std::vector<Slot> slots =
      state.slots_of(1 + rng.below(static_cast<int>(state.rounds.size())));
  if (!slots.empty() && (amendment.kind == Kind::void_match ||
                         (amendment.kind == Kind::rejudge && rng.below(2) == 0))) {
    amendment.match = slots[rng.below(static_cast<int>(slots.size()))];
    amendment.seats = plan.names_of(state.seats_of(*amendment.match));
  } else {
    amendment.kind = amendment.kind == Kind::void_match ? Kind::rejudge : amendment.kind;
    amendment.agent = plan.entrants[rng.below(static_cast<int>(plan.entrants.size()))].name;
  }
  if (plan.is_knockout() && amendment.kind != Kind::withdraw) {
    amendment.reopens = amendment.match ? amendment.match->round : 1;
  }
  return amendment;
}

void require_sound_end(const FakeTournament& event) {
  const Tournament& state = event.state;
  REQUIRE(state.is_finished());
  REQUIRE(state.stray.empty());
  for (const auto& [slot, played] : state.results) {
    REQUIRE(!state.rulings.is_struck_out(slot, played.agents()));
    REQUIRE(
        (!state.rulings.is_outdated(slot, played) || state.rulings.any_absent(played.agents())));
  }
  for (const Tie& tie : state.summary.bracket | std::views::join) {
    REQUIRE(tie.is_over);
    REQUIRE(tie.decided_by != Tie::DecidedBy::record);
  }
  for (const int agent : event.order()) {
    REQUIRE(!state.rulings.is_disqualified(agent));
  }
}

/// The share of finals that are declared separated with the wrong agent in first place, and of
/// those that are declared separated at all.
std::pair<double, double> separation_rates(int agents, double step, Rng& rng) {
  constexpr int kTrials = 300;
  int wrong = 0;
  int separated = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    FakeTournament final(Format::round_robin, agents, 2, 6);
    final.state.plan.separate = 1;
    final.state.plan.games = 10;
    final.update();
    final.play([&](int agent) { return -step * agent - std::log(-std::log(rng.uniform())); });
    const bool is_separated = are_places_separated(final.state);
    REQUIRE((is_separated || final.state.rounds.size() == 6));
    separated += is_separated ? 1 : 0;
    wrong += is_separated && (step == 0 || final.order()[0] != 0) ? 1 : 0;
  }
  return {1.0 * wrong / kTrials, 1.0 * separated / kTrials};
}

}  // namespace

TEST_CASE("any amendments at any time leave a tournament that can be finished") {
  Rng rng(7);
  for (int trial = 0; trial < 1500; ++trial) {
    CAPTURE(trial);
    const auto format = static_cast<Format>(trial % 5);
    FakeTournament event(format, 4 + rng.below(6),
                         format != Format::double_knockout && trial % 3 == 0 ? 3 : 2,
                         format == Format::swiss ? 4 : 0);
    const auto luck = [&](int /*agent*/) { return rng.below(4); };
    for (int step = 0; step < 8; ++step) {
      if (rng.below(3) == 0) {
        event.amend(random_amendment(event.state, rng));
      } else {
        event.play_round(luck);
      }
    }
    event.play(luck);
    require_sound_end(event);
  }
}

TEST_CASE("a disqualified winner's victims play on, and the other ties keep their games") {
  FakeTournament cup(Format::knockout, 8);
  cup.play(best_seed_wins);
  cup.amend({.kind = Kind::disqualify, .agent = "0", .reopens = 1});
  CHECK(cup.play_round(best_seed_wins) == 2);  // 7 meets 3; 1 against 2 stands.
  CHECK(cup.play_round(best_seed_wins) == 2);
  CHECK(cup.state.is_finished());
  CHECK(cup.order() == std::vector{1, 3, 2, 7, 4, 5, 6});
}

TEST_CASE("a withdrawal from the last table brings back the best agent that went out") {
  FakeTournament cup(Format::knockout, 8, 4);
  cup.play_round(best_seed_wins);
  cup.amend({.kind = Kind::withdraw, .agent = "1"});
  cup.play(best_seed_wins);
  CHECK(cup.state.rounds.back() == Round{{0, 2, 3, 4}});
}

TEST_CASE("a final that plays on until first place is separated is seldom wrong") {
  Rng rng(3);
  for (const int agents : {2, 4}) {
    const double wrong = separation_rates(agents, 0, rng).first;
    MESSAGE(agents, " equal agents are declared separated in a share of ", wrong);
    CHECK(wrong <= 0.05);
  }
  const auto [wrong, separated] = separation_rates(3, 1, rng);
  MESSAGE("agents 174 Elo apart are separated in a share of ", separated);
  CHECK(wrong == 0);
  CHECK(separated > 0.85);
}

}  // namespace agon::judge::test

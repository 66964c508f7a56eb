#include "judge/event/tournament/formats/knockout.hpp"
#include "tests/judge/event/fake_tournament.hpp"

#include <agon/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

namespace agon::judge::test {
namespace {

using namespace tournament;
using Met = std::set<std::pair<int, int>>;

/// By trying every way: the fewest rematches with which `agents`, an even number, can be paired.
int fewest_rematches(std::vector<int> agents, const Met& met) {
  if (agents.empty()) {
    return 0;
  }
  const int last = agents.back();
  agents.pop_back();
  int fewest = 99;
  for (const int other : agents) {
    std::vector<int> rest = agents;
    std::erase(rest, other);
    fewest = std::min(fewest, static_cast<int>(met.count(std::minmax(last, other))) +
                                  fewest_rematches(rest, met));
  }
  return fewest;
}

void check_swiss(int entrants, Rng& rng) {
  FakeTournament swiss(Format::swiss, entrants, 2, entrants + 2);
  swiss.play([&](int /*agent*/) { return rng.below(3); });
  REQUIRE(std::ssize(swiss.state.rounds) == entrants + 2);
  Met met;
  std::vector<int> byes(entrants);
  for (const Round& round : swiss.state.rounds) {
    std::vector<int> paired;
    int rematches = 0;
    const Met before = met;
    for (const Lineup& agents : round | std::views::take(entrants / 2)) {
      paired.insert(paired.end(), agents.begin(), agents.end());
      rematches += met.insert(std::minmax(agents[0], agents[1])).second ? 0 : 1;
    }
    byes[round.back()[0]] += entrants % 2;
    REQUIRE(std::ssize(std::set(paired.begin(), paired.end())) == entrants / 2 * 2);
    REQUIRE(rematches == fewest_rematches(paired, before));
    REQUIRE(std::ranges::max(byes) - std::ranges::min(byes) <= 1);
  }
}

/// How many ties each agent has lost.
std::vector<int> losses_in(const Tournament& state) {
  std::vector<int> losses(state.plan.entrants.size());
  for (const Tie& tie : state.summary.bracket | std::views::join) {
    for (const int agent : tie.order | std::views::drop(tie.advancing)) {
      ++losses[agent];
    }
  }
  return losses;
}

}  // namespace

TEST_CASE("a Swiss has no rematch that could be avoided, and shares out its byes") {
  Rng rng(4);
  for (int trial = 0; trial < 180; ++trial) {
    CAPTURE(trial);
    check_swiss(2 + trial % 9, rng);
  }
}

TEST_CASE("a Swiss pairs down the standings, and counts Buchholz") {
  FakeTournament swiss(Format::swiss, 5, 2, 2);
  REQUIRE(swiss.state.rounds[0].back() == Lineup{4});
  swiss.logs = {{{1, 0, 0}, {{{0, 2}, {1, 1}}}},
                {{1, 0, 1}, {{{1, 1}, {0, 2}}}},
                {{1, 1, 0}, {{{2, 1}, {3, 2}}}}};
  swiss.update();
  CHECK(swiss.state.summary.placings[0].buchholz == 2);
  CHECK(swiss.state.summary.placings[4].free_points == 2);
  swiss.logs[{1, 1, 1}] = {{{3, 1}, {2, 1}}};
  swiss.update();
  // The two leaders would leave 2 and 3 to meet again, so the first leader takes the third.
  CHECK(swiss.state.rounds.at(1)[0] == Lineup{4, 2});
  CHECK(swiss.state.rounds.at(1).back() == Lineup{0});
}

TEST_CASE("in a knockout the best seeds get the byes and meet last") {
  for (int entrants = 2; entrants <= 33; ++entrants) {
    FakeTournament cup(Format::knockout, entrants);
    REQUIRE(cup.state.total_matches == 2 * (entrants - 1));
    // With every tie level, the better seed goes on, so each round holds just the best.
    cup.play([](int /*agent*/) { return 0; });
    REQUIRE(std::ssize(cup.state.rounds) == knockout_rounds(entrants));
    for (const Round& round : cup.state.rounds) {
      for (const Lineup& agents : round) {
        const int other = 2 * static_cast<int>(round.size()) - 1 - agents[0];
        REQUIRE(agents == (other < entrants ? Lineup{agents[0], other} : Lineup{agents[0]}));
      }
    }
  }
}

TEST_CASE("a knockout's tie-break is points, forfeits, total score, seed") {
  const TournamentPlan plan{
      .match = {.game = find_game("floodit")}, .games = 2, .entrants = std::vector<Entrant>(6)};
  const auto winner = [&](const Played& first, const Played& second) {
    return tie_of({5, 2}, 1, {}, {{{1, 0, 0}, first}, {{1, 0, 1}, second}}, plan, {plan, {}})
        .winner();
  };
  const Played level{{{5, 1, 0}, {2, 1, 0}}};
  CHECK(winner({{{5, 1, 9}, {2, 2, 0}}}, level) == 5);
  CHECK(winner({{{5, 1, 9}, {2, 2, 0, 0, Verdict::crash}}}, {{{5, 2, 9}, {2, 1, 0}}}) == 5);
  CHECK(winner({{{5, 1, 0}, {2, 1, 9}}}, level) == 5);  // In this game, lower is better.
  CHECK(winner(level, level) == 2);
}

TEST_CASE("in a double knockout everyone but the winner loses twice") {
  Rng rng(1);
  int second_finals = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const int entrants = 2 + trial % 20;
    CAPTURE(trial);
    FakeTournament cup(Format::double_knockout, entrants);
    REQUIRE(cup.state.total_matches == 4 * (entrants - 1));
    cup.play([&](int /*agent*/) { return rng.uniform(); });
    REQUIRE(cup.state.is_finished());
    const std::vector<Standing> rows = standings_of(cup.state).rows;
    const std::vector<int> losses = losses_in(cup.state);
    REQUIRE(losses[rows[0].agent] <= 1);
    REQUIRE(std::ranges::count(losses, 2) == entrants - 1);
    for (int place = 0; place < std::min(4, entrants); ++place) {
      REQUIRE(rows[place].rank == place + 1);
    }
    second_finals += losses[rows[0].agent];
  }
  CHECK(second_finals > 40);
  FakeTournament cup(Format::double_knockout, 4);
  cup.play(best_seed_wins);
  CHECK(cup.order() == std::vector{0, 1, 2, 3});
}

TEST_CASE("while a double knockout runs, agents that have lost fewer ties stand higher") {
  for (int entrants = 3; entrants <= 12; ++entrants) {
    FakeTournament cup(Format::double_knockout, entrants);
    while (cup.play_round(best_seed_wins) > 0) {
      const std::vector<Standing> rows = standings_of(cup.state).rows;
      for (const Standing& row : rows) {
        for (const Standing& other : rows) {
          REQUIRE((row.losses >= other.losses || row.rank < other.rank));
        }
      }
    }
  }
}

TEST_CASE("a knockout of tables ends at one table, which the best agent wins") {
  for (int seats = 3; seats <= 8; ++seats) {
    for (int entrants = seats; entrants <= 40; ++entrants) {
      CAPTURE(seats);
      CAPTURE(entrants);
      FakeTournament cup(Format::knockout, entrants, seats);
      const long planned = cup.state.total_matches;
      cup.play([](int agent) { return agent; });
      REQUIRE(std::ssize(cup.state.results) == planned);
      REQUIRE(cup.state.rounds.back().size() == 1);
      REQUIRE(std::ranges::count(losses_in(cup.state), 1) == entrants - 1);
      REQUIRE(cup.order()[0] == entrants - 1);
      REQUIRE(standings_of(cup.state).rows[seats - 1].rank == seats);
    }
  }
}

TEST_CASE("rounds whose records are lost are recovered from their logs") {
  Rng rng(2);
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    const Format format =
        std::array{Format::swiss, Format::knockout, Format::double_knockout}.at(trial % 3);
    FakeTournament event(format, 4 + rng.below(9),
                         format != Format::double_knockout && trial % 2 == 0 ? 3 : 2,
                         format == Format::swiss ? 4 : 0);
    event.play([&](int /*agent*/) { return rng.uniform(); });
    const std::vector<Round> rounds = event.state.rounds;
    event.logs.erase(std::next(event.logs.begin(), rng.below(static_cast<int>(event.logs.size()))));
    event.recorded.clear();
    event.update();
    REQUIRE(event.state.results.size() == event.logs.size());
    REQUIRE(event.state.pending().size() == 1);
    for (const Slot& slot : event.logs | std::views::keys) {
      REQUIRE(event.state.lineup(slot.round, slot.pairing) == rounds[slot.round - 1][slot.pairing]);
    }
  }
}

}  // namespace agon::judge::test

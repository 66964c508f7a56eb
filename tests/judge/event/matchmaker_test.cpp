#include "judge/event/ladder/matchmaker.hpp"
#include "judge/rating/ratings.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace agon::judge::test {
namespace {

using ladder::Contender;
using ladder::Matchmaker;
using tournament::Lineup;

bool any_team(const std::string& /*team*/) { return true; }

/// Teams called "0", "1" and so on, whose versions have those numbers and are rated.
std::vector<Contender> rated_field(int teams) {
  std::vector<Contender> field(teams);
  for (int team = 0; team < teams; ++team) {
    field[team] = {team, std::to_string(team), 0, 50};
  }
  return field;
}

/// Plays a ladder of 40 teams in which a new version arrives every 20 sets. Returns how many places
/// the teams are off, on average over the second half.
double error_in_places(bool pairs_at_random, std::uint64_t seed) {
  constexpr int kTeams = 40;
  constexpr int kSets = 2400;
  constexpr int kRefitEvery = 20;
  Rng world(seed);
  Rng luck(seed + 1);
  const auto normal = [&] {
    return std::sqrt(-2 * std::log(1 - world.uniform())) * std::cos(6.283185307 * world.uniform());
  };
  std::vector<Contender> field = rated_field(kTeams);
  std::vector<double> truth;
  for (Contender& each : field) {
    each.sets = 0;
    truth.push_back(300 * normal());
  }
  stats::RatingPool pool(kTeams + kSets / kRefitEvery);
  Matchmaker matchmaker(2, seed);
  matchmaker.set_field(field);
  stats::Mean error;
  for (int set = 1; set <= kSets; ++set) {
    const int first = luck.below(kTeams);
    const Lineup lineup = pairs_at_random
                              ? Lineup{field[first].version,
                                       field[(first + 1 + luck.below(kTeams - 1)) % kTeams].version}
                              : matchmaker.choose(any_team).value();
    const double share = 1 / (1 + std::pow(10, (truth[lineup[1]] - truth[lineup[0]]) / 400));
    pool.add(lineup[0], lineup[1], int{luck.uniform() < share} + int{luck.uniform() < share}, 2);
    for (Contender& each : field) {
      each.sets += static_cast<int>(std::ranges::count(lineup, each.version));
    }
    if (set % kRefitEvery != 0) {
      continue;
    }
    const std::vector<stats::Rating> ratings = pool.fit().ratings;
    for (Contender& each : field) {
      each.elo = each.sets > 0 ? ratings[each.version].elo : each.elo;
    }
    for (const Contender& each : field | std::views::take(set > kSets / 2 ? kTeams : 0)) {
      error.add(std::abs(static_cast<double>(
          std::ranges::count_if(field,
                                [&](const Contender& other) { return other.elo > each.elo; }) -
          std::ranges::count_if(field, [&](const Contender& other) {
            return truth[other.version] > truth[each.version];
          }))));
    }
    Contender& uploader = field[world.below(kTeams)];
    truth.push_back(truth[uploader.version] + 30 + 100 * normal());
    uploader.version = static_cast<int>(truth.size()) - 1;
    uploader.sets = 0;
    matchmaker.set_field(field);
  }
  return error.value();
}

}  // namespace

TEST_CASE("a ladder rests when every version has enough sets, and a new version wakes it") {
  std::vector<Contender> field = rated_field(6);
  Matchmaker matchmaker(2, 1);
  matchmaker.set_enough_sets(60);
  const auto play_until_rest = [&] {
    matchmaker.set_field(field);
    int sets = 0;
    while (sets < 1000 && matchmaker.choose(any_team)) {
      ++sets;
    }
    return sets;
  };
  const int sets = play_until_rest();
  CHECK((sets >= 30 && sets <= 60));
  CHECK(play_until_rest() == 0);
  field.push_back({6, "6"});
  CHECK(play_until_rest() == 60);
}

TEST_CASE("with versions arriving, the ladder ranks better than random pairing on as many games") {
  stats::Mean ladder;
  stats::Mean random;
  stats::Mean gain;
  for (int trial = 0; trial < 12; ++trial) {
    const double own = error_in_places(false, 10 * trial);
    const double other = error_in_places(true, 10 * trial);
    ladder.add(own);
    random.add(other);
    gain.add(other - own);
  }
  MESSAGE("places off: ladder ", ladder.value(), ", random ", random.value(), "; gain ",
          gain.value(), " +- ", gain.error());
  CHECK(gain.value() > gain.error());
}

TEST_CASE("a new version plays first, and uploading all the time gains no turns") {
  std::vector<Contender> field = rated_field(20);
  Matchmaker matchmaker(2, 1);
  std::map<int, int> turns;
  for (int set = 0; set < 2000; ++set) {
    field[0] = {100 + set, "0"};
    matchmaker.set_field(field);
    const int first = matchmaker.choose(any_team).value()[0];
    CHECK((set >= ladder::kProvisionalSets || first == 100 + set));
    ++turns[first >= 100 ? 0 : first];
  }
  REQUIRE(turns.size() == 20);
  const auto [fewest, most] = std::ranges::minmax(turns | std::views::values);
  CHECK(most - fewest <= ladder::kProvisionalSets + 1);
}

TEST_CASE("a slow team gets fewer turns, but does not starve") {
  Matchmaker matchmaker(2, 1);
  matchmaker.set_field(rated_field(10));
  std::map<int, int> sets;
  for (int set = 0; set < 3000; ++set) {
    for (const Lineup lineup = matchmaker.choose(any_team).value(); const int version : lineup) {
      ++sets[version];
      matchmaker.note_time(version, version == 0 ? 60'000 : 1000);
    }
  }
  CHECK(matchmaker.may_be_slow("0"));
  CHECK(!matchmaker.may_be_slow("1"));
  CHECK(sets[0] >= 10);
  CHECK(10 * sets[0] < sets[1]);
}

TEST_CASE("a table has different teams while there are enough, and only free ones") {
  Matchmaker matchmaker(4, 1);
  matchmaker.set_field(rated_field(5));
  const Lineup table =
      matchmaker.choose([](const std::string& team) { return team != "2"; }).value();
  CHECK(std::set(table.begin(), table.end()) == std::set{0, 1, 3, 4});
  matchmaker.set_field(rated_field(2));
  const Lineup filled = matchmaker.choose(any_team).value();
  CHECK(std::ranges::count(filled, filled[1]) == 3);
  CHECK(!matchmaker.choose([](const std::string& team) { return team == "0"; }));
}

}  // namespace agon::judge::test

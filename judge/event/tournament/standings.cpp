#include "judge/event/results/repeats.hpp"
#include "judge/event/tournament/scheduler.hpp"
#include "judge/event/tournament/standings.hpp"

#include <algorithm>
#include <set>

namespace agon::judge::tournament {
namespace {

/// `rows` gives each agent's index in Standings::rows.
void count_game(Standings& standings, const std::vector<int>& rows, const Slot& slot,
                const Played& played, bool has_old_rules) {
  standings.old_rules_matches += has_old_rules ? 1 : 0;
  for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
    const Played::Seat& result = played.seats[seat];
    Standing& row = standings.rows.at(rows[result.agent]);
    count_seat(row, slot, played, seat);
    row.old_rules_games += has_old_rules ? 1 : 0;
    for (std::size_t other = 0; other < played.seats.size(); ++other) {
      if (other != seat) {
        Standings::Meeting& meeting = standings.cross[{result.agent, played.seats[other].agent}];
        meeting.points += played.points_against(seat, other);
        ++meeting.games;
      }
    }
  }
}

/// The games of one seed of one pairing, with their slots.
using SeedResults = std::ranges::subrange<Results::const_iterator>;

/// Calls `add` for each seed of each pairing, except for repeats.
void for_each_sample(const Tournament& tournament, const std::function<void(SeedResults)>& add) {
  const TournamentPlan& plan = tournament.plan;
  const Results& results = tournament.results;
  RepeatFilter<SeedResults> repeats;
  for (auto first = results.begin(); first != results.end();) {
    const Slot& slot = first->first;
    const Slot next_seed{slot.round, slot.pairing, (slot.game / plan.seats() + 1) * plan.seats()};
    const auto is_later = [&](const auto& each) { return each.first >= next_seed; };
    const SeedResults seed(first, std::ranges::find_if(first, results.end(), is_later));
    first = seed.end();
    const std::optional<std::size_t> position = position_of(plan, slot);
    if (!position) {
      add(seed);
      continue;
    }
    const auto [agents, scores] = fingerprint_of(seed | std::views::values);
    std::ranges::for_each(repeats.admit(agents, position, scores, seed), add);
  }
}

double mean_score(int agent, SeedResults seed) {
  double sum = 0;
  for (const auto& [slot, played] : seed) {
    sum += std::ranges::find(played.seats, agent, &Played::Seat::agent)->score;
  }
  return sum / static_cast<double>(std::ranges::distance(seed));
}

stats::RatingFit rate(Standings& standings, const std::vector<int>& rows,
                      const Tournament& tournament, const std::optional<Anchor>& anchor) {
  stats::RatingPool pool(static_cast<int>(standings.rows.size()), tournament.plan.seats());
  for_each_sample(tournament, [&](SeedResults seed) {
    for (const Played::Seat& seat : seed.front().second.seats) {
      standings.rows[rows[seat.agent]].score.add(mean_score(seat.agent, seed));
    }
    for (const auto& [first, second, games, points] : samples_of(seed | std::views::values)) {
      pool.add(rows[first], rows[second], points, games);
    }
  });
  const int pinned = anchor ? rows[tournament.plan.number_of(anchor->agent)] : -1;
  stats::RatingFit fit = pool.fit(
      anchor && pinned >= 0 ? std::optional(stats::Anchor{pinned, anchor->elo}) : std::nullopt);
  const std::vector<stats::PlaceRange> places = fit.places();
  std::set<int> groups;
  for (Standing& row : standings.rows) {
    row.rating = fit.ratings[rows[row.agent]];
    row.places = places[rows[row.agent]];
    if (std::isfinite(row.rating.elo)) {
      groups.insert(row.rating.group);
    }
  }
  standings.groups = static_cast<int>(groups.size());
  return fit;
}

/// Counts the scores of a solo game. Returns each row's value on each seed, where higher is better;
/// NaN if it is not played.
std::vector<std::vector<double>> count_scores(Standings& standings, const std::vector<int>& rows,
                                              const Tournament& tournament) {
  const GameInfo& game = tournament.plan.game();
  MeritScale scale = tournament.plan.merit_scale();
  std::map<std::pair<int, int>, std::size_t> seeds;
  for (const auto& [slot, played] : tournament.results) {
    const Merit merit = merit_of(game, played.seats[0]);
    seeds.try_emplace({slot.round, slot.game}, seeds.size());
    scale.see(merit);
    standings.rows[rows[played.seats[0].agent]].merit += merit;
  }
  std::vector values(standings.rows.size(), std::vector(seeds.size(), stats::kUnknown));
  for_each_sample(tournament, [&](SeedResults seed) {
    const auto& [slot, played] = seed.front();
    const Played::Seat& seat = played.seats[0];
    standings.rows[rows[seat.agent]].score.add(seat.score);
    values[rows[seat.agent]][seeds[{slot.round, slot.game}]] = scale.value_of(merit_of(game, seat));
  });
  return values;
}

stats::Difference paired_lead(const std::vector<double>& own, const std::vector<double>& theirs,
                              bool higher_is_better) {
  stats::Mean lead;
  for (std::size_t seed = 0; seed < own.size(); ++seed) {
    if (const double difference = own[seed] - theirs[seed]; std::isfinite(difference)) {
      lead.add(higher_is_better ? difference : -difference);
    }
  }
  return stats::difference_of(lead);
}

/// Whether the agent has forfeited every game, and in a solo game before its first move.
bool never_played(const Tournament& tournament, const Standing& row) {
  const bool forfeited_all = row.games > 0 && row.forfeits == row.games &&
                             (!tournament.plan.is_solo() || row.think_ms == 0);
  return !tournament.plan.forfeits_earn() &&
         (forfeited_all || !tournament.rulings.entrants()[row.agent].failure.empty());
}

/// Rows are ranked by this. Higher is better, and equal keys share a rank.
std::array<double, 3> sort_key(const Tournament& tournament, const Standing& row) {
  const TournamentPlan& plan = tournament.plan;

  if (never_played(tournament, row)) {
    return {-1, 0, 0};
  }
  if (plan.format == Format::swiss) {
    return {1, row.points, row.placing.buchholz};
  }
  if (plan.format == Format::double_knockout) {
    return {1, 1.0 * row.placing.finish, 1.0 * row.placing.rounds_survived};
  }
  if (plan.is_knockout()) {
    return {1, 1.0 * row.placing.rounds_survived, 1.0 * row.placing.finish};
  }
  if (row.games == 0 || (plan.format == Format::gauntlet && !std::isfinite(row.rating.elo))) {
    return {0, 0, 0};
  }
  if (plan.is_solo()) {
    const Merit mean = row.merit / row.games;
    return {1, plan.merit_scale().counts_forfeits() ? -mean.forfeits : 0, mean.score};
  }
  return {1,
          plan.format == Format::gauntlet ? row.rating.elo
                                          : std::round(row.points * kUnitsPerPoint) / row.games,
          0};
}

/// Returns the agents that keep making the referee fail.
std::set<int> count_failures(const Tournament& tournament, std::vector<Standing>& rows) {
  std::vector<int> games(tournament.plan.entrants.size());
  for (Standing& row : rows) {
    games[row.agent] = row.games;
    row.failed = static_cast<int>(std::ranges::count_if(
        tournament.failures,
        [&](const RefereeFailure& each) { return each.agents.contains(row.agent); }));
  }
  return find_suspects(tournament.failures, games, std::ssize(tournament.results));
}

void rank(const Tournament& tournament, std::vector<Standing>& rows) {
  for (Standing& row : rows) {
    row.placing = never_played(tournament, row)
                      ? Placing{.buchholz = tournament.summary.placings[row.agent].buchholz}
                      : tournament.summary.placings[row.agent];
    row.points = tidy_points(row.points + row.placing.free_points);
  }
  const std::set<int> suspects = count_failures(tournament, rows);
  const auto key = [&](const Standing& row) {
    return std::pair(!suspects.contains(row.agent), sort_key(tournament, row));
  };
  std::ranges::stable_sort(rows, std::greater{}, key);
  for (std::size_t i = 1; i < rows.size(); ++i) {
    rows[i].rank = key(rows[i]) == key(rows[i - 1]) ? rows[i - 1].rank : static_cast<int>(i) + 1;
  }
  for (Standing& row : rows) {
    row.rank = suspects.contains(row.agent) ? 0 : row.rank;
  }
}

}  // namespace

void count_seat(Standing& row, const Slot& slot, const Played& played, std::size_t seat) {
  const Played::Seat& result = played.seats[seat];
  ++row.games;
  row.total_score += result.score;
  row.think_ms += result.think_ms;
  if (result.verdict != Verdict::ok) {
    ++row.forfeits;
    ++row.causes.try_emplace(result.verdict, Standing::Forfeits{0, slot}).first->second.count;
  }
  if (played.seats.size() > 1) {
    row.points = tidy_points(row.points + played.points(seat));
    count_outcome(row, played.outcome(seat));
  }
}

Standings standings_of(const Tournament& tournament, const std::optional<Anchor>& anchor) {
  const TournamentPlan& plan = tournament.plan;
  Standings standings;
  std::vector<Standing>& rows = standings.rows;
  std::vector<int> numbers;  // Of each agent's row before the rows are sorted; -1 if it has none.
  for (int agent = 0; std::cmp_less(agent, plan.entrants.size()); ++agent) {
    numbers.push_back(tournament.rulings.is_disqualified(agent) ? -1
                                                                : static_cast<int>(rows.size()));
    if (numbers.back() >= 0) {
      rows.push_back({.agent = agent});
    }
  }
  const std::uint64_t rules = rules_of(plan.match.game->hash());
  for (const auto& [slot, played] : tournament.results) {
    count_game(standings, numbers, slot, played, played.rules != rules);
  }
  stats::RatingFit fit;
  std::vector<std::vector<double>> scores;
  if (plan.is_solo() && anchor) {
    throw InputError(
        fmt::format("{} is a solo game, so it has no Elo scale to anchor", plan.game().name));
  }
  if (plan.is_solo()) {
    scores = count_scores(standings, numbers, tournament);
    for (std::size_t i = 0; const stats::PlaceRange& places : stats::places_by_score(scores)) {
      rows[i++].places = places;
    }
  } else {
    fit = rate(standings, numbers, tournament, anchor ? anchor : plan.anchor);
  }
  rank(tournament, rows);
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const int upper = numbers[rows[i - 1].agent];
    const int lower = numbers[rows[i].agent];
    rows[i - 1].lead = plan.is_solo()
                           ? paired_lead(scores[upper], scores[lower], plan.game().higher_is_better)
                           : fit.lead(upper, lower);
  }
  return standings;
}

Tournament part_on_map(Tournament tournament, int map) {
  TournamentPlan& plan = tournament.plan;
  std::erase_if(tournament.results, [&](const auto& each) {
    return plan.draw_of(each.first) % std::ssize(plan.match.maps) != map;
  });
  plan.format = Format::round_robin;
  tournament.summary.placings.assign(plan.entrants.size(), {});
  tournament.failures.clear();
  return tournament;
}

bool are_places_separated(const Tournament& tournament) {
  const TournamentPlan& plan = tournament.plan;
  const std::vector<Standing> rows = standings_of(tournament).rows;
  for (int place = 0; place < plan.separate && place + 1 < std::ssize(rows); ++place) {
    stats::Difference lead = rows[place].lead;
    lead.value *= plan.is_solo() && !plan.game().higher_is_better ? -1 : 1;

    if (!stats::is_separated(lead, plan.rounds, plan.separate) &&
        !never_played(tournament, rows[place + 1])) {
      return false;
    }
  }
  return true;
}

std::string ranked_by(const TournamentPlan& plan) {
  if (plan.is_solo()) {
    return fmt::format("{}mean score{}",
                       plan.merit_scale().counts_forfeits() ? "fewest forfeits, then " : "",
                       plan.game().higher_is_better ? "" : ", lowest first");
  }
  if (plan.is_knockout()) {
    return "the round reached";
  }
  if (plan.format == Format::swiss) {
    return "points, then Buchholz";
  }
  return plan.format == Format::gauntlet ? "Elo" : "points per game";
}

}  // namespace agon::judge::tournament

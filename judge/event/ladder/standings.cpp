#include "judge/event/ladder/standings.hpp"
#include "judge/event/results/merit.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/store/copies.hpp"

namespace agon::judge::ladder {
namespace {

using tournament::Played;
using tournament::Standing;

/// The first guess at a new version's Elo is its team's last rating. The guess has the weight of
/// this many sets.
constexpr double kGuessSets = 2;

/// Two solo games on one seed, as one game of two seats.
Played as_duel(const std::vector<Played>& legs, const GameInfo& game) {
  Played duel{.seats = {legs.at(0).seats.at(0), legs.at(1).seats.at(0)}, .forfeits_earn = false};
  const auto order = merit_of(game, duel.seats[0]) <=> merit_of(game, duel.seats[1]);
  duel.seats[0].rank = std::is_lt(order) ? 2 : 1;
  duel.seats[1].rank = std::is_gt(order) ? 2 : 1;
  return duel;
}

void order_rows(LadderStandings& standings, const stats::RatingFit& fit, bool has_teams,
                const std::set<int>& suspects) {
  for (const Version& version : standings.versions) {
    if (version.state == Version::State::active ||
        (version.state == Version::State::retired && !has_teams)) {
      standings.order.push_back(version.id);
    }
  }
  const auto elo = [&](int version) {
    const double value = standings.figures[version].rating.elo;
    return std::isfinite(value) ? value : -INFINITY;
  };
  // Until a version has a rating, its team keeps its place from the season before.
  const auto strength = [&](int version) {
    const auto seed = standings.seeding.find(standings.versions[version].team);
    const bool is_seeded = !std::isfinite(elo(version)) && seed != standings.seeding.end();
    return std::pair(elo(version), is_seeded ? -seed->second.first : INT_MIN);
  };
  std::ranges::stable_sort(standings.order, std::greater{}, [&](int version) {
    return std::pair(!suspects.contains(version), strength(version));
  });
  const auto count = static_cast<int>(standings.order.size());
  std::vector<stats::PlaceRange> ranges(standings.versions.size(), {1, count});
  const auto rated = std::ranges::count_if(
      standings.order, [&](int version) { return std::isfinite(elo(version)); });
  stats::narrow_places(
      ranges, std::span(standings.order).first(rated),
      [&](int version, int other) { return fit.lead(version, other).is_surely_positive(); });
  for (int place = 0; place < count; ++place) {
    Standing& row = standings.figures[standings.order[place]];
    const int above = standings.order[std::max(0, place - 1)];
    row.rank = place > 0 && strength(above) == strength(row.agent) ? standings.figures[above].rank
                                                                   : place + 1;
    row.places = ranges[row.agent];
    row.lead =
        place + 1 < count ? fit.lead(row.agent, standings.order[place + 1]) : stats::Difference();
  }
  for (const int suspect : suspects) {
    standings.figures[suspect].rank = 0;
  }
}

}  // namespace

std::vector<Contender> LadderStandings::contenders() const {
  std::map<std::string, double> guesses;
  for (const auto& [team, seed] : seeding) {
    guesses[team] = seed.second;
  }
  std::vector<Contender> field;
  for (const Version& version : versions) {
    double& guess = guesses[version.team];
    if (const double elo = figures[version.id].rating.elo; std::isfinite(elo)) {
      guess = (kGuessSets * guess + sets[version.id] * elo) / (kGuessSets + sets[version.id]);
    }
    if (version.state == Version::State::active) {
      field.push_back({version.id, version.team, guess,
                       sets[version.id] + figures[version.id].failed, version.is_reference});
    }
  }
  return field;
}

void Tally::count_set(std::int64_t set, std::int64_t seed, bool has_old_rules,
                      std::vector<Played> legs) {
  const auto is_struck = [&](const Played::Seat& seat) {
    return counted_.versions.at(seat.agent).state == Version::State::struck;
  };
  if (std::ranges::any_of(
          legs, [&](const Played& leg) { return std::ranges::any_of(leg.seats, is_struck); })) {
    return;
  }
  counted_.matches += std::ssize(legs);
  if (ladder_->seats() == 1) {
    legs = {as_duel(legs, ladder_->shown_game()->info())};
  }
  for (const Played& played : legs) {
    for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
      Standing& row = counted_.figures[played.seats[seat].agent];
      count_seat(row, {1, static_cast<int>(set)}, played, seat);
      row.score.add(played.seats[seat].score);
      row.old_rules_games += has_old_rules ? 1 : 0;
    }
  }
  for (const Played::Seat& seat : legs[0].seats) {
    ++counted_.sets[seat.agent];
  }
  const MatchSettings& settings = ladder_->settings();
  if (settings.positions.empty() || !settings.deals_positions) {
    std::ranges::copy(samples_of(legs), std::back_inserter(samples_));
    return;
  }
  const auto [agents, scores] = fingerprint_of(legs);
  for (const auto& sample :
       repeats_.admit(agents, settings.position_of(ladder_->seed_of(seed), seed), scores, legs)) {
    std::ranges::copy(samples_of(sample), std::back_inserter(samples_));
  }
}

void Tally::read_failures(Database& database) {
  failures_.clear();
  counted_.failed_sets = 0;
  for (Standing& row : counted_.figures) {
    row.failed = 0;
  }
  for (Statement rows = database.prepare(
           "SELECT lineup, by_referee, movers FROM failures CROSS JOIN sets ON id "
           "= set_id WHERE state = 'failed' AND challenger = '' AND id >= ? AND id < ?",
           {edition_.sets_of_season.first, edition_.sets_of_season.end});
       rows.step();) {
    RefereeFailure failure{parse_json(rows.text(0)), parse_json(rows.text(2))};
    if (std::ranges::any_of(failure.agents, [&](int version) {
          return counted_.versions.at(version).state == Version::State::struck;
        })) {
      continue;
    }
    ++counted_.failed_sets;
    for (const int version : failure.agents) {
      ++counted_.figures[version].failed;
    }
    if (rows.integer(1) != 0) {
      failures_.push_back(std::move(failure));
    }
  }
}

void Tally::read_field(Database& database) {
  edition_ = read_edition(database, ladder_->edition());
  counted_.season = edition_.sets_of_season;
  counted_.versions = read_versions(database);
  for (Version& version : counted_.versions) {
    if (edition_.last_order && version.state != Version::State::struck) {
      const bool played = std::ranges::count(*edition_.last_order, version.id, &Seed::version) > 0;
      version.state = played ? Version::State::active : Version::State::retired;
    }
  }
  counted_.seeding.clear();
  for (int place = 0; const auto [version, elo] : edition_.seeding) {
    counted_.seeding[counted_.versions.at(version).team] = {++place, elo};
  }
  counted_.sets.resize(counted_.versions.size());
  while (counted_.figures.size() < counted_.versions.size()) {
    counted_.figures.push_back({.agent = static_cast<int>(counted_.figures.size())});
  }
}

bool Tally::refresh(Database& database) {
  // While this statement is open, all reads see the same state of the database. So every set that
  // is read has its versions too.
  Statement snapshot = database.prepare("SELECT max(finished) FROM sets");
  const std::int64_t finished = snapshot.step() ? snapshot.wide(0) : 0;
  const Revision now = revision(database);
  if (now == revision_ && finished == last_finished_) {
    return false;
  }
  const bool is_first = revision_ == Revision();
  if (now.strikes != revision_.strikes) {
    *this = Tally(*ladder_);
  }
  if (std::exchange(revision_, now) != now) {
    read_field(database);
    read_failures(database);
  }
  if (!edition_.is_current() && last_edition_of(database, edition_.season) != edition_.id) {
    last_finished_ = finished;  // A later edition counts this season.
    return is_first;
  }
  Statement rows = database.prepare(
      "SELECT id, leg, version, rank, score, think_ms, verdict, seed, finished <= (SELECT "
      "finished_at_mend FROM revision) FROM sets CROSS JOIN seats ON "
      "set_id = id "
      "WHERE finished > ? AND state = 'done' AND challenger = '' AND +id >= ? AND +id < ? ORDER BY "
      "finished, leg, seat",
      {std::exchange(last_finished_, finished), edition_.sets_of_season.first,
       edition_.sets_of_season.end});
  for (bool has_row = rows.step(); has_row;) {
    const std::int64_t set = rows.wide(0);
    const std::int64_t seed = rows.wide(7);
    const bool has_old_rules = rows.integer(8) != 0 && !edition_.last_order;
    std::vector<Played> legs(ladder_->set_size(), {.forfeits_earn = false});
    for (; has_row && rows.wide(0) == set; has_row = rows.step()) {
      legs.at(rows.integer(1))
          .seats.push_back({rows.integer(2), rows.integer(3), rows.real(4), rows.real(5),
                            parse_verdict(rows.text(6))});
    }
    count_set(set, seed, has_old_rules, std::move(legs));
  }
  return true;
}

LadderStandings Tally::standings() const {
  LadderStandings standings = counted_;
  standings.edition = revision_.changes + last_finished_;
  stats::RatingPool pool(static_cast<int>(standings.versions.size()), ladder_->set_size());
  standings.strikes = revision_.strikes;
  const std::set<int> suspects =
      find_suspects(failures_, standings.sets, standings.matches / ladder_->set_size());
  for (const auto& [first, second, games, points] : samples_) {
    // A suspect's opponents may have lost all their wins against it.
    if (!suspects.contains(first) && !suspects.contains(second)) {
      pool.add(first, second, points, games);
    }
  }
  const auto anchor = std::ranges::find_if(standings.versions, [&](const Version& each) {
    // An update of a contest retires the reference agents that it replaces.
    return each.is_reference && ladder_->has_teams()
               ? each.state == Version::State::active
               : each.state != Version::State::struck &&
                     (edition_.season == 1 || standings.sets[each.id] > 0);
  });
  standings.anchor = anchor == standings.versions.end() ? 0 : anchor->id;
  const stats::RatingFit fit = pool.fit(stats::Anchor{standings.anchor, 0});
  for (Standing& row : standings.figures) {
    row.rating = fit.ratings[row.agent];
  }
  order_rows(standings, fit, ladder_->has_teams(), suspects);
  return standings;
}

LadderStandings standings_of(const Ladder& ladder) {
  Tally tally(ladder);
  Database database = ladder.open();
  tally.refresh(database);
  return tally.standings();
}

const std::string& row_name(const Ladder& ladder, const Version& version) {
  return ladder.has_teams() ? version.team : version.name;
}

std::vector<std::string> marks_of(const Ladder& ladder, const LadderStandings& standings,
                                  int version) {
  const Hosting& hosting = ladder.settings().hosting;
  std::vector<std::string> marks =
      agon::marks_of({.sandboxed = hosting.sandbox, .clocked = hosting.clock});
  for (const auto& [applies, mark] :
       {std::pair{standings.versions[version].is_reference, "reference"},
        {standings.is_provisional(version), "provisional"},
        {standings.versions[version].state == Version::State::retired, "retired"},
        {standings.figures[version].old_rules_games > 0, "changed-game"},
        {standings.figures[version].rank == 0, "unranked"}}) {
    if (applies) {
      marks.emplace_back(mark);
    }
  }
  return marks;
}

OrderedJson row_json(const Ladder& ladder, const LadderStandings& standings, int version) {
  // A ladder's rows have the figures of a round robin's.
  OrderedJson json = tournament::figures_json(
      {.table_size = 2}, row_name(ladder, standings.versions[version]), standings.figures[version]);
  json.update(OrderedJson{{"late", false},
                          {"marks", marks_of(ladder, standings, version)},
                          {"version", standings.versions[version].name},
                          {"id", version}});
  return json;
}

OrderedJson standings_json(const Ladder& ladder, const LadderStandings& standings) {
  return {
      {"game", ladder.shown_game()->info().name},
      {"format", "ladder"},
      {"matches", standings.matches},
      {"planned", standings.matches},
      {"finished", false},
      {"ranked_by", "Elo"},
      {"anchor", standings.anchor > 0
                     ? OrderedJson{{"agent", standings.versions[standings.anchor].name}, {"elo", 0}}
                     : OrderedJson()},
      {"standings", json_list(standings.order,
                              [&](int version) { return row_json(ladder, standings, version); })},
      {"failed_sets", standings.failed_sets},
      {"season", ladder.season()}};
}

std::string standings_csv(const Ladder& ladder, const LadderStandings& standings) {
  const auto rows =
      list_of(standings.order, [&](int version) { return standings.figures[version]; });
  return standings_csv({.table_size = 2}, rows, [&](const Standing& row) {
    return std::pair(row_name(ladder, standings.versions[row.agent]),
                     marks_of(ladder, standings, row.agent));
  });
}

std::vector<int> best_versions(const Ladder& ladder, const LadderStandings& standings, int top) {
  std::vector<int> versions = standings.order;
  std::erase_if(versions, [&](int id) {
    const Version& version = standings.versions[id];
    return version.state != Version::State::active || (version.is_reference && ladder.has_teams());
  });
  require_range("top", top, 0, kMaxAgents);
  versions.resize(top > 0 ? std::min<std::size_t>(top, versions.size()) : versions.size());
  return versions;
}

std::vector<Agent> best_agents(const Ladder& ladder, int top) {
  Database database = ladder.open();
  const LadderStandings standings = standings_of(ladder);
  std::vector<Agent> agents;
  for (const int version : best_versions(ladder, standings, top)) {
    Agent& agent = agents.emplace_back(agent_from_copy(copy_record(database, version),
                                                       ladder.folder(), ladder.settings().hosting));
    agent.name = row_name(ladder, standings.versions[version]);
    agent.spec = standings.versions[version].name;
  }
  if (agents.empty()) {
    throw InputError(fmt::format("no entrant of {} has an agent that plays. Wait for the first one",
                                 printable(ladder.folder().string())));
  }
  return agents;
}

}  // namespace agon::judge::ladder

#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/formats/swiss.hpp"
#include "judge/event/tournament/standings.hpp"
#include "judge/event/tournament/tournament.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::tournament {
namespace {

/// The lineups that a round's logs show, by pairing.
std::map<int, Lineup> logged_lineups(const Results& logs, int round, int edition,
                                     const TournamentPlan& plan) {
  std::map<int, Lineup> lineups;
  for (const auto& [slot, played] : round_of(logs, round)) {
    if (played.amendments >= edition && slot.pairing < std::ssize(plan.entrants) &&
        slot.game < plan.games) {
      lineups.try_emplace(slot.pairing, lineup_of(played.agents(), slot));
    }
  }
  return lineups;
}

/// A round that agrees with the `logged` lineups, and elsewhere with the pairer as far as it can.
Round recover_round(const std::map<int, Lineup>& logged, const Pairer& pairer,
                    const Tournament& tournament) {
  const TournamentPlan& plan = tournament.plan;
  std::set<int> paired;
  for (const auto& [pairing, agents] : logged) {
    paired.insert(agents.begin(), agents.end());
  }
  const auto tables = std::ssize(plan.entrants) / plan.seats();
  Round round;
  if (plan.format == Format::swiss && std::ssize(logged) == tables &&
      logged.rbegin()->first == tables - 1) {
    // Every table is known, so the slow search for pairs is not needed.
    round.resize(tables);
    for (const int agent : tournament.rulings.present()) {
      if (!paired.contains(agent)) {
        round.push_back({agent});
      }
    }
  } else {
    round = pairer.pair();
  }
  std::vector<int> spare;
  std::vector<Lineup*> broken;
  for (int pairing = 0; Lineup& agents : round) {
    const auto known = logged.find(pairing++);
    const auto is_paired = [&](int agent) { return paired.contains(agent); };
    if (known != logged.end() || std::ranges::any_of(agents, is_paired)) {
      std::ranges::remove_copy_if(agents, std::back_inserter(spare), is_paired);
      if (known == logged.end()) {
        broken.push_back(&agents);
      } else {
        agents = known->second;
      }
    }
  }
  for (Lineup* agents : broken) {
    for (std::size_t i = 0; i < agents->size() && !spare.empty(); ++i) {
      (*agents)[i] = spare.back();
      spare.pop_back();
    }
  }
  return round;
}

/// Classifies the logs of the last round: each counts, is struck out, is outdated or is stray.
void take_logs(Tournament& tournament, const Results& logs) {
  const auto round = static_cast<int>(tournament.rounds.size());
  const int edition = tournament.rulings.edition(round);
  for (const auto& [slot, played] : round_of(logs, round)) {
    const std::vector<int> seats = tournament.seats_of(slot);
    if (seats != played.agents()) {
      (played.amendments < edition ? tournament.outdated : tournament.stray).push_back(slot);
    } else if (tournament.rulings.is_struck_out(slot, seats)) {
      continue;
    } else if (tournament.rulings.is_outdated(slot, played) &&
               !tournament.rulings.any_absent(seats)) {
      tournament.outdated.push_back(slot);
    } else {
      tournament.results.emplace_hint(tournament.results.end(), slot, played)
          ->second.forfeits_earn = tournament.plan.forfeits_earn();
    }
  }
}

/// The matches that the round which was added last has in all, played or not.
long count_matches(const Tournament& tournament) {
  const TournamentPlan& plan = tournament.plan;
  const Rulings& rulings = tournament.rulings;
  const auto round = static_cast<int>(tournament.rounds.size());
  long tables = std::ranges::count_if(tournament.rounds.back(), [&](const Lineup& agents) {
    return std::ssize(agents) == plan.seats() && !rulings.any_absent(agents);
  });
  if (const bool is_gauntlet = plan.format == Format::gauntlet;
      plan.has_fixed_pairings() && !(is_gauntlet && rulings.is_absent(0))) {
    tables = std::lround(
        count_tables(static_cast<int>(rulings.present().size()), plan.seats(), is_gauntlet));
  }
  long matches = tables * plan.games;
  for (const auto& [slot, seats] : rulings.voids()) {
    if (slot.round == round && tournament.seats_of(slot) == seats && !rulings.any_absent(seats)) {
      --matches;
    }
  }
  // A game that an agent played before it left still counts.
  const auto is_absent = [&](const Played::Seat& seat) { return rulings.is_absent(seat.agent); };
  for (const auto& [slot, played] : round_of(tournament.results, round)) {
    matches += std::ranges::any_of(played.seats, is_absent) ? 1 : 0;
  }
  return matches;
}

void add_round(Tournament& tournament, Round round, const Results& logs) {
  tournament.rounds.push_back(std::move(round));
  take_logs(tournament, logs);
  tournament.total_matches += count_matches(tournament);
}

void add_fixed_rounds(Tournament& tournament, const Results& logs, const RecordedRounds& recorded) {
  add_round(tournament, {}, logs);
  for (int number = 2; number <= tournament.plan.rounds; ++number) {
    if (!recorded.contains(number) && round_of(logs, number).empty()) {
      tournament.has_further_rounds = std::ssize(tournament.results) < tournament.total_matches;
      if (tournament.has_further_rounds || are_places_separated(tournament)) {
        return;
      }
    }
    add_round(tournament, {}, logs);
  }
}

void add_paired_rounds(Tournament& tournament, const Results& logs,
                       const RecordedRounds& recorded) {
  const TournamentPlan& plan = tournament.plan;
  const std::unique_ptr<Pairer> pairer = make_pairer(plan, tournament.rulings);
  bool is_complete = true;
  for (int number = 1; plan.format != Format::swiss || number <= plan.rounds; ++number) {
    Round round;
    if (recorded.contains(number)) {
      round = recorded.at(number).pairings;
    } else if (const auto logged =
                   logged_lineups(logs, number, tournament.rulings.edition(number), plan);
               !logged.empty()) {
      round = recover_round(logged, *pairer, tournament);
    } else if (is_complete) {
      round = pairer->pair();
    }
    if (round.empty()) {
      break;
    }
    add_round(tournament, std::move(round), logs);
    is_complete = pairer->record(tournament.rounds.back(), tournament.results) && is_complete;
  }
  tournament.summary = pairer->summary();
  tournament.has_further_rounds = !is_complete;
  if (is_complete) {
    tournament.summary.further_rounds = 0;
  } else {
    tournament.total_matches += tournament.summary.further_pairings * plan.games;
  }
}

}  // namespace

std::unique_ptr<Pairer> make_pairer(const TournamentPlan& plan, const Rulings& rulings) {
  if (plan.format == Format::swiss) {
    return make_swiss(plan, rulings);
  }
  return plan.seats() == 2 ? make_bracket(plan, rulings) : make_table_knockout(plan, rulings);
}

void Tournament::work_out(const Results& logs, const RecordedRounds& recorded) {
  *this = {.plan = std::move(plan), .rulings = std::move(rulings)};
  summary.placings.resize(plan.entrants.size());
  (plan.has_fixed_pairings() ? add_fixed_rounds : add_paired_rounds)(*this, logs, recorded);
  // Logs of later rounds wait until those rounds are paired, since they may fit again.
  const auto known = static_cast<int>(rounds.size());
  for (auto log = logs.lower_bound({known + 1}); !has_further_rounds && log != logs.end(); ++log) {
    (log->second.amendments < rulings.edition(log->first.round) ? outdated : stray)
        .push_back(log->first);
  }
}

int Tournament::pairings(int round) const {
  return static_cast<int>(
      plan.has_fixed_pairings()
          ? std::lround(count_tables(static_cast<int>(plan.entrants.size()), plan.seats(),
                                     plan.format == Format::gauntlet))
          : std::ssize(rounds.at(round - 1)));
}

Lineup Tournament::lineup(int round, int pairing) const {
  return plan.has_fixed_pairings()
             ? table_at(pairing, plan.seats(), plan.format == Format::gauntlet)
             : rounds.at(round - 1).at(pairing);
}

std::vector<int> Tournament::seats_of(const Slot& slot) const {
  if (slot.round < 1 || slot.round > std::ssize(rounds) || slot.pairing >= pairings(slot.round) ||
      slot.game >= plan.games) {
    return {};
  }
  Lineup agents = lineup(slot.round, slot.pairing);
  return std::ssize(agents) == plan.seats() ? seated(std::move(agents), slot) : Lineup();
}

bool Tournament::is_pending(const Slot& slot) const {
  if (results.contains(slot)) {
    return false;
  }
  const std::vector<int> seats = seats_of(slot);
  return !seats.empty() && !rulings.any_absent(seats) && !rulings.is_void(slot, seats);
}

std::vector<Slot> Tournament::slots_of(int round) const {
  const int seats = plan.seats();
  const int tables = pairings(round);
  std::vector<Slot> slots;
  for (int game = 0; game < plan.games; game += seats) {
    for (int pairing = 0; pairing < tables; ++pairing) {
      const bool is_table =
          plan.has_fixed_pairings() || std::ssize(rounds[round - 1][pairing]) == seats;
      for (int leg = 0; leg < seats && is_table; ++leg) {
        slots.push_back({round, pairing, game + leg});
      }
    }
  }
  return slots;
}

std::vector<Slot> Tournament::pending() const {
  std::vector<Slot> slots;
  for (int round = 1; std::cmp_less_equal(round, rounds.size()); ++round) {
    std::ranges::copy_if(slots_of(round), std::back_inserter(slots),
                         [this](const Slot& slot) { return is_pending(slot); });
  }
  return slots;
}

std::string Tournament::basis_of(int round) const {
  std::string text = fmt::to_string(rulings.count());
  for (const auto& [slot, played] :
       std::ranges::subrange(results.begin(), results.lower_bound({round}))) {
    for (const Played::Seat& seat : played.seats) {
      fmt::format_to(std::back_inserter(text), " {} {} {} {}", seat.agent, seat.rank, seat.score,
                     static_cast<int>(seat.verdict));
    }
  }
  return Hasher().add(text).hex();
}

}  // namespace agon::judge::tournament

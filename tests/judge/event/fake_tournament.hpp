// A tournament that is played in memory.
#pragma once

#include "judge/event/tournament/standings.hpp"

#include <agon/random.hpp>

#include <functional>

namespace agon::judge::test {

struct FakeTournament {
  /// An agent's score in a match. The higher score ranks better.
  using ScoreFunction = std::function<double(int agent)>;

  FakeTournament(tournament::Format format, int entrants, int seats = 2, int rounds = 0) {
    tournament::TournamentPlan& plan = state.plan = {.match = {.game = find_game("elimination")},
                                                     .format = format,
                                                     .games = seats,
                                                     .deciding_games = seats,
                                                     .rounds = rounds,
                                                     .table_size = seats};
    for (int agent = 0; agent < entrants; ++agent) {
      plan.entrants.push_back({.name = std::to_string(agent)});
    }
    update();
  }

  /// Works out the state, and records its rounds as a run does.
  void update() {
    state.rulings = {state.plan, amendments};
    state.work_out(logs, recorded);
    for (int number = 1; const tournament::Round& round : state.rounds) {
      recorded.try_emplace(number++, tournament::RecordedRound{round});
    }
    for (const tournament::Slot& slot : state.outdated) {
      logs.erase(slot);
    }
  }

  void amend(tournament::Amendment amendment) {
    amendment.number = static_cast<int>(amendments.size()) + 1;
    std::erase_if(recorded, [&](const auto& each) {
      return amendment.reopens > 0 && each.first > amendment.reopens;
    });
    amendments.push_back(std::move(amendment));
    update();
  }

  /// Plays the pending matches, and returns their number.
  std::size_t play_round(const ScoreFunction& score) {
    const std::vector<tournament::Slot> slots = state.pending();
    for (const tournament::Slot& slot : slots) {
      tournament::Played& played = logs[slot] = {.amendments = state.rulings.count()};
      for (const int agent : state.seats_of(slot)) {
        played.seats.push_back({.agent = agent, .score = score(agent)});
      }
      for (tournament::Played::Seat& seat : played.seats) {
        seat.rank += static_cast<int>(std::ranges::count_if(
            played.seats, [&](const auto& other) { return other.score > seat.score; }));
      }
    }
    update();
    return slots.size();
  }

  void play(const ScoreFunction& score) {
    while (play_round(score) > 0) {
    }
  }

  /// The agents, best first.
  [[nodiscard]] std::vector<int> order() const {
    std::vector<int> agents;
    for (const tournament::Standing& row : standings_of(state).rows) {
      agents.push_back(row.agent);
    }
    return agents;
  }

  tournament::Tournament state;
  tournament::Results logs;
  tournament::RecordedRounds recorded;
  std::vector<tournament::Amendment> amendments;
};

inline double best_seed_wins(int agent) { return -agent; }

}  // namespace agon::judge::test

// What an agent is told besides the position: its seat, limits, deadline and random generator.
#pragma once

#include <agon/protocol/game_map.hpp>
#include <agon/protocol/limits.hpp>
#include <agon/random.hpp>
#include <agon/search/deadline.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace agon {

/// An agent's seat, and what else stays the same during a match.
struct Seating {
  int seat = 0;
  int seats = 1;
  Limits limits;
  /// A seed for the agent's own use. The same match seed gives the same one.
  std::uint64_t seed = 0;
  std::string game;
  Charging clock = Charging::wall;
  GameMap map;
};

/// The optional argument of an agent's setup(), which runs before the agent reports ready.
template <class Game>
struct Setup : Seating {
  Game::Options options;
};

/// The optional second argument of an agent's function.
struct Turn : Seating {
  int number = 0;   ///< Counts the match's moves from 0, over all seats.
  int time_ms = 0;  ///< The time allowed for this move.
  int bank_ms = 0;  ///< The time left in the bank, which pays for moves that exceed `time_ms`.
  Deadline::Clock::time_point received;

  /// When to stop thinking. It leaves a margin for sending the reply within `time_ms`.
  Deadline deadline;

  /// Seeded from `seed` and `number`, so one turn can be repeated without those before it.
  Rng rng;

  /// Set this to show a text beside the move in the replay.
  std::string note;
  /// Set named numbers here for the replay to plot. `agon review` reads "value" as the lead that
  /// the agent expects to gain from now on, this move included.
  MoveNumbers numbers;

  /// Makes the Turn for a message that arrived at `received`.
  static Turn begin(const Seating& seating, int number, int time_ms, int bank_ms,
                    Deadline::Clock::time_point received) {
    return {seating,
            number,
            time_ms,
            bank_ms,
            received,
            Deadline::within(time_ms, received, seating.clock, seating.limits.cores),
            Rng(seating.seed, static_cast<std::uint64_t>(number))};
  }

  /// A later deadline, which also spends `share` (0 to 1) of the bank.
  [[nodiscard]] Deadline deadline_with_bank(double share) const {
    return Deadline::within(time_ms + share * bank_ms, received, clock, limits.cores);
  }
};

namespace detail {

/// Calls the agent's setup(), if it has one.
template <class Ai, class Game>
void set_up(Ai& ai, Setup<Game>& setup) {
  if constexpr (requires { ai.setup(setup); }) {
    ai.setup(setup);
  } else if constexpr (requires { ai.setup(); }) {
    ai.setup();
  }
}

/// Calls the agent's function, with the turn if it takes one.
template <class Ai, class Environment>
Environment::Action ask(Ai& ai, Environment& env, Turn& turn) {
  if constexpr (std::is_invocable_v<Ai&, Environment&, Turn&>) {
    return ai(env, turn);
  } else {
    return ai(env);
  }
}

}  // namespace detail
}  // namespace agon

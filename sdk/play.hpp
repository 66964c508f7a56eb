// Plays matches inside one program, with functions as agents and no processes. The rules are the
// judge's.
//
//   agon::Match<agon::EliminationEnv> game({{"size", "10"}});
//   game.seed = 7;
//   const agon::PlayResult result = agon::play(game, first_ai, second_ai);
//
// No limit is enforced, and an exception from an agent passes through play().
#pragma once

#include <agon/agent/turn.hpp>
#include <agon/game.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/verdict.hpp>

#include <array>
#include <functional>
#include <optional>

namespace agon {

/// The settings of a match, apart from its game and agents.
struct PlaySettings {
  std::uint64_t seed = 0;
  Limits limits;                   ///< The game's defaults at first. Agents are told them.
  std::string log;                 ///< The path for a match log, or empty for none.
  bool force = false;              ///< Whether that file may be overwritten.
  bool keep_log = false;           ///< Whether the result holds the log's text.
  std::vector<std::string> names;  ///< By seat, for the log.
};

struct PlayResult {
  std::vector<double> scores;  ///< By seat.
  std::vector<int> ranks;      ///< By seat, from 1. Tied seats share a rank.
  int turns = 0;
  std::optional<int> forfeited;  ///< The seat whose illegal action ended the match.
  std::string detail;            ///< What was wrong with that action.
  std::string log;               ///< The log's text, if `keep_log` was set.
};

namespace detail {

/// Thrown for an answer that is not an action of the game.
struct IllegalAction : InputError {
  using InputError::InputError;
};

/// The part of a Match that is the same in every game.
class MatchBase : public PlaySettings {
 public:
  [[nodiscard]] const GameInfo& info() const { return info_; }
  /// The value of every option.
  [[nodiscard]] const Json& options_json() const { return *options_; }
  [[nodiscard]] const Json& context() const { return *context_; }

 protected:
  MatchBase(const GameInfo& info, const Assignments& options);
  /// `options` has every value. `context` has further fields for the log's header.
  MatchBase(GameInfo info, const Json& options, const Json& context);

 private:
  GameInfo info_;
  std::shared_ptr<const Json> options_;
  std::shared_ptr<const Json> context_;
};

/// Writes the log of one match. If the match ends by an exception, the log is cut off there.
class PlayLog {
 public:
  PlayLog(const MatchBase& match, int seats);
  ~PlayLog();
  PlayLog(const PlayLog&) = delete;
  PlayLog& operator=(const PlayLog&) = delete;

  void add_move(const Turn& turn, const std::function<void(Json&)>& write_action, double reward);
  void finish(PlayResult& result);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The time, from a clock that is up to 10 ms behind, and several times quicker to read.
Deadline::Clock::time_point coarse_now();

/// Sets the ranks from the scores, as the judge does.
void rank_seats(PlayResult& result, bool higher_is_better, std::optional<int> tie_winner);

template <class Environment, class Ai>
Environment::Action call_ai(Ai& ai, const Environment& env, Turn& turn) {
  if constexpr (std::is_invocable_v<Ai&, const Environment&, Turn&>) {
    return ai(env, turn);
  } else {
    Environment copy = env;
    return detail::ask(ai, copy, turn);
  }
}

/// Gives the match access to the environment's state, which is otherwise protected.
template <class Environment>
struct PlayedEnv : Environment {
  using Environment::Environment;
  using Environment::mutable_state;
};

}  // namespace detail

/// A game with its options and settings. To play many matches, change `seed` and use it again.
template <class Environment>
class Match : public detail::MatchBase {
 public:
  using Game = Environment::Game;

  /// The options are those that `agon games` lists. Throws InputError if one is invalid.
  explicit Match(const Assignments& options = {})
      : MatchBase(Game::Codec::info(), options),
        options_(Game::Codec::read_options(options_json())) {}
  Match(std::initializer_list<std::pair<const char*, const char*>> options)
      : Match(Assignments(options.begin(), options.end())) {}

  [[nodiscard]] const Game::Options& options() const { return options_; }

 private:
  Game::Options options_;
};

namespace detail {

template <class Environment, std::size_t Seats>
class Playing {
  using G = Environment::Game;

 public:
  explicit Playing(const Match<Environment>& match)
      : match_(&match), env_(match.options(), match.seed) {
    if (!match.log.empty() || match.keep_log) {
      log_.emplace(match, Seats);
    }
  }

  template <class Ai>
  void seat(int number, Ai& ai) {
    Turn& turn = turns_.at(number);
    static_cast<Seating&>(turn) = {number, Seats, match_->limits, Rng(match_->seed, number + 1)(),
                                   match_->info().name};
    turn.time_ms = turn.limits.move_ms;
    Setup<G> setup{static_cast<const Seating&>(turn), match_->options()};
    detail::set_up(ai, setup);
  }

  [[nodiscard]] bool is_over() const { return result_.forfeited || env_.done(); }
  [[nodiscard]] int to_move() const { return env_.to_move(); }

  template <class Ai>
  void move(Ai& ai) {
    Turn& turn = begin_turn();
    try {
      const typename G::Action action = ask(ai, turn);
      if (!env_.game().legal(env_.state(), action)) [[unlikely]] {
        throw IllegalAction("the rules do not allow it in this position");
      }
      const double reward = env_.game().apply(env_.mutable_state(), action);
      ++result_.turns;
      if (log_) {
        log_->add_move(turn, [&](Json& json) { G::Codec::write_action(json, action); }, reward);
      }
    } catch (const IllegalAction& error) {
      result_.forfeited = turn.seat;
      result_.detail = "Played an illegal action on turn " + std::to_string(turn.number) + ": " +
                       error.what() + '.';
      if constexpr (requires { env_.game().forfeit(env_.mutable_state(), 0); }) {
        env_.game().forfeit(env_.mutable_state(), turn.seat);
      }
    }
  }

  PlayResult finish() {
    result_.scores.resize(Seats);
    for (std::size_t seat = 0; seat < Seats; ++seat) {
      result_.scores[seat] = env_.score(static_cast<int>(seat));
    }
    std::optional<int> tie_winner;
    if constexpr (requires { env_.game().tie_winner(); }) {
      tie_winner = env_.game().tie_winner();
    }
    rank_seats(result_, match_->info().higher_is_better, tie_winner);
    if (log_) {
      log_->finish(result_);
    }
    return std::move(result_);
  }

 private:
  Turn& begin_turn() {
    constexpr int kCoarseFromMs = 50;
    Turn& turn = turns_[env_.to_move()];
    turn.number = result_.turns;
    turn.rng = Rng(turn.seed, turn.number);
    const auto now = log_ || turn.time_ms < kCoarseFromMs ? Deadline::Clock::now() : coarse_now();
    if (now != turn.received) {
      turn.received = now;
      turn.deadline = Deadline::within(turn.time_ms, now);
    }
    if (!turn.note.empty() || !turn.numbers.empty()) {
      turn.note.clear();
      turn.numbers.clear();
    }
    return turn;
  }

  template <class Ai>
  G::Action ask(Ai& ai, Turn& turn) {
    if (!match_->info().secret_seed) {
      return call_ai<Environment>(ai, env_, turn);
    }
    // As in a judged match, the agent's copy has its hidden information drawn again, so that
    // stepping it reveals nothing.
    return call_ai(ai, Environment(G::restore(env_.options(), env_.observe(), turn.rng, nullptr)),
                   turn);
  }

  const Match<Environment>* match_;
  PlayedEnv<Environment> env_;
  std::array<Turn, Seats> turns_;
  std::optional<PlayLog> log_;
  PlayResult result_;
};

}  // namespace detail

/// Plays one match. Pass the agents in seat order; each is anything that Controller::run() accepts.
/// Throws InputError if the number of agents is wrong or the log cannot be created.
template <class Environment, class... Ais>
PlayResult play(const Match<Environment>& game, Ais&&... agents) {  // NOLINT(*-missing-std-forward)
  require_range("the number of agents", sizeof...(Ais), game.info().min_seats,
                game.info().max_seats);
  detail::Playing<Environment, sizeof...(Ais)> playing(game);
  int seat = 0;
  (playing.seat(seat++, agents), ...);
  while (!playing.is_over()) {
    const int mover = playing.to_move();
    seat = 0;
    const auto move_if_asked = [&](auto& ai) {
      if (seat++ == mover) {
        playing.move(ai);
      }
    };
    (move_if_asked(agents), ...);
  }
  return playing.finish();
}

}  // namespace agon

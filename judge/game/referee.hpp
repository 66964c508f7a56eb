// The rules of a game that is played by turns, as the judge sees them.
#pragma once

#include "judge/log/exchange.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/log_records.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace agon::judge {

// The most that a user or a game may set a limit to.
inline constexpr int kLongestLimitMs = 86'400'000;
inline constexpr int kMostMemoryMb = 16'777'216;
inline constexpr int kMostCores = 1024;

/// One seat's part in a round: its checked action, or none if it forfeits.
struct Answer {
  int seat = 0;
  std::optional<Json> action;
  Verdict verdict = Verdict::ok;
  /// The time of the move, as it would be at the game's own move limit. It is 0 if the user has
  /// stopped the clock or added a bank.
  double ms = 0;
};

struct Effect {
  double reward = 0;
  bool is_public = true;  ///< Whether the other seats see the action in `history`.
};

struct Outcome {
  std::vector<double> scores;
  /// By seat, higher is better; it decides between equal scores. Empty if ties stand.
  std::vector<int> tie_break;
};

/// The referee broke down while it checked an action, which is therefore illegal.
struct UncheckableAction : InputError {
  explicit UncheckableAction(std::string referee_error)
      : InputError("the referee cannot handle this action"), trace(std::move(referee_error)) {}

  std::string trace;  ///< For the organiser alone.
};

/// One match. A round is: to_move(), then observe() and check() for each of those seats, then one
/// advance() with all their answers, so that seats asked together learn nothing of each other.
class Referee {
 public:
  virtual ~Referee() = default;

  /// The seats to ask now, in rising order. Empty when the match is over.
  virtual std::vector<int> to_move() = 0;

  virtual Json observe(int seat) = 0;

  /// The canonical form of `action`. Changes nothing. If the rules refuse it, throws an InputError
  /// with the reason.
  virtual Json check(int seat, const Json& action) = 0;

  /// The same for the only action of a round. If it is legal, the next call is advance() with it.
  virtual Json check_next_move(int seat, const Json& action) { return check(seat, action); }

  /// The same for an action of an imported log, which a game may allow more.
  virtual Json check_imported(int seat, const Json& action) { return check(seat, action); }

  /// Plays a round, and returns one effect for each answer. Seats that fail at start-up forfeit in
  /// a round of their own, before the first.
  virtual std::vector<Effect> advance(std::span<const Answer> answers) = 0;

  /// The scores so far; at the end, the final ones.
  virtual Outcome outcome() = 0;

  /// A copy that can be played on by itself; null if the game cannot make one.
  virtual std::unique_ptr<Referee> clone() { return nullptr; }

  /// The time for the move that `seat` is asked now, as a multiple of the match's move limit.
  virtual double time_factor(int /*seat*/) { return 1; }

  /// The seats that the rules have put out in the last advance(). `detail` is the reason alone.
  virtual std::vector<ForfeitRecord> declared_forfeits() { return {}; }

  /// Binds the game's own program to a core, or frees it. See quick_rounds.hpp.
  virtual void set_quick(std::optional<int> /*core*/) {}

  /// What the log must record since the last call, in a game that the seed and moves do not decide.
  virtual std::vector<ExchangeRecord> take_exchanges() { return {}; }
};

}  // namespace agon::judge

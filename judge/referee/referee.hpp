// A game as the judge sees it. The match loop and the log reader know games through this alone.
#pragma once

#include <agon/game.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/json.hpp>
#include <agon/protocol/log_records.hpp>

#include <nlohmann/json.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace agon {

/// One seat's part in a round: its checked action, or none if it forfeits.
struct Answer {
  int seat = 0;
  std::optional<Json> action;
  Verdict verdict = Verdict::ok;
};

struct Effect {
  double reward = 0;
  bool is_public = true;  ///< Whether the other seats see the action in `history`.
};

struct BestMove {
  Json action;
  double reward = 0;
};

struct Outcome {
  std::vector<double> scores;
  /// By seat, higher is better; it decides between equal scores. Empty if ties stand.
  std::vector<int> tie_break;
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

  /// The same for an action of an imported log, which a game may allow more.
  virtual Json check_imported(int seat, const Json& action) { return check(seat, action); }

  /// Plays a round, and returns one effect for each answer. Seats that fail at start-up forfeit in
  /// a round of their own, before the first.
  virtual std::vector<Effect> advance(std::span<const Answer> answers) = 0;

  /// The scores so far; at the end, the final ones.
  virtual Outcome outcome() = 0;

  /// The position for a terminal, in lines that end with a newline. `next` is the checked action
  /// about to be played, or null.
  virtual std::string draw(const Json* next, bool color) = 0;

  /// A checked action in words.
  virtual std::string describe(const Json& action) = 0;

  /// The same for a seat's action in this round, of which a game may know more.
  virtual std::string describe_move(int /*seat*/, const Json& action) { return describe(action); }

  /// JSON text for the game's renderer in the viewer: the position, and what `next` does in it.
  /// Without `next` it shows nothing that the seat to move may not know.
  virtual std::string scene(const Json* next) {
    return JsonWriter().text("text", draw(next, /*color=*/false)).object();
  }

  /// The same for the person who plays `seat`.
  virtual std::string scene_for(int /*seat*/, const Json* next) { return scene(next); }

  /// The move with the highest immediate reward, if the game offers a review.
  virtual std::optional<BestMove> best_now() { return std::nullopt; }
};

/// A match as another tool recorded it, not yet checked against the rules.
struct ForeignRecord {
  std::vector<Json> actions;
  std::optional<double> stated_score;  ///< What the file claims for seat 0.
  /// What is wrong with the file after `actions`, if anything. It counts unless they end the game.
  std::string fault;
  Assignments options;                  ///< Those that the file implies.
  std::vector<ForfeitRecord> forfeits;  ///< The round that follows `actions`, if there is one.
};

/// What the user says of a record, which it may not hold itself.
struct ImportSetup {
  std::optional<std::string> seed;
  Assignments options;
};

/// A log's match, for writing in another tool's format.
struct PlayedMatch {
  HeaderRecord header;
  std::vector<Json> actions;
  std::optional<ResultRecord> result;  ///< None if the log is cut off.
};

class ExternalGame;

class GameType {
 public:
  virtual ~GameType() = default;

  [[nodiscard]] virtual const GameInfo& info() const = 0;

  /// The limits that apply unless the user gives others.
  [[nodiscard]] virtual Limits limits() const {
    return {.move_ms = info().move_ms, .bank_ms = info().bank_ms};
  }

  /// Where its reference agents are, as judge/agent/spec.hpp takes it.
  [[nodiscard]] virtual std::string agent_home() const { return info().name; }

  /// Null for a built-in game.
  [[nodiscard]] virtual const ExternalGame* external() const { return nullptr; }

  /// Whether a Saiblo logic runs it. Then it has no Referee, and start() throws InputError.
  [[nodiscard]] virtual bool is_relayed() const { return false; }

  /// Every option's value, as the log holds them. Throws InputError.
  [[nodiscard]] virtual Json resolve_options(const Assignments& given) const = 0;

  /// `options` come from resolve_options(). Throws InputError for a seed that the game cannot use.
  [[nodiscard]] virtual std::unique_ptr<Referee> start(const Json& options, const std::string& seed,
                                                       int seats) const = 0;

  /// For each board of a boards file, the options that set it up. Throws InputError.
  [[nodiscard]] virtual std::vector<Assignments> read_boards(const std::string& /*path*/) const {
    throw InputError(info().name + " takes no boards file: its positions come from the seed");
  }

  /// For `agon import`. Throws InputError.
  [[nodiscard]] virtual ForeignRecord import_record(const std::string& /*path*/,
                                                    const ImportSetup& /*setup*/) const {
    throw InputError(info().name + " has no record format to import");
  }

  /// For `agon replay --export`: the text of a file. Throws InputError for an unknown format.
  [[nodiscard]] virtual std::string export_record(const std::string& /*format*/,
                                                  const PlayedMatch& /*match*/) const {
    throw InputError(info().name + " has no record format to export");
  }
};

}  // namespace agon

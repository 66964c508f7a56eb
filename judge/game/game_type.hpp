// A game of any kind. The rest of the judge knows games only through this interface.
#pragma once

#include "judge/game/presenter.hpp"
#include "judge/game/referee.hpp"
#include "judge/platform/files.hpp"

#include <agon/game.hpp>
#include <agon/protocol/game_map.hpp>

#include <memory>
#include <stop_token>

namespace agon::judge {

class Codec;
class GameDriver;
class Playback;
struct Agent;
struct MatchContext;

/// What decides a match's first position.
struct GameSetup {
  Json options;  ///< From GameType::resolve_options().
  std::string seed;
  int seats = 1;
  std::stop_token stop;  ///< Cancels a wait for the game's own program.
  /// An observation to start from, or some of its fields. Null for the usual start.
  Json position;
  bool in_process = false;  ///< The match was played by the SDK's play(), which deals other cards.
  fs::path log;             ///< The log that is being replayed, if any.
  GameMap map;
};

/// How the match with this header starts.
GameSetup setup_of(const HeaderRecord& header, std::stop_token stop = {});

struct RunningGame {
  std::unique_ptr<Referee> referee;
  std::unique_ptr<Presenter> presenter;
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

struct ExportedRecord {
  std::string text;
  /// The flags that `agon import` needs in order to play the same game. Empty if it needs none.
  std::string import_flags;
};

/// A mistake that `agon check` has found in a game's rules.
struct GameProblem {
  std::string kind;  ///< docs/external-games.md lists the kinds.
  std::string seed;
  int seats = 0;
  std::string detail;
};

/// All functions are safe to call from many threads, and throw InputError for what the game cannot
/// do. The defaults are those of a game that is played by turns under a Referee.
class GameType : public std::enable_shared_from_this<GameType> {
 public:
  virtual ~GameType() = default;

  // What the game is.

  [[nodiscard]] virtual const GameInfo& info() const = 0;
  /// The limits that apply unless the user gives others.
  [[nodiscard]] virtual Limits limits() const {
    return {.move_ms = info().move_ms, .bank_ms = info().bank_ms};
  }
  /// Every option's value, as the log holds them.
  [[nodiscard]] virtual Json resolve_options(const Assignments& given) const {
    return resolve(info().options, given, "option");
  }
  /// Throws if the user has left out an option that has no safe default.
  virtual void require_given(const Assignments& /*given*/) const {}
  /// The version of the rules that these options choose, such as "league 3"; usually empty.
  [[nodiscard]] virtual std::string variant(const Json& /*options*/) const { return ""; }
  /// Whether one match can give away something about another on the same seed.
  [[nodiscard]] virtual bool may_have_secrets() const { return info().secret_seed; }
  /// Whether start() obeys GameSetup::position.
  [[nodiscard]] virtual bool takes_positions() const { return false; }
  /// The folder that the user named, if the game takes maps. Its public maps are in maps/ there.
  [[nodiscard]] virtual fs::path folder_with_maps() const { return {}; }
  /// The files of its public maps, if they are not those in maps/.
  [[nodiscard]] virtual std::vector<fs::path> own_maps() const { return {}; }
  /// A folder with the files that agents and their builds may read; empty if there are none.
  [[nodiscard]] virtual fs::path shared_files() const { return {}; }
  /// The hash of the game's files; empty for a game that is part of Agon.
  [[nodiscard]] virtual std::string hash() const { return ""; }
  /// The fields that a log or a plan needs so that recall_game() can find this game again.
  [[nodiscard]] virtual Json recall_fields() const { return Json::object(); }
  [[nodiscard]] bool is_built_in() const { return hash().empty(); }
  /// Whether its program runs in the sandbox, because the user has not named or trusted it.
  [[nodiscard]] virtual bool is_confined() const { return false; }
  /// Copies the game's files, if it has any, to game/HASH in an event's folder. recall_game()
  /// finds them there by GameSearch::event.
  virtual void copy_into(const fs::path& /*event*/) const {}
  /// Where its reference agents are, as store/agent_spec.hpp takes it.
  [[nodiscard]] virtual std::string agent_home() const { return info().name; }
  /// The name of its source file among the starters of `agon new`.
  [[nodiscard]] virtual std::string starter_name() const { return info().name; }

  /// The seats of a table, unless the user says otherwise.
  [[nodiscard]] virtual int usual_seats() const { return info().min_seats; }
  /// A file that changes how agents are built, unless the user gives one; usually empty.
  [[nodiscard]] virtual fs::path languages() const { return {}; }
  /// Whether its agents are another platform's, which rely on having seen all their earlier turns.
  [[nodiscard]] virtual bool has_foreign_agents() const { return false; }

  // Playing it.

  /// A prepared agent as it starts in this seat: in the seat's role, and with what the game adds.
  [[nodiscard]] virtual Agent seated(const Agent& agent, int seat) const;
  /// Finds and builds the game's program, if it has one. Otherwise that is done on first use.
  virtual void prepare() const {}
  /// Throws if a match could not start like this.
  virtual void try_setup(const GameSetup& setup) const { static_cast<void>(start(setup)); }
  /// Looks for mistakes in a header game's own code, in one random game.
  [[nodiscard]] virtual std::optional<GameProblem> check_rules(const GameSetup& /*setup*/) const {
    return std::nullopt;
  }
  /// A match seed that follows from `seed` and `purpose`, and tells nothing about `seed`.
  [[nodiscard]] virtual std::string derive_seed(const std::string& seed,
                                                const std::string& purpose) const;
  /// The codec for an agent whose manifest names `protocol`.
  [[nodiscard]] virtual std::unique_ptr<Codec> codec(const std::string& protocol,
                                                     const Json& options) const;
  /// Starts the game's side of a match, before its players are seated. The default is in
  /// turn_driver.cpp.
  [[nodiscard]] virtual std::unique_ptr<GameDriver> driver(MatchContext& match) const;
  /// The rules in their first position.
  [[nodiscard]] virtual RunningGame start(const GameSetup& setup) const = 0;

  // Showing its logs, and other tools' files.

  [[nodiscard]] virtual std::unique_ptr<Playback> open_log(const fs::path& log) const;
  /// The script with which pages draw the game; empty if they can already.
  [[nodiscard]] virtual std::string renderer() const { return ""; }
  /// The HTML of the game's own viewer, the same for all matches; empty if it has none. Nobody has
  /// vetted it, so pages show it only in a sandboxed frame.
  [[nodiscard]] virtual std::string viewer() const { return ""; }
  /// Whether Presenter::best_now() gives moves.
  [[nodiscard]] virtual bool has_review() const { return false; }

  /// For each board of a boards file, the options that set it up.
  [[nodiscard]] virtual std::vector<Assignments> read_boards(const std::string& /*path*/) const {
    throw InputError(info().name + " takes no boards file: its positions come from the seed");
  }
  [[nodiscard]] virtual ForeignRecord import_record(const std::string& /*path*/,
                                                    const ImportSetup& /*setup*/) const {
    throw InputError(info().name + " has no record format to import");
  }
  /// `format` is in lower case.
  [[nodiscard]] virtual ExportedRecord export_record(const std::string& /*format*/,
                                                     const fs::path& /*log*/) const {
    throw InputError(info().name + " has no record format to export");
  }
};

using GamePtr = std::shared_ptr<const GameType>;

}  // namespace agon::judge

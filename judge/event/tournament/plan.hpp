// A tournament's settings, as DIR/tournament.json holds them.
#pragma once

#include "judge/event/results/merit.hpp"
#include "judge/event/tournament/results.hpp"
#include "judge/run/event_folder.hpp"
#include "judge/store/identify.hpp"

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace agon::judge::tournament {

inline constexpr int kMaxGames = 5'000'000;
inline constexpr int kMaxRounds = 1000;
inline constexpr int kMaxEntrants = kMaxAgents;

enum class Format : std::uint8_t { round_robin, gauntlet, swiss, knockout, double_knockout };

std::string to_string(Format format);
/// Throws an InputError that lists the formats.
Format parse_format(std::string_view name);

struct Entrant {
  std::string name;
  std::string spec;  ///< As typed.
  std::string base;  ///< The folder at which the paths in `spec` start.
  std::string hash;
  std::string failure;  ///< Why it forfeits every game; empty if it was built.
  bool remote = false;
  bool late = false;
  /// Its record from copy_agent(). A folder of version 1 has none until it is resumed.
  Json copy_record;
  /// Whether it is a reference agent that reads no file. This is not stored.
  bool is_plain_reference = false;
};

OrderedJson entrant_json(const Entrant& entrant);
/// Throws InputError.
Entrant read_entrant(const Json& json);

/// By name.
using EntrantNumbers = std::unordered_map<std::string, int>;

/// The agent to which the Elo scale is pinned.
struct Anchor {
  std::string agent;
  double elo = 0;
};

struct TournamentPlan {
  std::string id;  ///< In every log's header, so that a stray log is not counted.
  /// The game, its options, the limits and the hosting; and the tournament's own seed.
  MatchSettings match;
  Format format = Format::round_robin;
  int games = 0;           ///< For each pairing; in a solo game, for each agent.
  int deciding_games = 0;  ///< How many of them decide later pairings: `games` as first planned.
  int rounds = 0;          ///< Of a Swiss; with `separate`, the most that are played.
  std::vector<Assignments> boards;  ///< If any, game k is played on board k.
  std::vector<Entrant> entrants;
  int table_size = 0;  ///< The seats of each match; 0 for the fewest that the game takes.
  /// If above 0, further rounds of `games` games are played until this many top places are each
  /// clearly ahead of the next, or until `rounds` rounds are played.
  int separate = 0;
  std::optional<Anchor> anchor;
  int version = info_of(EventKind::tournament).version;
  /// Whether this is the copy for the public, which has no agents' files and cannot be resumed.
  bool is_public = false;
  /// In that copy: whether hidden options are left out, so that the logs cannot be replayed.
  bool withholds_options = false;
  /// Whether the entrants' builds are over, so that their `failure` is known.
  bool is_built = true;

  [[nodiscard]] const GameInfo& game() const { return match.game->info(); }
  [[nodiscard]] int seats() const {
    return table_size > 0 ? table_size : match.game->usual_seats();
  }
  [[nodiscard]] bool is_solo() const { return seats() == 1; }
  [[nodiscard]] bool is_knockout() const {
    return format == Format::knockout || format == Format::double_knockout;
  }
  /// Whether the pairings follow from the entrants alone.
  [[nodiscard]] bool has_fixed_pairings() const {
    return format == Format::round_robin || format == Format::gauntlet;
  }
  /// Version 1 scored a double forfeit as a draw, and gave byes to agents that could not play.
  [[nodiscard]] bool forfeits_earn() const { return version == 1; }

  /// Before version 3, a solo game was ranked by its scores alone, forfeits included.
  [[nodiscard]] MeritScale merit_scale() const {
    return version < 3 ? MeritScale::of_scores_alone() : MeritScale(*match.game, seats());
  }
  /// The number of a match's seed within its pairing, over all rounds. See MatchSettings::spec().
  [[nodiscard]] std::int64_t draw_of(const Slot& slot) const {
    return (std::int64_t{slot.round - 1} * deciding_games + slot.game) / seats();
  }
  /// The number of the entrant with that name. Throws an InputError that suggests another.
  [[nodiscard]] int number_of(std::string_view name) const;
  /// For looking up many names.
  [[nodiscard]] EntrantNumbers numbers() const;
  [[nodiscard]] std::vector<std::string> names_of(const std::vector<int>& agents) const;
};

/// Throws an InputError if the settings do not go together.
void validate(const TournamentPlan& plan);

/// A hash of all that a new plan holds.
std::string identify(const TournamentPlan& plan);

/// The settings that a tournament has beside those of its matches.
SettingsTable plan_table(TournamentPlan& plan);

/// Those of them that may not change once a match has been played, named as messages show them.
Assignments fixed_settings(TournamentPlan plan);

OrderedJson plan_json(TournamentPlan plan);
/// Throws InputError. It does not call validate().
TournamentPlan read_plan(const Json& json, const GameSearch& search = {});

}  // namespace agon::judge::tournament

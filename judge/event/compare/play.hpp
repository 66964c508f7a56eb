// A comparison's folder: storing, playing and reading it. The test's state is not stored, since it
// follows from the logs.
#pragma once

#include "judge/event/compare/comparison.hpp"
#include "judge/event/results/verification.hpp"
#include "judge/event/tournament/tournament.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge {

/// The settings that a comparison has beside those of its matches.
SettingsTable comparison_table(ComparisonSettings& settings);

/// Throws InputError if the settings do not go together.
void validate(const ComparisonSettings& settings);

/// The stored settings. Their `agents` have only names. Throws InputError.
ComparisonSettings read_comparison(const EventFolder& folder, const GameSearch& search = {});

struct ComparisonRun {
  Comparison comparison;
  Unplayed unplayed;
};

/// Plays until the test decides, and fills in `settings.agents` from the two built `agents`.
/// `folder` is null if no logs are stored. `on_match` is called after each match.
ComparisonRun play_comparison(
    ComparisonSettings& settings, const std::vector<Agent>& agents, const EventFolder* folder,
    const Execution& execution,
    const std::function<void(const Comparison&, const MatchOutcome&)>& on_match);

/// A comparison as far as its folder has the logs.
struct ComparisonRecord {
  /// Throws InputError.
  explicit ComparisonRecord(const EventFolder& folder, const GameSearch& search = {});

  ComparisonSettings settings;
  Comparison comparison;
  /// The seeds that are played whole, as a tournament of NEW and OLD. In a game of more than two,
  /// each further seat of OLD is an entrant of its own.
  tournament::Tournament tournament;
  std::map<tournament::Slot, fs::path> logs;
};

/// Checks every log in the folder.
void verify_comparison(const EventFolder& folder, const GameVersions& games, Verification& found);

}  // namespace agon::judge

// A tuning's folder: storing, playing and reading it.
#pragma once

#include "judge/event/results/verification.hpp"
#include "judge/event/tune/tuner.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::tune {

/// The settings that a tuning has beside those of its matches and its parameters.
SettingsTable tuning_table(TuningSettings& settings);

/// Begins the journal, and stores the settings with copies of the programs. An empty seed becomes
/// the stored one, or else a random one. Throws InputError if the folder has another tuning.
void start_tuning(TuningSettings& settings, const EventFolder& folder);

/// The stored settings, whose agents are not built. Throws InputError.
TuningSettings read_tuning(const EventFolder& folder, const GameSearch& search = {});

/// Plays what the journal lacks, and writes result.json and history.csv. The agents must be built.
/// `on_match` is called after each match that is played.
Tuning play_tuning(const TuningSettings& settings, const EventFolder& folder,
                   const Execution& execution, const std::function<void(const Tuner&)>& on_match);

/// The tuning as far as its journal goes.
Tuning recount_tuning(const TuningSettings& settings, const EventFolder& folder);

/// Checks that result.json follows from the journal.
void verify_journal(const EventFolder& folder, Verification& found);

/// The words that give the agent its tuned values, and those that were fixed.
Command tuned_words(const Tuning& tuning, const TuningSettings& settings);
/// What result.json holds, for a tuning in the folder `out`.
OrderedJson tuning_json(const Tuning& tuning, const TuningSettings& settings, const fs::path& out);

}  // namespace agon::judge::tune

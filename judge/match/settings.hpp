// The settings that every command which plays matches has, and their stored form.
#pragma once

#include "judge/game/catalog.hpp"
#include "judge/match/settings_table.hpp"
#include "judge/match/spec.hpp"

namespace agon::judge {

SettingsTable limits_table(Limits& limits);

/// To add a setting, give MatchSettings a field and this table a row. The game, its options and the
/// seed have no rows, because the game decides what they mean.
SettingsTable settings_table(MatchSettings& settings);

/// The game's name and the rows that may not change.
Assignments fixed_settings(MatchSettings settings);
/// A sentence for each change from `stored` that a begun event does not allow. An empty seed in
/// `wanted` is no change.
std::vector<std::string> setting_changes(const MatchSettings& stored, const MatchSettings& wanted,
                                         bool game_may_change);

/// `settings`, with the defaults in place of what is not published.
MatchSettings published_settings(MatchSettings settings);

OrderedJson settings_json(MatchSettings settings);
/// The reverse. Throws InputError.
MatchSettings read_settings(const Json& json, const GameSearch& search);

}  // namespace agon::judge

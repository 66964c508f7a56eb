// A table of settings. One row gives a setting's flag, its key in TOML and JSON, its range and its
// help, and says whether an event stores it, publishes it and lets it change.
#pragma once

#include "judge/platform/filesystem.hpp"
#include "judge/platform/text.hpp"

#include <agon/settings.hpp>

#include <map>
#include <variant>

namespace agon::judge {

/// By an agent's name: the limits in which it differs from the others, such as "move_ms".
using AgentLimits = std::map<std::string, std::map<std::string, int>>;

enum class Storage : std::uint8_t {
  published,   ///< Stored, and part of the copy for the public.
  secret,      ///< Stored, and only for the organiser.
  not_stored,  ///< It is about this machine or this run.
};

struct SettingRow {
  /// As in a TOML file. "limits/move_ms" is the key move_ms, stored in the JSON object "limits".
  std::string_view path;
  /// The flag and the name of its value, as in "--mount DIR". A flag that starts with "--no-" turns
  /// its setting off. Empty if the setting has no flag of its own.
  std::string_view flag;
  /// The last four kinds are lists.
  std::variant<int*, double*, bool*, std::string*, fs::path*, std::vector<std::string>*,
               std::vector<fs::path>*, std::vector<Json>*, AgentLimits*>
      field;
  const char* help = "";
  double min = 0;
  double max = 0;
  Storage storage = Storage::published;
  bool may_change = false;  ///< Once the event has begun.
  /// Its name in messages and in a tuning's journal, if that is not the key.
  const char* label = nullptr;

  [[nodiscard]] std::string key() const { return std::string(split(path, '/').back()); }
  /// Whether a relative value in a TOML file starts at the file's folder.
  [[nodiscard]] bool is_path() const;
  /// Whether its flag may be repeated.
  [[nodiscard]] bool is_list() const { return field.index() >= 5; }
  /// For reading a single value that is typed under `name`.
  [[nodiscard]] Setting as_setting(std::string name) const;
};

/// An array of strings, or one string. Throws InputError.
std::vector<std::string> words_field(const Json& json, std::string_view key);

/// The rows point into the object that the table was made for.
using SettingsTable = std::vector<SettingRow>;

std::vector<std::string> keys_of(const SettingsTable& table);
/// The rows that have these keys.
SettingsTable rows_named(SettingsTable table, const std::vector<std::string>& keys);

/// Sets the fields for which `given` has a key. Values are as a user writes them. Paths in a list
/// and agents' limits add to those that are there. Throws InputError.
void apply_given(const SettingsTable& table, const Json& given);

/// The stored settings.
OrderedJson table_json(const SettingsTable& table);
/// The reverse. A setting that `stored` lacks is newer than the file, and keeps its default. Throws
/// InputError.
void read_table(const SettingsTable& table, const Json& stored);

/// The stored settings that may not change, by their labels.
Assignments fixed_values(const SettingsTable& table);

/// A sentence for each value of `now` that differs from the one in `before`.
std::vector<std::string> differences_between(const Assignments& before, const Assignments& now);

}  // namespace agon::judge

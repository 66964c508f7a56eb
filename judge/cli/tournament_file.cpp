#include "judge/cli/tournament_arguments.hpp"
#include "judge/platform/toml_file.hpp"

namespace agon::judge::cli {
namespace {

/// The matches of a pattern, sorted, without the file itself and `out`. Any other word stays.
std::vector<std::string> expand(const std::string& pattern, const fs::path& file,
                                const fs::path& out) {
  const fs::path folder = real_path(file.parent_path() / ".");
  if (pattern.find_first_of("*?[") == std::string::npos || fs::exists(folder / pattern)) {
    return {pattern};
  }
  std::vector<std::string> paths;
  for (const fs::path path : match_pattern(folder, pattern)) {
    if (real_path(path) != real_path(file) && real_path(path) != real_path(out)) {
      paths.push_back(fs::path(pattern).is_absolute() ? path
                                                      : "." / path.lexically_relative(folder));
    }
  }
  if (paths.empty()) {
    throw InputError(fmt::format("no agent matches {}, which is read from the file's own folder",
                                 excerpt(pattern)));
  }
  return paths;
}

/// Makes the relative paths in `file` start at `base`.
void start_paths_at(const fs::path& base, const SettingsTable& table, Json& file) {
  for (const SettingRow& row : table) {
    if (const std::string key = row.key(); row.is_path() && file.contains(key)) {
      const auto from_base = [&](const std::string& path) { return (base / path).string(); };
      file[key] = row.is_list() ? Json(json_list(words_field(file, key), from_base))
                                : Json(from_base(string_field(file, key)));
    }
  }
}

void read_keys(Json file, const fs::path& path, const SettingsTable& table,
               TournamentArguments& arguments) {
  MatchFlags& flags = arguments.flags;
  const std::vector<std::string> agents = field_or(file, "agents", words_field, Command());
  if (!file.contains("game") ||
      (agents.empty() && !file.contains("from") && !flags.given.has("from"))) {
    throw InputError(
        R"(it needs a game and agents, as in: game = "elimination" and agents = ["bots/*", "greedy"])");
  }
  arguments.game = string_field(file, "game");
  start_paths_at(arguments.request.base = path.parent_path(), table, file);
  flags.given.from_file = file;
  flags.given.apply(table);  // Here, so that an error names the file.
  static_cast<void>(arguments.executor.is_on_slurm());
  for (const std::string& pattern : agents) {
    std::ranges::move(expand(pattern, path, fs::path(".") / arguments.out),
                      std::back_inserter(arguments.agents));
  }

  if (file.contains("stage")) {
    arguments.stages = file["stage"];
    if (!arguments.stages.is_array() || !std::ranges::all_of(arguments.stages, &Json::is_object)) {
      throw InputError("start each stage with a line [[stage]]");
    }
    require_range("the number of stages", std::ssize(arguments.stages), 1, tournament::kMaxStages);
  }

  const Json options = file.value("options", Json::object());
  if (!options.is_object()) {
    throw InputError(
        "\"options\" must be a table: a line [options], and then lines such as size = 10");
  }
  const Assignments typed = parse_assignments(flags.options);
  for (const auto& [key, value] : to_assignments(options)) {
    if (!typed.contains(lower_case(key))) {
      flags.options.push_back(fmt::format("{}={}", key, value));
    }
  }
}

}  // namespace

void read_tournament_file(const fs::path& path, TournamentArguments& arguments) {
  MatchSettings unused;
  SettingsTable table = arguments.table();
  std::ranges::copy(match_flags_table(unused), std::back_inserter(table));
  std::vector<std::string> keys{"game", "agents", "options", "stage"};
  for (const std::vector<std::string>& more : {keys_of(table), ExecutorFlags::keys()}) {
    keys.insert(keys.end(), more.begin(), more.end());
  }
  const Json file = read_toml(path, keys);
  with_error_prefix(path.string(), [&] { read_keys(file, path, table, arguments); });
}

}  // namespace agon::judge::cli

#include "judge/cli/tournament_arguments.hpp"
#include "judge/platform/toml_file.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::cli {
namespace {

/// The keys that mean just what the flag of the same name does.
const std::vector<std::string> kFlagKeys{"format",   "games",      "rounds",   "seats",     "seed",
                                         "move_ms",  "bank_ms",    "start_ms", "memory_mb", "cores",
                                         "build_ms", "connect_ms", "listen",   "jobs",      "on",
                                         "tasks",    "partition",  "time",     "encoding"};

/// An array of strings, or one string.
std::vector<std::string> list_field(const Json& file, const char* key) {
  return has_field(file, key) && file[key].is_string()
             ? std::vector{string_field(file, key)}
             : field_or(file, key, strings_field, Command());
}

/// The matches of a pattern, sorted, without the file itself and `out`. Any other word stays.
std::vector<std::string> expand(const std::string& pattern, const fs::path& file,
                                const fs::path& out) {
  const fs::path folder = real_path(file.parent_path() / ".");
  if (pattern.find_first_of("*?[") == std::string::npos || fs::exists(folder / pattern)) {
    return {pattern};
  }
  std::string escaped = folder;
  for (const std::string special : {"\\", "*", "?", "["}) {
    boost::replace_all(escaped, special, '\\' + special);
  }
  std::vector<std::string> paths;
  for (const fs::path path : match_pattern(fs::path(escaped) / pattern)) {
    if (real_path(path) != real_path(file) && real_path(path) != real_path(out)) {
      paths.push_back(pattern.starts_with('/') ? path : "." / path.lexically_relative(folder));
    }
  }
  if (paths.empty()) {
    throw InputError(fmt::format("no agent matches {}, which is read from the file's own folder",
                                 excerpt(pattern)));
  }
  return paths;
}

void read_keys(Json file, const fs::path& path, TournamentArguments& arguments) {
  if (!file.contains("game") || list_field(file, "agents").empty()) {
    throw InputError(
        R"(it needs a game and agents, as in: game = "elimination" and agents = ["bots/*", "greedy"])");
  }
  arguments.game = string_field(file, "game");
  const fs::path& base = arguments.request.base = path.parent_path();
  for (const char* key : {"out", "boards", "languages", "packages"}) {
    if (file.contains(key)) {
      file[key] = (base / string_field(file, key)).string();
      arguments.command->fill_in(file, key);
    }
  }
  for (const std::string& key : kFlagKeys) {
    arguments.command->fill_in(file, key);
  }
  for (const std::string& pattern : list_field(file, "agents")) {
    std::ranges::move(expand(pattern, path, fs::path(".") / arguments.out),
                      std::back_inserter(arguments.request.agents));
  }
  const Command sbatch = list_field(file, "sbatch");
  arguments.slurm.sbatch.insert(arguments.slurm.sbatch.begin(), sbatch.begin(), sbatch.end());
  arguments.request.allow_tcp |= field_or(file, "allow_tcp", bool_field, false);

  MatchFlags& flags = arguments.flags;
  flags.no_sandbox |= !field_or(file, "sandbox", bool_field, true);
  flags.no_clock |= !field_or(file, "clock", bool_field, true);
  for (const std::string& mount : list_field(file, "mounts")) {
    flags.mounts.push_back(base / mount);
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
  std::vector<std::string> keys{"game",  "agents", "out",       "boards", "options",   "sandbox",
                                "clock", "mounts", "allow_tcp", "sbatch", "languages", "packages"};
  keys.insert(keys.end(), kFlagKeys.begin(), kFlagKeys.end());
  const Json file = read_toml(path, keys);
  try {
    read_keys(file, path, arguments);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace agon::judge::cli

#include "judge/cli/tournament_arguments.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/platform/toml_file.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::cli {
namespace {

/// The keys that mean just what the flag of the same name does.
const std::vector<std::string> kFlagKeys{
    "format",    "games", "rounds",   "seats",      "seed",   "move_ms", "bank_ms", "start_ms",
    "memory_mb", "cores", "build_ms", "connect_ms", "listen", "jobs",    "on",      "tasks",
    "partition", "time",  "encoding", "separate",   "top",    "anchor"};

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

void read_keys(Json file, const fs::path& path, TournamentArguments& arguments) {
  if (!file.contains("game") ||
      (list_field(file, "agents").empty() && !file.contains("from") && !arguments.from)) {
    throw InputError(
        R"(it needs a game and agents, as in: game = "elimination" and agents = ["bots/*", "greedy"])");
  }
  arguments.game = string_field(file, "game");
  const fs::path& base = arguments.request.base = path.parent_path();
  for (const char* key : {"out", "from", "boards", "languages", "packages"}) {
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
  arguments.place.slurm.sbatch.insert(arguments.place.slurm.sbatch.begin(), sbatch.begin(),
                                      sbatch.end());
  arguments.anchor_elo = arguments.anchor_elo == 0 ? field_or(file, "anchor_elo", number_field, 0.0)
                                                   : arguments.anchor_elo;
  if (file.contains("stage")) {
    arguments.stages = file["stage"];
    if (!arguments.stages.is_array() || !std::ranges::all_of(arguments.stages, &Json::is_object)) {
      throw InputError("start each stage with a line [[stage]]");
    }
    require_range("the number of stages", std::ssize(arguments.stages), 1, tournament::kMaxStages);
  }
  arguments.request.allow_tcp |= field_or(file, "allow_tcp", bool_field, false);

  MatchFlags& flags = arguments.flags;
  flags.no_sandbox |= !field_or(file, "sandbox", bool_field, true);
  flags.no_clock |= !field_or(file, "clock", bool_field, true);
  for (const std::string& mount : list_field(file, "mounts")) {
    flags.mounts.push_back(base / mount);
  }
  flags.hosting.keep_alive |= field_or(file, "keep_alive", bool_field, false);
  // These go before the typed limits, so that the typed ones override them.
  const Command limits = list_field(file, "agent_limits");
  flags.agent_limits.insert(flags.agent_limits.begin(), limits.begin(), limits.end());
  for (const std::string& position :
       flags.positions.empty() ? list_field(file, "positions") : Command()) {
    flags.positions.push_back(base / position);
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

void set_stage_key(tournament::Stage& stage, const std::string& key, const Json& table) {
  using namespace tournament;
  Plan& plan = stage.plan;
  struct Number {
    int* value;
    int min;
    int max;
  };
  const std::map<std::string, Number> numbers{
      {"top", {&stage.top, 1, kMaxEntrants}},
      {"games", {&plan.games, 1, kMaxGames}},
      {"rounds", {&plan.rounds, 1, kMaxRounds}},
      {"seats", {&plan.table_size, 1, kMaxSeats}},
      {"separate", {&plan.separate, 1, kMaxEntrants}},
      {"move_ms", {&plan.match.limits.move_ms, 1, kLongestLimitMs}},
      {"bank_ms", {&plan.match.limits.bank_ms, 0, kLongestLimitMs}}};
  const std::string word = boost::replace_all_copy(lower_case(key), "-", "_");
  if (const auto number = numbers.find(word); number != numbers.end()) {
    require_range(key, *number->second.value = int_field(table, key), number->second.min,
                  number->second.max);
  } else if (word == "name") {
    stage.name = trim(string_field(table, key));
  } else if (word == "format") {
    plan.format = parse_format(string_field(table, key));
  } else if (word == "options" && table[key].is_object()) {
    Assignments options = to_assignments(table[key]);
    options.merge(to_assignments(plan.match.options));
    plan.match.options = plan.match.game->resolve_options(options);
  } else {
    std::vector<std::string> keys{"name", "format", "[stage.options]"};
    std::ranges::copy(numbers | std::views::keys, std::back_inserter(keys));
    throw InputError(unknown_choice("key", key, keys));
  }
}

}  // namespace

std::vector<tournament::Stage> stages_of(const TournamentArguments& arguments,
                                         const tournament::Plan& plan) {
  std::vector<tournament::Stage> stages;
  for (const Json& table : arguments.stages) {
    tournament::Stage& stage =
        stages.emplace_back(tournament::Stage{.name = "stage", .plan = plan});
    // Each stage has a seed of its own, so the games of one tell nothing about the next.
    stage.plan.match.seed += plan.match.seed.empty() ? "" : fmt::format("-{}", stages.size());
    try {
      for (const auto& [key, value] : table.items()) {
        set_stage_key(stage, key, table);
      }
      if (stages.size() == 1 && stage.top > 0) {
        throw InputError("the first stage has every agent, so it takes no top");
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("stage {} of the file: {}", stages.size(), error.what()));
    }
  }
  return stages;
}

void read_tournament_file(const fs::path& path, TournamentArguments& arguments) {
  std::vector<std::string> keys{"game",       "agents",       "out",      "boards",     "options",
                                "sandbox",    "clock",        "mounts",   "allow_tcp",  "sbatch",
                                "languages",  "packages",     "from",     "anchor_elo", "stage",
                                "keep_alive", "agent_limits", "positions"};
  keys.insert(keys.end(), kFlagKeys.begin(), kFlagKeys.end());
  const Json file = read_toml(path, keys);
  try {
    read_keys(file, path, arguments);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace agon::judge::cli

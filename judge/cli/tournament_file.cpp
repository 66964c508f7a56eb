#include "judge/cli/tournament_arguments.hpp"
#include "judge/platform/toml_file.hpp"

namespace agon::judge::cli {
namespace {

/// "--move-ms" is the key "move_ms".
std::string key_of(const MatchFlags::Number& number) {
  std::string key = std::string(number.flag).substr(2);
  std::ranges::replace(key, '-', '_');
  return key;
}

class TournamentFile {
 public:
  TournamentFile(Json json, fs::path path) : json_(std::move(json)), path_(std::move(path)) {}

  [[nodiscard]] fs::path folder() const { return path_.parent_path(); }

  void text(const char* key, std::optional<std::string>& value) const {
    if (!value && json_.contains(key)) {
      value = json_[key].is_number_integer() ? dump(json_[key]) : string_field(json_, key);
    }
  }

  void path(const char* key, std::optional<std::string>& value) const {
    if (!value && json_.contains(key)) {
      value = folder() / string_field(json_, key);
    }
  }

  void integer(const std::string& key, std::optional<int>& value, int min, int max) const {
    if (!value && json_.contains(key)) {
      require_range(key, value.emplace(int_field(json_, key)), min, max);
    }
  }

  [[nodiscard]] bool says(const char* key, bool value) const {
    return json_.contains(key) && bool_field(json_, key) == value;
  }

  /// An array of strings, or one string.
  [[nodiscard]] std::vector<std::string> list(const char* key) const {
    if (!json_.contains(key)) {
      return {};
    }
    return json_[key].is_string() ? std::vector{string_field(json_, key)}
                                  : strings_field(json_, key);
  }

  [[nodiscard]] Assignments options() const {
    if (json_.contains("options") && !json_["options"].is_object()) {
      throw InputError(
          "\"options\" must be a table: a line [options], and then lines such as size = 10");
    }
    return json_.contains("options") ? to_assignments(json_["options"]) : Assignments{};
  }

  /// The matches of a pattern, sorted, less this file and `out`. Anything else stays as it is.
  [[nodiscard]] std::vector<std::string> expand(const std::string& pattern,
                                                const fs::path& out) const {
    if (pattern.find_first_of("*?[") == std::string::npos || fs::exists(folder() / pattern)) {
      return {pattern};
    }
    std::string prefix;
    for (const char letter :
         fs::path(pattern).is_absolute() ? "" : real_path(folder() / ".").string() + '/') {
      prefix += std::string_view("*?[\\").find(letter) == std::string_view::npos
                    ? fmt::to_string(letter)
                    : fmt::format("\\{}", letter);
    }
    std::vector<std::string> paths = match_pattern(prefix + pattern);
    std::erase_if(paths, [&](const std::string& each) {
      return real_path(each) == real_path(path_) || real_path(each) == real_path(out);
    });
    if (paths.empty()) {
      throw InputError(fmt::format("no agent matches {}, which is read from the file's own folder",
                                   excerpt(pattern)));
    }
    for (std::string& each : paths) {
      each = prefix.empty()
                 ? each
                 : "./" + fs::path(each).lexically_relative(real_path(folder() / ".")).string();
    }
    return paths;
  }

 private:
  Json json_;
  fs::path path_;
};

void read_match_flags(const TournamentFile& file, MatchFlags& flags) {
  file.text("seed", flags.seed);
  file.text("listen", flags.listen);
  for (const MatchFlags::Number& number : MatchFlags::numbers()) {
    file.integer(key_of(number), flags.*number.value, number.min, number.max);
  }
  flags.no_sandbox = flags.no_sandbox || file.says("sandbox", false);
  flags.no_clock = flags.no_clock || file.says("clock", false);
  for (const std::string& mount : file.list("mounts")) {
    flags.mounts.push_back(file.folder() / mount);
  }
  const Assignments typed = parse_assignments(flags.options);
  for (const auto& [key, value] : file.options()) {
    if (!typed.contains(lower_case(key))) {
      flags.options.push_back(fmt::format("{}={}", key, value));
    }
  }
}

void read_event(const TournamentFile& file, TournamentArguments& arguments) {
  std::optional<std::string> game;
  file.text("game", game);
  if (!game || file.list("agents").empty()) {
    throw InputError(
        R"(it needs a game and agents, as in: game = "elimination" and agents = ["bots/*", "greedy"])");
  }
  arguments.game = *game;
  arguments.base = file.folder();
  file.path("out", arguments.out);
  for (const std::string& pattern : file.list("agents")) {
    std::ranges::move(file.expand(pattern, arguments.out.value_or(".")),
                      std::back_inserter(arguments.agents));
  }
  file.path("boards", arguments.boards);
  file.text("format", arguments.format);
  file.text("on", arguments.on);
  file.text("partition", arguments.partition);
  file.text("time", arguments.time);
  file.integer("games", arguments.games, 1, kMaxGames);
  file.integer("rounds", arguments.rounds, 1, kMaxRounds);
  file.integer("seats", arguments.seats, 1, kMaxSeats);
  file.integer("jobs", arguments.jobs, 1, kMaxJobs);
  file.integer("tasks", arguments.tasks, 1, kMaxTasks);
  const std::vector<std::string> sbatch = file.list("sbatch");
  arguments.sbatch.insert(arguments.sbatch.begin(), sbatch.begin(), sbatch.end());
  arguments.allow_tcp = arguments.allow_tcp || file.says("allow_tcp", true);
}

}  // namespace

void read_tournament_file(const fs::path& path, TournamentArguments& arguments) {
  std::vector<std::string> keys{"game",      "agents", "out",     "format",  "games", "rounds",
                                "boards",    "seed",   "options", "sandbox", "clock", "mounts",
                                "allow_tcp", "listen", "jobs",    "on",      "tasks", "partition",
                                "time",      "sbatch", "seats"};
  std::ranges::transform(MatchFlags::numbers(), std::back_inserter(keys), key_of);
  const TournamentFile file(read_toml(path, keys), path);
  try {
    read_event(file, arguments);
    read_match_flags(file, arguments.flags);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace agon::judge::cli

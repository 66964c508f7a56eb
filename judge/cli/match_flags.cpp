#include "judge/cli/consent.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/match/positions.hpp"
#include "judge/platform/places.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/kept_settings.hpp"
#include "judge/store/kept.hpp"
#include "judge/store/languages.hpp"
#include "judge/store/trust.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge::cli {
namespace {

constexpr const char* kTrustHelp =
    "Let an event's folder from elsewhere use its mounts and languages, and run its referee with "
    "your rights";

/// Reads NAME:KEY=VALUE,... A name may hold colons itself, as in sampled:samples=50.
void add_agent_limit(const std::string& word, Hosting& hosting) {
  const std::size_t colon = word.rfind(':');
  if (colon == std::string::npos || colon + 1 == word.size()) {
    throw InputError(fmt::format(
        "--agent-limit takes an agent's name and its limits, as in bot:move_ms=20,cores=2, not {}",
        excerpt(word)));
  }
  const auto words = split(std::string_view(word).substr(colon + 1), ',');
  const Assignments given = parse_assignments({words.begin(), words.end()});
  const Json values = resolve({Setting::integer("move_ms", 1, 1, kLongestLimitMs, ""),
                               Setting::integer("bank_ms", 0, 0, kLongestLimitMs, ""),
                               Setting::integer("start_ms", 1, 1, kLongestLimitMs, ""),
                               Setting::integer("memory_mb", 1, 1, kMostMemoryMb, ""),
                               Setting::integer("cores", 1, 1, kMostCores, "")},
                              given, "limit");
  for (const auto& [key, text] : given) {
    hosting.agent_limits[word.substr(0, colon)][key] = int_field(values, key);
  }
}

}  // namespace

void MatchFlags::add_to(Parser& parser) {
  parser.text("--seed", "S", seed, "Makes the games repeatable (default: random)")
      .texts("-o,--option", "KEY=VALUE", options, "A game option; `agon games` lists them")
      .integer("--move-ms", move_ms, 1, kLongestLimitMs, "Time for a move (default: the game's)")
      .integer("--bank-ms", bank_ms, 0, kLongestLimitMs,
               "Time for overruns, over the match (default: the game's)")
      .integer("--start-ms", start_ms, 1, kLongestLimitMs,
               "Time until an agent is ready (default 10000)")
      .integer("--memory-mb", memory_mb, 1, kMostMemoryMb,
               "Memory for an agent, in MiB (default 1024)")
      .integer("--cores", cores, 1, kMostCores,
               "Cores that an agent may use at no extra cost (default 1)")
      .texts("--agent-limit", "NAME:KEY=VALUE", agent_limits,
             "Other limits for one agent, as in bot:move_ms=20,cores=2")
      .texts("--position", "FILE|LOG:TURN", positions,
             "Start from a position in a file, or from a turn of a log")
      .flag("--keep-alive", hosting.keep_alive,
            "Agents that agree to it play one match after another in one process")
      .integer("--build-ms", build_ms, 1, kLongestLimitMs,
               "Time for an agent's build (default 300000)")
      .integer("--connect-ms", hosting.connect_ms, 1, kLongestLimitMs,
               "Time for a tcp agent to connect (default 300000)")
      .text("--listen", "HOST", hosting.listen, "Where tcp seats listen (default 127.0.0.1)")
      .texts("--mount", "DIR", mounts, "Let the agents read this too, at the same path")
      .text("--languages", "FILE", hosting.languages, "Add, change or refuse languages")
      .text("--packages", "DIR", hosting.packages, "Wheels and crates that builds may use")
      .text("--encoding", "NAME", hosting.encoding, "Of file names that are not UTF-8, such as GBK")
      .flag("--no-sandbox", no_sandbox, "Run agents with all your rights")
      .flag("--trust", permissions().trusts_folder, kTrustHelp)
      .flag("--no-clock", no_clock, "Enforce no time limit")
      .json(json);
}

MatchSettings MatchFlags::settings(const GamePtr& game, const Assignments& defaults) const {
  Assignments given = parse_assignments(options);
  const StartPositions starts = read_positions(game, positions);
  given.insert(starts.options.begin(), starts.options.end());
  given.insert(defaults.begin(), defaults.end());
  MatchSettings settings{.game = game, .options = game->resolve_options(given), .hosting = hosting};
  check_positions(*game, starts, settings.options);
  settings.positions = starts.positions;
  for (const std::string& word : agent_limits) {
    add_agent_limit(word, settings.hosting);
  }
  if (hosting.keep_alive && game->info().secret_seed && game->info().max_seats > 1) {
    report::warning(
        "with --keep-alive, an agent can remember this game's secrets when it plays the same seed "
        "from another seat. Use it only for agents that you trust");
  }
  Limits& limits = settings.limits = game->limits();
  limits = {move_ms.value_or(limits.move_ms), bank_ms.value_or(limits.bank_ms),
            start_ms.value_or(limits.start_ms), memory_mb.value_or(limits.memory_mb),
            cores.value_or(limits.cores)};
  settings.hosting.sandbox = uses_sandbox(no_sandbox);
  settings.hosting.clock = !no_clock;
  settings.hosting.build_ms = build_ms.value_or(hosting.build_ms);
  permissions().no_sandbox = !settings.hosting.sandbox;
  settings.hosting = with_paths(settings.hosting, mounts);
  settings.hosting.use_languages_by_default(game->languages());
  if (!hosting.packages.empty() && !fs::is_directory(hosting.packages)) {
    throw InputError(fmt::format("--packages takes a folder, and {} is none",
                                 printable(hosting.packages.string())));
  }
  if (!hosting.encoding.empty()) {
    to_utf8("", hosting.encoding);  // It throws for an unknown one.
  }
  if (!hosting.languages.empty()) {
    languages_of(settings.hosting);
  }
  return settings;
}

MatchFlags MatchFlags::continuing(const fs::path& folder) const {
  MatchFlags flags = *this;
  const fs::path home = folder.empty() ? "" : tournament::tournaments_in(folder).front().path();
  for (const char* file : {"tournament.json", "selfplay.json", "tuning.json"}) {
    if (std::error_code none; home.empty() || !fs::exists(home / file, none)) {
      continue;
    }
    Hosting stored;
    tournament::read_event_file(home / file, [&](const Json& json) {
      stored = with_kept_languages(read_hosting(json), home);
    });
    const Hosting taken{.languages = hosting.languages.empty() ? stored.languages : "",
                        .packages = hosting.packages.empty() ? stored.packages : "",
                        .is_stored = true};
    require_trust(taken);
    flags.hosting.use_languages_by_default(taken.languages);
    flags.hosting.packages = hosting.packages.empty() ? taken.packages : hosting.packages;
    flags.hosting.encoding = hosting.encoding.empty() ? stored.encoding : hosting.encoding;
    flags.hosting.build_ms = stored.build_ms;
  }
  return flags;
}

std::string MatchFlags::match_seed(const MatchSettings& settings) const {
  const GameInfo& game = settings.game->info();
  if (!seed) {
    return settings.game->derive_seed(random_token(), "match");
  }
  if (game.secret_seed) {
    return series_seed();
  }
  const auto number = parse_number<std::uint64_t>(series_seed());
  if (!number) {
    throw InputError(fmt::format("the seed of {} is a whole number from 0 to {}, not {}", game.name,
                                 UINT64_MAX, excerpt(*seed)));
  }
  return std::to_string(*number);
}

std::string MatchFlags::series_seed() const {
  // A log must hold the seed exactly, and JSON cannot hold broken UTF-8.
  if (seed && (seed->empty() || printable(*seed) != *seed)) {
    throw InputError(fmt::format("a seed is plain text, and not empty: {}", excerpt(*seed)));
  }
  return seed.value_or("");
}

Hosting with_paths(Hosting hosting, const std::vector<std::string>& mounts) {
  hosting.mounts = {mounts.begin(), mounts.end()};
  for (fs::path* path : {&hosting.languages, &hosting.packages}) {
    *path = path->empty() ? *path : real_path(*path);
  }
  return hosting;
}

bool is_by_score(const std::string& by) {
  const std::string word = lower_case(by);
  if (word != "score" && word != "result") {
    throw InputError(unknown_choice("--by", word, {"score", "result"}));
  }
  return word == "score";
}

void require_programs(std::string_view command, const std::vector<Agent>& agents) {
  if (!std::ranges::all_of(agents, &Agent::is_process)) {
    throw InputError(
        fmt::format("{} starts its agents many times, so they must be programs", command));
  }
}

int jobs_for(const std::optional<int>& asked, const Limits& limits) {
  return asked.value_or(std::max(1, host_cores() / limits.cores));
}

void require_seats(const GameInfo& game, std::size_t agents) {
  if (std::cmp_less(agents, game.min_seats) || std::cmp_greater(agents, game.max_seats)) {
    throw InputError(
        fmt::format("{} takes {}{}{}, not {}. `agon games` lists the reference agents", game.name,
                    game.min_seats,
                    game.max_seats > game.min_seats ? fmt::format(" to {}", game.max_seats) : "",
                    game.max_seats == 1 ? " agent" : " agents", agents));
  }
}

void add_game_flag(Parser& command, std::optional<std::string>& folder) {
  command.text("--game", "DIR", folder,
               "The folder of an external game, if it has moved or changed");
}

void add_trust_flags(Parser& command) {
  command
      .flag("--no-sandbox", permissions().no_sandbox,
            "Needed if the event plays without the sandbox")
      .flag("--trust", permissions().trusts_folder, kTrustHelp);
}

void MendFlags::add_to(Parser& command) {
  command.flag(
      "--accept-changed-game", game_may_change,
      "Go on with the external game's files as they are now, and play what the referee failed");
  add_game_flag(command, game);
}

bool MendFlags::is_given() const {
  if (game && !game_may_change) {
    throw InputError(
        "this event plays its own copy of the game. To change that, give --game with "
        "--accept-changed-game");
  }
  return game_may_change;
}

void add_jobs_flag(Parser& command, std::optional<int>& jobs) {
  command.integer("-j,--jobs", jobs, 1, 1024,
                  "Matches at once (default: one for each core; 1 in a Slurm task)");
}

}  // namespace agon::judge::cli

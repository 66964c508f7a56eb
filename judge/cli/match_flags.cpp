#include "judge/cli/consent.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/match/maps.hpp"
#include "judge/match/positions.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/languages.hpp"
#include "judge/store/prepare.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge::cli {
namespace {

/// Makes the paths absolute, and checks what they name.
void complete_hosting(Hosting& hosting, const GameType* game) {
  for (fs::path* path : {&hosting.languages, &hosting.packages}) {
    *path = path->empty() ? *path : real_path(*path);
  }
  if (!hosting.packages.empty() && !fs::is_directory(hosting.packages)) {
    throw InputError(fmt::format("--packages takes a folder, and {} is none",
                                 printable(hosting.packages.string())));
  }
  if (!hosting.encoding.empty()) {
    to_utf8("", hosting.encoding);  // It throws for an unknown one.
  }
  if (!hosting.languages.empty()) {
    languages_of(hosting);
  }
  hosting.use_languages_by_default(game != nullptr ? game->languages() : "");
}

/// Takes from the event in `out` the settings that may change and that are not given.
void take_changeable(const fs::path& out, const GivenSettings& given, MatchSettings& settings) {
  const auto event = EventFolder::find(tournament::tournaments_in(out).front().path());
  if (!event || !event->has_settings()) {
    return;
  }
  SettingsTable rows = settings_table(settings);
  std::erase_if(rows,
                [&](const SettingRow& row) { return !row.may_change || given.has(row.key()); });
  event->read([&](const Json& json) { read_table(rows, json); });
  Hosting stored = with_copied_languages(settings.hosting, event->path());
  settings.hosting.languages = stored.languages = given.has("languages") ? "" : stored.languages;
  stored.is_stored = true;
  require_trust(stored);
}

}  // namespace

SettingsTable match_flags_table(MatchSettings& settings) {
  SettingsTable table = settings_table(settings);
  table.insert(table.begin(), {"seed", "--seed S", &settings.seed,
                               "Makes the games repeatable (default: random)"});
  return table;
}

GivenSettings& hosting_flags(Arguments& command, std::vector<std::string> keys) {
  MatchSettings any;
  keys.insert(keys.end(), {"sandbox", "mounts", "languages", "packages"});
  return command.settings(rows_named(settings_table(any), keys));
}

Hosting hosting_of(const GivenSettings& given, const GameType* game) {
  MatchSettings settings;
  given.apply(settings_table(settings));
  complete_hosting(settings.hosting, game);
  return settings.hosting;
}

MatchSettings MatchFlags::completed(MatchSettings settings, const Assignments& defaults) const {
  const GameType& game = *settings.game;
  Hosting& hosting = settings.hosting;
  settings.limits = game.limits();
  given.apply(match_flags_table(settings));
  // A log must hold the seed exactly, and JSON cannot hold broken UTF-8.
  if (given.has("seed") && (settings.seed.empty() || printable(settings.seed) != settings.seed)) {
    throw InputError(
        fmt::format("a seed is plain text, and not empty: {}", excerpt(settings.seed)));
  }
  Assignments chosen = parse_assignments(options);
  const StartPositions starts = read_positions(settings.game, Json(settings.positions));
  chosen.insert(starts.options.begin(), starts.options.end());
  chosen.insert(defaults.begin(), defaults.end());
  game.require_given(chosen);
  settings.options = game.resolve_options(chosen);
  if (const std::string variant = game.variant(settings.options); !variant.empty()) {
    report::info(printable(fmt::format("Playing {} of {}", variant, game.info().name)));
  }
  settings.maps = starts.map && settings.maps.empty() ? std::vector<Json>(1, *starts.map)
                                                      : read_maps(game, Json(settings.maps));
  if (!starts.positions.empty() && settings.maps.size() > 1) {
    throw InputError("a position belongs to one map. Name its file with --maps");
  }
  check_positions(game, starts, settings.options, settings.map_of("", 0));
  settings.positions = starts.positions;
  if (hosting.keep_alive && game.info().secret_seed && game.info().max_seats > 1) {
    report::warning(
        "with --keep-alive, an agent can remember this game's secrets when it plays the same seed "
        "from another seat. Use it only for agents that you trust");
  }
  hosting.sandbox = uses_sandbox(!hosting.sandbox);
  permissions().no_sandbox = !hosting.sandbox;
  complete_hosting(hosting, &game);
  return settings;
}

MatchSettings MatchFlags::match_settings(const std::string& game) const {
  MatchSettings settings = completed({.game = find_game(game)}, {});
  const GameInfo& info = settings.game->info();
  if (settings.seed.empty()) {
    settings.seed = settings.game->derive_seed(random_token(), "match");
  } else if (const auto number = parse_number<std::uint64_t>(settings.seed); !info.secret_seed) {
    if (!number) {
      throw InputError(fmt::format("the seed of {} is a whole number from 0 to {}, not {}",
                                   info.name, UINT64_MAX, excerpt(settings.seed)));
    }
    settings.seed = std::to_string(*number);
  }
  return settings;
}

MatchSettings MatchFlags::series_settings(const GamePtr& game, const fs::path& out) const {
  MatchSettings settings{.game = game};
  if (!out.empty()) {
    take_changeable(out, given, settings);
  }
  return completed(settings, game->info().series_options);
}

MatchSettings MatchFlags::updated(MatchSettings settings) const {
  if (given.has("seed") || given.has("positions")) {
    throw InputError(
        "a contest keeps its seed and its start positions. Leave out --seed and --position");
  }
  require_trust(settings.hosting);
  given.apply(settings_table(settings));
  if (given.has("maps")) {
    settings.maps = read_maps(*settings.game, Json(settings.maps));
  }
  Assignments chosen = parse_assignments(options);
  chosen.merge(to_assignments(settings.options));
  settings.options = settings.game->resolve_options(chosen);
  complete_hosting(settings.hosting, settings.game.get());
  settings.hosting.is_stored = false;
  return settings;
}

bool is_by_score(const std::string& by) {
  const std::string word = lower_case(by);
  require_choice("--by", word, {"score", "result"});
  return word == "score";
}

std::vector<Agent> ready_programs(std::string_view command, const std::vector<std::string>& agents,
                                  const MatchSettings& match, const fs::path& out,
                                  bool is_on_slurm) {
  std::vector<Agent> ready =
      ready_agents(match.game->agent_home(), agents, match.hosting, match.limits, out,
                   is_on_slurm ? Use::event : Use::series, match.game->shared_files());
  if (!std::ranges::all_of(ready, &Agent::is_process)) {
    throw InputError(
        fmt::format("{} starts its agents many times, so they must be programs", command));
  }
  require_known_parameters(ready, match.hosting, match.limits, out, match.game->shared_files());
  match.game->prepare();
  return ready;
}

MatchSettings LadderFlags::settings() const {
  if (game.empty()) {
    throw InputError("give --game GAME; `agon games` lists them");
  }
  return match.series_settings(find_game(game));
}

}  // namespace agon::judge::cli

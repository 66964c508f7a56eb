#include "judge/match/settings.hpp"

namespace agon::judge {

SettingsTable limits_table(Limits& limits) {
  return {{"limits/move_ms", "--move-ms N", &limits.move_ms,
           "Time for a move (default: the game's)", 1, kLongestLimitMs},
          {"limits/bank_ms", "--bank-ms N", &limits.bank_ms,
           "Time for overruns, over the match (default: the game's)", 0, kLongestLimitMs},
          {"limits/start_ms", "--start-ms N", &limits.start_ms,
           "Time until an agent is ready (default 10000)", 1, kLongestLimitMs},
          {"limits/memory_mb", "--memory-mb N", &limits.memory_mb,
           "Memory for an agent, in MiB (default 1024)", 1, kMostMemoryMb},
          {"limits/cores", "--cores N", &limits.cores,
           "Cores that an agent may use at no extra cost (default 1)", 1, kMostCores}};
}

SettingsTable settings_table(MatchSettings& settings) {
  using enum Storage;
  Hosting& hosting = settings.hosting;
  SettingsTable table = limits_table(settings.limits);
  table.insert(
      table.end(),
      {{"sandbox", "--no-sandbox", &hosting.sandbox, "Run agents with all your rights"},
       {"clock", "--no-clock", &hosting.clock, "Enforce no time limit"},
       {"mounts", "--mount DIR", &hosting.mounts, "Let the agents read this too, at the same path",
        0, 0, secret},
       {"build_ms", "--build-ms N", &hosting.build_ms, "Time for an agent's build (default 300000)",
        1, kLongestLimitMs, secret, /*may_change=*/true},
       {"languages", "--languages FILE", &hosting.languages, "Add, change or refuse languages", 0,
        0, secret, /*may_change=*/true},
       {"packages", "--packages DIR", &hosting.packages, "Wheels and crates that builds may use", 0,
        0, secret, /*may_change=*/true},
       {"encoding", "--encoding NAME", &hosting.encoding,
        "Of file names that are not UTF-8, such as GBK", 0, 0, secret, /*may_change=*/true},
       {.path = "agent_limits",
        .flag = "--agent-limit NAME:KEY=VALUE",
        .field = &hosting.agent_limits,
        .help = "Other limits for one agent, as in bot:move_ms=20,cores=2",
        .label = "--agent-limit"},
       {.path = "positions",
        .flag = "--position FILE|LOG:TURN",
        .field = &settings.positions,
        .help = "Start from a position in a file, or from a turn of a log",
        .label = "--position"},
       {.path = "maps",
        .flag = "--maps PATH...",
        .field = &settings.maps,
        .help = "Play these map files, or the files in these folders, in place of the game's own",
        .label = "--maps"},
       {.path = "keep_alive",
        .flag = "--keep-alive",
        .field = &hosting.keep_alive,
        .help = "Agents that agree to it play one match after another in one process",
        .label = "--keep-alive"},
       {"connect_ms", "--connect-ms N", &hosting.connect_ms,
        "Time for a tcp agent to connect (default 300000)", 1, kLongestLimitMs, not_stored},
       {"listen", "--listen HOST", &hosting.listen, "Where tcp seats listen (default 127.0.0.1)", 0,
        0, not_stored}});
  return table;
}

Assignments fixed_settings(MatchSettings settings) {
  Assignments values = fixed_values(settings_table(settings));
  values["game"] = settings.game->info().name;
  return values;
}

std::vector<std::string> setting_changes(const MatchSettings& stored, const MatchSettings& wanted,
                                         bool game_may_change) {
  std::vector<std::string> changes =
      differences_between(fixed_settings(stored), fixed_settings(wanted));
  for (const std::string& change :
       differences_between(to_assignments(stored.options), to_assignments(wanted.options))) {
    changes.push_back("option " + change);
  }
  const bool is_same_game = stored.game->hash() == wanted.game->hash();
  // An option that is left out while it has its default is in only one of the two.
  if (is_same_game && changes.empty() && stored.options != wanted.options) {
    changes.emplace_back("the options differ");
  }
  if (!is_same_game &&
      (!game_may_change || stored.game->is_built_in() || wanted.game->is_built_in())) {
    changes.emplace_back(
        "the game's files have changed; to go on with them, resume with --accept-changed-game");
  }
  if (!wanted.seed.empty() && wanted.seed != stored.seed) {
    changes.emplace_back("the seed differs");
  }
  return changes;
}

MatchSettings published_settings(MatchSettings settings) {
  SettingsTable table = settings_table(settings);
  std::erase_if(table, [](const SettingRow& row) { return row.storage != Storage::published; });
  MatchSettings shown{.game = settings.game,
                      .seed = settings.seed,
                      .options = settings.options,
                      .deals_positions = settings.deals_positions};
  read_table(settings_table(shown), table_json(table));
  return shown;
}

OrderedJson settings_json(MatchSettings settings) {
  OrderedJson json{
      {"game", settings.game->info().name}, {"seed", settings.seed}, {"options", settings.options}};
  json.update(table_json(settings_table(settings)));
  json["deals_positions"] = settings.deals_positions;
  json.update(OrderedJson(settings.game->recall_fields()));
  return json;
}

MatchSettings read_settings(const Json& json, const GameSearch& search) {
  const GamePtr game = recall_game(string_field(json, "game"), json, search);
  MatchSettings settings{.game = game,
                         .seed = string_field(json, "seed"),
                         .options = game->resolve_options(to_assignments(field(json, "options"))),
                         .limits = read_limits(field(json, "limits")),
                         .hosting = {.is_stored = true},
                         .deals_positions = field_or(json, "deals_positions", bool_field, false)};
  read_table(settings_table(settings), json);
  return settings;
}

}  // namespace agon::judge

#include "judge/cli/commands.hpp"
#include "judge/game/catalog.hpp"
#include "judge/game/external/game.hpp"
#include "judge/game/external/platforms.hpp"
#include "judge/match/maps.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/view/terminal/table.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct GamesArguments : Arguments {
  std::string& game = positional("GAME", "Only this one, which may be a folder with a game.toml",
                                 /*required=*/false);
  bool& names = flag("--names", "Print only the games' names, or those of GAME's agents");
  bool& json = json_flag();
};

Json describe_agent(const GameType& type, const std::string& name) {
  const Agent found = parse_agent(type.agent_home(), name);
  if (is_within(found.source, real_path(install_prefix() / "share/agon/header"))) {
    return parse_json(capture({type.shared_files() / "agon_game", name, "--describe"}).out);
  }
  return found.kind == Agent::Kind::reference
             ? describe_reference(found)
             : Json{{"summary", found.source.string()}, {"parameters", Json::array()}};
}

Json describe_game(const GameType& type) {
  const GameInfo& game = type.info();
  Json agents = Json::array();
  for (const std::string& name : reference_agents(type.agent_home())) {
    Json agent = describe_agent(type, name);
    agent.erase("game");
    agent.erase("lacking");
    agent["name"] = name;
    agents.push_back(std::move(agent));
  }
  Json described{
      {"name", game.name},
      {"summary", game.summary},
      {"min_seats", game.min_seats},
      {"max_seats", game.max_seats},
      {"higher_is_better", game.higher_is_better},
      {"move_ms", game.move_ms},
      {"bank_ms", game.bank_ms},
      {"options",
       json_list(game.options, [](const Setting& each) { return parse_json(each.describe()); })},
      {"agents", agents}};
  const std::vector<Json> maps = read_maps(type, {});
  if (!maps.empty()) {
    described["maps"] = maps;
  }
  // The Python package makes a header game's environment from these fields.
  if (const auto* external = dynamic_cast<const ExternalGame*>(&type);
      external != nullptr && external->is_header()) {
    described.update(type.recall_fields());
    described["library"] = (type.shared_files() / "agon_game.so").string();
    described["hidden_options"] = game.hidden_options;
    described["show_map"] = game.shows_map;
  }
  return described;
}

void add_settings(Table& table, const Json& settings, std::string_view indent) {
  for (const Json& setting : settings) {
    const Json& usual = field(setting, "default");
    table.add({fmt::format("{}{}={}", indent, string_field(setting, "name"),
                           usual.is_string() ? usual.get<std::string>() : dump(usual)),
               std::string(trim(fmt::format("{} ({})", string_field(setting, "help"),
                                            string_field(setting, "allowed"))))});
  }
}

std::string game_text(const GameType& type) {
  const GameInfo& game = type.info();
  const Json described = describe_game(type);
  const auto maps = list_of(described.value("maps", Json::array()),
                            [](const Json& map) { return string_field(map, "name"); });
  Table options("ll");
  add_settings(options, described["options"], "");
  Table agents("ll");
  for (const Json& agent : described["agents"]) {
    agents.add({string_field(agent, "name"), string_field(agent, "summary")});
    add_settings(agents, field(agent, "parameters"), "  ");
  }
  return fmt::format(
      "{}{}{}\n  {}{}, {} is better, {}{}\n  Options (-o KEY=VALUE):\n{}  Agents "
      "(NAME:KEY=VALUE,...):\n{}{}",
      game.name, game.summary.empty() ? "" : ": ", game.summary,
      game.min_seats < game.max_seats ? fmt::format("{} to ", game.min_seats) : "",
      game.max_seats == 1 ? "Solo" : fmt::format("{} seats", game.max_seats),
      game.higher_is_better ? "higher" : "lower",
      game.move_ms > 0 ? fmt::format("{} ms a move", game.move_ms) : "timed as its logic says",
      game.bank_ms > 0 ? fmt::format(" and a bank of {} ms", game.bank_ms) : "",
      options.text("    "), agents.text("    "),
      maps.empty() ? "" : fmt::format("  Maps: {}\n", join(maps)));
}

std::string platform_text(const Json& platform) {
  constexpr std::size_t kWidth = 100;
  const std::vector<std::string> games = strings_field(platform, "games");
  std::string text = string_field(platform, "name") + ":NAME";
  if (games.empty()) {
    return fmt::format("{}: not installed. Run: {}\n", text, string_field(platform, "install"));
  }
  text += fmt::format(": {} games. `agon games {}` gives the options and agents of one\n ",
                      games.size(), text);
  for (const std::string& game : games) {
    text += (text.size() - text.rfind('\n') + game.size() > kWidth ? "\n  " : " ") + game;
  }
  return text + '\n';
}

std::vector<std::string> names_in(const std::string& game) {
  if (!game.empty()) {
    return reference_agents(find_game(game)->agent_home());
  }
  return list_of(builtin_games(), [](const GamePtr& each) { return each->info().name; });
}

int run_games(const GamesArguments& arguments) {
  if (arguments.names && !arguments.json) {
    for (const std::string& name : names_in(arguments.game)) {
      std::cout << printable(name) << '\n';
    }
    return 0;
  }
  const auto games =
      arguments.game.empty() ? builtin_games() : std::vector{find_game(arguments.game)};
  const Json platforms = arguments.game.empty() ? list_named_games() : Json::array();
  if (arguments.json) {
    const auto describe = [](const GamePtr& game) { return describe_game(*game); };
    std::cout << json_line({{"games", json_list(games, describe)}, {"platforms", platforms}});
    return 0;
  }
  for (const GamePtr& game : games) {
    std::cout << (game == games.front() ? "" : "\n") << game_text(*game);
  }
  for (const Json& platform : platforms) {
    std::cout << '\n' << platform_text(platform);
  }
  return 0;
}

}  // namespace

const Subcommand kGamesCommand("games", "List the games, their options and their agents", run_games,
                               {"agon games", "agon games elimination --json",
                                "agon games examples/connect-four"});

}  // namespace agon::judge::cli

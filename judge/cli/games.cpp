#include "judge/agent/spec.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/table.hpp"
#include "judge/referee/catalog.hpp"

#include <agon/protocol/text.hpp>

#include <functional>
#include <iostream>

namespace agon::cli {
namespace {

struct GamesArguments {
  std::string game;
  bool names = false;
  bool json = false;
};

Json describe_game(const GameType& type) {
  const GameInfo& game = type.info();
  Json agents = Json::array();
  for (const std::string& name : reference_agents(type.agent_home())) {
    const Agent found = parse_agent(type.agent_home(), name);
    Json agent = found.kind == Agent::Kind::reference
                     ? describe_reference(found)
                     : Json{{"summary", found.source.string()}, {"parameters", Json::array()}};
    agent.erase("game");
    agent.erase("lacking");
    agent["name"] = name;
    agents.push_back(std::move(agent));
  }
  return {{"name", game.name},
          {"summary", game.summary},
          {"min_seats", game.min_seats},
          {"max_seats", game.max_seats},
          {"higher_is_better", game.higher_is_better},
          {"move_ms", game.move_ms},
          {"bank_ms", game.bank_ms},
          {"options", parse_json(json_array(game.options, std::mem_fn(&Setting::describe)))},
          {"agents", agents}};
}

void add_settings(Table& table, const Json& settings, std::string_view indent) {
  for (const Json& setting : settings) {
    const Json& usual = field(setting, "default");
    table.add({cat(indent, string_field(setting, "name"), '=',
                   usual.is_string() ? usual.get<std::string>() : dump(usual)),
               std::string(trim(cat(string_field(setting, "help"), " (",
                                    string_field(setting, "allowed"), ')')))});
  }
}

std::string game_text(const GameType& type) {
  const GameInfo& game = type.info();
  const Json described = describe_game(type);
  Table options("ll");
  add_settings(options, described["options"], "");
  Table agents("ll");
  for (const Json& agent : described["agents"]) {
    agents.add({string_field(agent, "name"), string_field(agent, "summary")});
    add_settings(agents, field(agent, "parameters"), "  ");
  }
  return cat(game.name, game.summary.empty() ? "" : ": ", game.summary, "\n  ",
             game.min_seats < game.max_seats ? cat(game.min_seats, " to ") : "",
             game.max_seats == 1 ? "Solo" : cat(game.max_seats, " seats"), ", ",
             game.higher_is_better ? "higher" : "lower", " is better, ",
             game.move_ms > 0 ? cat(game.move_ms, " ms a move") : "timed as its logic says",
             game.bank_ms > 0 ? cat(" and a bank of ", game.bank_ms, " ms") : "",
             "\n  Options (-o KEY=VALUE):\n", options.text("    "),
             "  Agents (NAME:KEY=VALUE,...):\n", agents.text("    "));
}

std::vector<std::string> names_in(const std::string& game) {
  if (!game.empty()) {
    return reference_agents(find_game(game)->agent_home());
  }
  std::vector<std::string> names;
  for (const GamePtr& each : builtin_games()) {
    names.push_back(each->info().name);
  }
  return names;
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
  if (arguments.json) {
    const auto describe = [](const GamePtr& game) { return dump(describe_game(*game)); };
    std::cout << JsonWriter().raw("games", json_array(games, describe)).line();
    return 0;
  }
  for (const GamePtr& game : games) {
    std::cout << (game == games.front() ? "" : "\n") << game_text(*game);
  }
  return 0;
}

}  // namespace

void add_games(Parser& parser) {
  const auto arguments = std::make_shared<GamesArguments>();
  parser
      .command("games", "List the games, their options and their agents",
               [arguments] { return run_games(*arguments); })
      .positional("GAME", arguments->game, "Only this one, which may be a folder with a game.toml",
                  /*required=*/false)
      .flag("--names", arguments->names, "Print only the games' names, or those of GAME's agents")
      .flag("--json", arguments->json, "Print one JSON document")
      .examples(
          {"agon games", "agon games elimination --json", "agon games examples/connect-four"});
}

}  // namespace agon::cli

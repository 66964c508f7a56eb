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
  bool json = false;
};

Json describe_game(const GameInfo& game) {
  Json agents = Json::array();
  for (const std::string& name : reference_agents(game.name)) {
    Json agent = describe_reference(parse_agent(game.name, name));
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
               cat(string_field(setting, "help"), " (", string_field(setting, "allowed"), ')')});
  }
}

std::string game_text(const GameInfo& game) {
  const Json described = describe_game(game);
  Table options("ll");
  add_settings(options, described["options"], "");
  Table agents("ll");
  for (const Json& agent : described["agents"]) {
    agents.add({string_field(agent, "name"), string_field(agent, "summary")});
    add_settings(agents, field(agent, "parameters"), "  ");
  }
  return cat(game.name, ": ", game.summary, "\n  ",
             game.max_seats == 1 ? "Solo" : cat(game.max_seats, " seats"), ", ",
             game.higher_is_better ? "higher" : "lower", " is better, ", game.move_ms, " ms a move",
             game.bank_ms > 0 ? cat(" and a bank of ", game.bank_ms, " ms") : "",
             "\n  Options (-o KEY=VALUE):\n", options.text("    "),
             "  Agents (NAME:KEY=VALUE,...):\n", agents.text("    "));
}

int run_games(const GamesArguments& arguments) {
  const auto games =
      arguments.game.empty() ? builtin_games() : std::vector{find_game(arguments.game)};
  if (arguments.json) {
    const auto describe = [](const GamePtr& game) { return dump(describe_game(game->info())); };
    std::cout << JsonWriter().raw("games", json_array(games, describe)).line();
    return 0;
  }
  for (const GamePtr& game : games) {
    std::cout << (game == games.front() ? "" : "\n") << game_text(game->info());
  }
  return 0;
}

}  // namespace

void add_games(Parser& parser) {
  const auto arguments = std::make_shared<GamesArguments>();
  parser
      .command("games", "List the games, their options and their agents",
               [arguments] { return run_games(*arguments); })
      .positional("GAME", arguments->game, "Only this one", /*required=*/false)
      .flag("--json", arguments->json, "Print one JSON document")
      .examples({"agon games", "agon games elimination --json"});
}

}  // namespace agon::cli

#include "judge/cli/commands.hpp"
#include "judge/kit/starter.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct NewArguments {
  std::string folder;
  std::optional<std::string> game;
  std::optional<std::string> language;
  bool referee = false;
  bool json = false;
};

Starter choose_starter(const NewArguments& arguments) {
  const std::string language = starter_language(arguments.language.value_or("python"));
  if (!arguments.referee) {
    return agent_starter(arguments.folder, arguments.game.value_or("elimination"), language);
  }
  if (arguments.game || (language != "python" && language != "cpp")) {
    throw InputError(
        "--referee starts a new game, with --lang python or --lang cpp, and no --game");
  }
  return referee_starter(arguments.folder, language);
}

int run_new(const NewArguments& arguments) {
  const Starter starter = choose_starter(arguments);
  starter.write_to(arguments.folder);
  if (arguments.json) {
    std::cout << json_line(
        {{"folder", arguments.folder},
         {"files", json_list(starter.files, [](const auto& file) { return file.first; })}});
  } else {
    std::cout << "Edit " << printable((fs::path(arguments.folder) / starter.source).string())
              << ", and try it:\n  " << printable(starter.first_match) << '\n';
  }
  return 0;
}

}  // namespace

void add_new(Parser& parser) {
  auto [command, arguments] =
      parser.command("new", "Start an agent, or a game of your own", run_new);
  command.positional("DIR", arguments->folder, "The folder to make")
      .text("--game", "GAME", arguments->game, "The game that it plays (default: elimination)")
      .text("--lang", "cpp|python|rust|go|java|javascript|csharp", arguments->language,
            "Its language (default: python)")
      .flag("--referee", arguments->referee, "Start a game instead of an agent")
      .flag("--json", arguments->json, "Print the files as JSON")
      .examples(
          {"agon new mybot --game elimination --lang cpp", "agon new mygame --referee --lang cpp"});
}

}  // namespace agon::judge::cli

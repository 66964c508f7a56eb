#include "judge/cli/commands.hpp"
#include "judge/kit/starter.hpp"

namespace agon::judge::cli {
namespace {

struct NewArguments : Arguments {
  std::string& folder = positional("DIR", "The folder to make");
  OptionalText& game = text("--game", "GAME", "The game that it plays (default: elimination)");
  OptionalText& language =
      text("--lang", "cpp|python|rust|go|java|javascript|csharp", "Its language (default: python)");
  bool& referee = flag("--referee", "Start a game instead of an agent");
  bool& json = flag("--json", "Print the files as JSON");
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
  const OrderedJson files = json_list(starter.files, [](const auto& file) { return file.first; });
  print_outcome(arguments.json, {{"folder", arguments.folder}, {"files", files}},
                "Edit {}, and try it:\n  {}\n",
                printable((fs::path(arguments.folder) / starter.source).string()),
                printable(starter.first_match));
  return 0;
}

}  // namespace

const Subcommand kNewCommand("new", "Start an agent, or a game of your own", run_new,
                             {"agon new mybot --game elimination --lang cpp",
                              "agon new mygame --referee --lang cpp"});

}  // namespace agon::judge::cli

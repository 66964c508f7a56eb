#include "judge/cli/commands.hpp"
#include "judge/kit/class_kit.hpp"
#include "judge/view/terminal/table.hpp"

#include <cstring>
#include <iostream>
#include <set>

namespace agon::judge::cli {
namespace {

struct KitArguments {
  std::string game;
  std::optional<std::string> out;
  bool force = false;
  bool json = false;
};

int run_kit(const KitArguments& arguments) {
  const std::string archive =
      arguments.out.value_or(real_path(arguments.game).stem().string() + "-kit.zip");
  const auto [files, own_files] = write_class_kit(arguments.game, archive, arguments.force);
  std::set<std::string> listed{"agon/"};
  for (const std::string& file : own_files) {
    listed.insert(file.starts_with("starters/")
                      ? file.substr(0, file.find('/', std::strlen("starters/")) + 1)
                      : file);
  }
  if (!arguments.json) {
    std::cout << indented(join({listed.begin(), listed.end()}, "\n"), "  ");
  }
  std::cout << (arguments.json
                    ? json_line({{"archive", archive}, {"files", files}, {"ships", own_files}})
                    : fmt::format("Wrote {}, with {} files. Its README.md tells students how to "
                                  "start.\n",
                                  printable(archive), files));
  return 0;
}

}  // namespace

void add_kit(Parser& parser) {
  auto [command, arguments] = parser.command(
      "kit", "Zip your game for students, with its rules, starters and Agon itself", run_kit);
  command.positional("DIR", arguments->game, "The game's folder")
      .text("--out", "FILE", arguments->out, "The archive (default: DIR-kit.zip)")
      .flag("--force", arguments->force, "Overwrite it")
      .flag("--json", arguments->json, "Print the outcome as JSON")
      .examples({"agon kit ./mygame"});
}

}  // namespace agon::judge::cli

#include "judge/cli/commands.hpp"
#include "judge/kit/class_kit.hpp"
#include "judge/view/terminal/table.hpp"

#include <cstring>
#include <set>

namespace agon::judge::cli {
namespace {

struct KitArguments : Arguments {
  std::string& game = positional("DIR", "The game's folder");
  OptionalText& out = text("--out", "FILE", "The archive (default: DIR-kit.zip)");
  bool& force = flag("--force", "Overwrite it");
  bool& json = flag("--json", "Print the outcome as JSON");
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
  print_outcome(arguments.json, {{"archive", archive}, {"files", files}, {"ships", own_files}},
                "{}Wrote {}, with {} files. Its README.md tells students how to start.\n",
                indented(join({listed.begin(), listed.end()}, "\n"), "  "), printable(archive),
                files);
  return 0;
}

}  // namespace

const Subcommand kKitCommand("kit",
                             "Zip your game for students, with its rules, starters and Agon itself",
                             run_kit, {"agon kit ./mygame"});

}  // namespace agon::judge::cli

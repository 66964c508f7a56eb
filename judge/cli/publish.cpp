#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/publish.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct PublishArguments {
  std::string folder;
  std::string out;
  bool json = false;
};

int run_publish(const PublishArguments& arguments) {
  const long logs = tournament::publish(arguments.folder, arguments.out);
  std::cout << (arguments.json
                    ? json_line({{"folder", arguments.out}, {"logs", logs}})
                    : fmt::format("Wrote {0}, with {1} logs and the seed, and without the agents' "
                                  "files and output.\nAnyone can check it: agon verify {0}\n",
                                  printable(arguments.out), logs));
  return 0;
}

}  // namespace

void add_publish(Parser& parser) {
  auto [command, arguments] = parser.command(
      "publish", "Reveal a finished tournament's seed, and write a copy that anyone can verify",
      run_publish);
  command.positional("DIR", arguments->folder, kFolderHelp)
      .text("--out", "DIR", arguments->out, "A new folder for the copy")
      .json(arguments->json)
      .examples({"agon publish results --out archive"});
}

}  // namespace agon::judge::cli

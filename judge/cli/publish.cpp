#include "judge/cli/commands.hpp"
#include "judge/event/tournament/publish.hpp"
#include "judge/platform/report.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct PublishArguments {
  std::string folder;
  std::string out;
  bool with_hidden = false;
  bool json = false;
};

int run_publish(const PublishArguments& arguments) {
  const auto [logs, withholds_options] =
      tournament::publish(arguments.folder, arguments.out, arguments.with_hidden);
  std::cout << (arguments.json
                    ? json_line({{"folder", arguments.out},
                                 {"logs", logs},
                                 {"withholds_options", withholds_options}})
                    : fmt::format("Wrote {0}, with {1} logs and the seed, and without the agents' "
                                  "files and output.\nAnyone can check it: agon verify {0}\n",
                                  printable(arguments.out), logs));
  if (withholds_options) {
    report::info(
        "The copy leaves out the hidden options, so nobody can replay its logs. To reveal them, "
        "publish again with --with-hidden-options");
  }
  return 0;
}

}  // namespace

void add_publish(Parser& parser) {
  auto [command, arguments] = parser.command(
      "publish", "Reveal a finished tournament's seed, and write a copy that anyone can verify",
      run_publish);
  command.positional("DIR", arguments->folder, kTournamentHelp)
      .text("--out", "DIR", arguments->out, "A new folder for the copy")
      .flag("--with-hidden-options", arguments->with_hidden,
            "Reveal the values of the game's hidden options too")
      .json(arguments->json)
      .examples({"agon publish results --out archive"});
}

}  // namespace agon::judge::cli

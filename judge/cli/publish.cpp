#include "judge/cli/commands.hpp"
#include "judge/event/tournament/publish.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge::cli {
namespace {

struct PublishArguments : Arguments {
  std::string& folder = positional("DIR", kTournamentHelp);
  std::string& out = text<std::string>("--out", "DIR", "A new folder for the copy");
  bool& with_hidden =
      flag("--with-hidden-options", "Reveal the values of the game's hidden options too");
  bool& json = json_flag();
};

int run_publish(const PublishArguments& arguments) {
  const auto [logs, withholds_options] =
      tournament::publish(arguments.folder, arguments.out, arguments.with_hidden);
  print_outcome(
      arguments.json,
      {{"folder", arguments.out}, {"logs", logs}, {"withholds_options", withholds_options}},
      "Wrote {0}, with {1} logs and the seed, and without the agents' "
      "files and output.\nAnyone can check it: agon verify {0}\n",
      printable(arguments.out), logs);
  if (withholds_options) {
    report::info(
        "The copy leaves out the hidden options, so nobody can replay its logs. To reveal them, "
        "publish again with --with-hidden-options");
  }
  return 0;
}

}  // namespace

const Subcommand kPublishCommand(
    "publish", "Reveal a finished tournament's seed, and write a copy that anyone can verify",
    run_publish, {"agon publish results --out archive"});

}  // namespace agon::judge::cli

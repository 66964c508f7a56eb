#include "judge/cli/commands.hpp"
#include "judge/kit/pack.hpp"
#include "judge/store/revision.hpp"

namespace agon::judge::cli {
namespace {

struct PackArguments : Arguments {
  std::string& source = positional("DIR", "An agent's folder, or one Python or C++ file");
  OptionalText& out = text("--out", "FILE", "The archive (default: the agent's name, with .zip)");
  bool& force = flag("--force", "Overwrite it");
  bool& json = flag("--json", "Print the outcome as JSON");
};

int run_pack(const PackArguments& arguments) {
  const fs::path given = path_or_revision(arguments.source);
  const fs::path source = real_path(given);
  const std::string archive = arguments.out.value_or(
      (fs::is_directory(source) ? source.filename() : source.stem()).string() + ".zip");
  const auto [language, needs, files] = pack_agent(given, archive, arguments.force);
  print_outcome(arguments.json,
                {{"archive", archive}, {"language", language}, {"needs", needs}, {"files", files}},
                "Wrote {}, with {} files. It needs {}.\n", printable(archive), files, needs);
  return 0;
}

}  // namespace

const Subcommand kPackCommand("pack",
                              "Zip an Elimination agent with the SDK inside, to submit on Saiblo",
                              run_pack, {"agon pack mybot", "agon pack bot.py --out entry.zip"});

}  // namespace agon::judge::cli

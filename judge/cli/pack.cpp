#include "judge/cli/commands.hpp"
#include "judge/kit/pack.hpp"
#include "judge/store/revision.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct PackArguments {
  std::string source;
  std::optional<std::string> out;
  bool force = false;
  bool json = false;
};

int run_pack(const PackArguments& arguments) {
  const fs::path given = path_or_revision(arguments.source);
  const fs::path source = real_path(given);
  const std::string archive = arguments.out.value_or(
      (fs::is_directory(source) ? source.filename() : source.stem()).string() + ".zip");
  const Packed packed = pack_agent(given, archive, arguments.force);
  if (arguments.json) {
    std::cout << json_line({{"archive", archive},
                            {"language", packed.language},
                            {"needs", packed.needs},
                            {"files", packed.files}});
  } else {
    std::cout << "Wrote " << printable(archive) << ", with " << packed.files << " files. It needs "
              << packed.needs << ".\n";
  }
  return 0;
}

}  // namespace

void add_pack(Parser& parser) {
  auto [command, arguments] = parser.command(
      "pack", "Zip an Elimination agent with the SDK inside, to submit on Saiblo", run_pack);
  command.positional("DIR", arguments->source, "An agent's folder, or one Python or C++ file")
      .text("--out", "FILE", arguments->out, "The archive (default: the agent's name, with .zip)")
      .flag("--force", arguments->force, "Overwrite it")
      .flag("--json", arguments->json, "Print the outcome as JSON")
      .examples({"agon pack mybot", "agon pack bot.py --out entry.zip"});
}

}  // namespace agon::judge::cli

#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/verify.hpp"
#include "judge/view/terminal/table.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct VerifyArguments {
  std::string folder;
  std::optional<std::string> game;
  bool json = false;
};

int run_verify(const VerifyArguments& arguments) {
  constexpr std::size_t kMaxShown = 50;
  const Verification all =
      verify_event(EventFolder::open(arguments.folder), {.folder = arguments.game});
  const bool is_verified = all.differences.empty();
  if (arguments.json) {
    std::cout << json_line({{"verified", is_verified},
                            {"replayed", all.replayed},
                            {"differences", all.differences},
                            {"notes", all.notes}});
    return is_verified ? 0 : kExitCheckFailed;
  }
  std::cout << (is_verified
                    ? fmt::format(
                          "Verified: {} logs replay as recorded, and nothing differs from them.\n",
                          all.replayed)
                    : fmt::format("Not verified. Differences: {}\n", all.differences.size()));
  for (const std::string& difference : all.differences | std::views::take(kMaxShown)) {
    std::cout << indented(difference, "  ");
  }
  std::cout << (all.differences.size() > kMaxShown ? "  ... --json lists them all\n" : "");
  for (const std::string& note : all.notes) {
    std::cout << fmt::format("Note: {}.\n", note);
  }
  return is_verified ? 0 : kExitCheckFailed;
}

}  // namespace

void add_verify(Parser& parser) {
  auto [command, arguments] = parser.command(
      "verify", "Replay every log of an event, and check its draw and standings", run_verify);
  command.positional("DIR", arguments->folder, kEventHelp)
      .json(arguments->json)
      .examples({"agon verify results"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::judge::cli

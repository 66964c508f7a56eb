#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/verify.hpp"
#include "judge/view/terminal/table.hpp"

namespace agon::judge::cli {
namespace {

struct VerifyArguments : Arguments {
  std::string& folder = positional("DIR", kEventHelp);
  bool& json = json_flag();
  OptionalText& game = game_flag(*this);
};

int run_verify(const VerifyArguments& arguments) {
  constexpr std::size_t kMaxShown = 50;
  const Verification all =
      verify_event(EventFolder::open(arguments.folder), {.folder = arguments.game});
  const bool is_verified = all.differences.empty();
  std::string text =
      is_verified
          ? fmt::format("Verified: {} logs replay as recorded, and nothing differs from them.\n",
                        all.replayed)
          : fmt::format("Not verified. Differences: {}\n", all.differences.size());
  for (const std::string& difference : all.differences | std::views::take(kMaxShown)) {
    text += indented(difference, "  ");
  }
  text += all.differences.size() > kMaxShown ? "  ... --json lists them all\n" : "";
  for (const std::string& note : all.notes) {
    text += fmt::format("Note: {}.\n", note);
  }
  print_outcome(arguments.json,
                {{"verified", is_verified},
                 {"replayed", all.replayed},
                 {"differences", all.differences},
                 {"notes", all.notes}},
                "{}", text);
  return is_verified ? 0 : kExitCheckFailed;
}

}  // namespace

const Subcommand kVerifyCommand("verify",
                                "Replay every log of an event, and check its draw and standings",
                                run_verify, {"agon verify results"});

}  // namespace agon::judge::cli

#include "judge/cli/commands.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"

#include <iostream>

namespace {

int run(int argc, char** argv) {
  using namespace agon::judge::cli;
  Parser parser("Play, judge and replay matches between game-playing programs.");
  for (const auto add :
       {add_new,     add_match,    add_tournament, add_compare,  add_league, add_contest,
        add_submit,  add_download, add_standings,  add_resume,   add_amend,  add_verify,
        add_publish, add_grades,   add_reports,    add_worker,   add_replay, add_site,
        add_serve,   add_import,   add_pack,       add_selfplay, add_train,  add_tune,
        add_games,   add_check,    add_kit,        add_build,    add_debug,  add_review,
        add_doctor}) {
    add(parser);
  }
  parser.examples({"agon games", "agon match elimination greedy sampled"});
  const int status = parser.run(argc, argv);
  if (!std::cout.flush() && errno != EPIPE) {
    throw agon::HostError("cannot write to standard output", errno);
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  agon::judge::set_up_process();
  try {
    return run(argc, argv);
  } catch (const agon::InputError& error) {
    agon::judge::report::error(error.what());
    return agon::kExitBadInput;
  } catch (const agon::judge::fs::filesystem_error& error) {
    const int cause = agon::judge::error_number_of(error.code());
    agon::judge::report::error(fmt::format(
        "cannot use {}: {}", agon::printable(error.path1().string()), error.code().message()));
    return cause == ELOOP || cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG
               ? agon::kExitBadInput
               : agon::kExitHostFailed;
  } catch (const std::exception& error) {
    agon::judge::report::error(error.what());
    return agon::kExitHostFailed;
  }
}

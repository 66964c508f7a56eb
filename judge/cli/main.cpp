#include "judge/cli/commands.hpp"
#include "judge/host/files.hpp"
#include "judge/host/report.hpp"

#include <agon/protocol/errors.hpp>

#include <fcntl.h>

#include <csignal>
#include <iostream>

namespace {

void settle_process() {
  // A closed pipe or a file at its size limit is then an error that the judge can report.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  // If a standard stream is closed, a log must not open in its place.
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) {
      ::open("/dev/null", O_RDWR);
    }
  }
}

int run(int argc, char** argv) {
  using namespace agon::cli;
  Parser parser("Play, judge and replay matches between game-playing programs.");
  for (const auto add : {add_new, add_match, add_tournament, add_compare, add_standings, add_worker,
                         add_replay, add_site, add_serve, add_import, add_pack, add_train, add_tune,
                         add_games, add_check, add_debug, add_doctor}) {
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
  settle_process();
  try {
    return run(argc, argv);
  } catch (const agon::InputError& error) {
    agon::report::error(error.what());
    return agon::kExitBadInput;
  } catch (const std::exception& error) {
    agon::report::error(error.what());
    return agon::kExitHostFailed;
  }
}

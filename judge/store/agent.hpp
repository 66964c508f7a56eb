// An agent, from the word on the command line to a program that is ready to start.
#pragma once

#include "judge/player/codec.hpp"
#include "judge/sandbox/launch.hpp"

#include <agon/settings.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace agon::judge {

/// The organiser's choices about how agents are run. No agent can change any of them.
struct Hosting {
  bool sandbox = true;
  bool clock = true;
  bool clock_humans = false;
  std::vector<fs::path> mounts;  ///< Further read-only paths for every sandbox.
  int build_ms = 300'000;
  std::string listen = "127.0.0.1";
  int connect_ms = 300'000;
};

struct Agent {
  enum class Kind : std::uint8_t { reference, file, folder, tcp, human };

  // What parse_agent() reads from the word.
  Kind kind = Kind::file;
  std::string spec;  ///< As typed.
  std::string name;
  bool named_by_user = false;
  fs::path source;  ///< Its program or folder.
  Assignments parameters;
  int port = 0;

  // What identify_agents() adds.
  std::string hash;
  Command run;    ///< For a folder, run in it; for a file, what comes before the file's path.
  Command build;  ///< Empty if there is nothing to build.
  std::string protocol = kDefaultProtocol;

  // What prepare_agents() adds.
  Launch launch;

  /// Why it cannot play: a bad agent.toml, say, or the compiler's output. Empty if it can.
  std::string failure;

  [[nodiscard]] bool is_process() const { return kind != Kind::tcp && kind != Kind::human; }
};

}  // namespace agon::judge

// How to run a contestant's file or folder. All that is read here is a stranger's text.
#pragma once

#include "judge/store/agent.hpp"

namespace agon::judge {

struct Manifest {
  std::string name;
  Command run;
  Command build;
  std::string protocol = kDefaultProtocol;
};

/// From the folder's agent.toml or, without one, its main.py. Throws InputError.
Manifest read_manifest(const fs::path& folder);

/// A key that holds a shell command or an array of arguments. Throws InputError.
Command read_command(const Json& manifest, std::string_view key);

/// The words that go before a file's path to run it: from its "#!" line, else from its ending.
/// None for a native program. Throws InputError if it is neither.
Command interpreter_of(const fs::path& file);

}  // namespace agon::judge

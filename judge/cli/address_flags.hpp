// What the commands that serve pages share.
#pragma once

#include "judge/cli/commands.hpp"

namespace agon::judge::cli {

struct AddressFlags {
  Arguments& command;
  int& port =
      command.integer("--port", 0, 65535, "The port (default {}); 0 takes a free one", 8080);
  std::string& listen = command.text(
      "--listen", "HOST", "The address to listen on (default 127.0.0.1)", Hosting().listen);
};

inline void print_address(bool json, const std::string& address) {
  print_outcome(json, {{"address", address}}, "Serving at {} until Ctrl-C\n", address);
  std::cout.flush();
}

}  // namespace agon::judge::cli

// The sandbox's view of the machine, as a bubblewrap command line.
#pragma once

#include "judge/sandbox/launch.hpp"

#include <string>

namespace agon::judge {

/// The command that runs `launch` under agon-init, in a sandbox if it asks for one.
Command supervised_command(const Launch& launch);

/// The bwrap in use: the one on the PATH, or the one that Agon brings if that is missing or too
/// old. Empty if there is none.
const fs::path& bubblewrap_path();

/// Where the script is in a command that runs one with the host's Python; 0 for any other command.
std::size_t python_script_index(const Command& command);

struct TemplateCommand {
  Command command;
  std::map<std::string, std::string> variables;
};

/// How to start a template whose forks are as supervised_command() would make them.
TemplateCommand template_command(const Launch& launch);

}  // namespace agon::judge

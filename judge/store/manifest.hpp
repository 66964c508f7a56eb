// agent.toml. All that is read here is a stranger's text.
#pragma once

#include "judge/store/agent.hpp"

namespace agon::judge {

/// The recipe as far as the folder's agent.toml gives it; nothing if there is no such file. Its
/// `run` is empty if the language is to decide, and its `language` is as typed. Throws InputError.
std::optional<Recipe> read_manifest(const fs::path& folder);

/// Sets these values under [parameters] in the folder's agent.toml, which is made if need be. All
/// else in the file stays as it is. Throws InputError.
void write_parameters(const fs::path& folder, const Assignments& values);

/// Whether the folder really holds such a file. Throws InputError for a link out of it, which would
/// have the judge read a file of the host.
bool has_own_file(const fs::path& folder, const fs::path& name);

/// A key that holds a shell command or an array of arguments. Throws InputError.
Command read_command(const Json& manifest, std::string_view key);

/// Appends arguments to a command, also if it is a line for the shell.
void add_arguments(Command& command, const Command& words);

}  // namespace agon::judge

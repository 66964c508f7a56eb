// Where things are on this machine.
#pragma once

#include "judge/platform/files.hpp"

#include <optional>
#include <string>

namespace agon::judge {

/// The value of an environment variable; empty if it is unset.
std::string environment(const char* name);

/// The names of all environment variables.
std::vector<std::string> variable_names();

/// This program.
const fs::path& own_path();

/// The folder that holds Agon's bin/, libexec/, include/ and lib/.
fs::path install_prefix();

/// This user's private folder for staged and built agents. It is created if need be.
const fs::path& cache_folder();

/// A program on the PATH.
std::optional<fs::path> find_program(const std::string& name);

/// The cores that this process may run on.
int host_cores();

/// Holds this thread, and all that it starts, to one of those cores, counted from 0. Nothing
/// happens if there is no such core or the system refuses.
void hold_thread_to_core(int number);

std::int64_t host_memory_mb();

/// The kind of CPU, such as "x86_64".
std::string machine_name();

}  // namespace agon::judge

// Facts about the host: its environment variables, Agon's folders, its programs and its hardware.
#pragma once

#include "judge/platform/files.hpp"

#include <optional>
#include <string>

namespace agon::judge {

#ifdef _WIN32
inline constexpr const char* kSystemName = "windows";
inline constexpr const char* kPathSeparator = ";";  ///< Between the folders of PATH and its like.
inline constexpr const char* kProgramEnding = ".exe";
inline constexpr const char* kNullDevice = "NUL";
#else
#ifdef __APPLE__
inline constexpr const char* kSystemName = "macos";
#else
inline constexpr const char* kSystemName = "linux";
#endif
inline constexpr const char* kPathSeparator = ":";  ///< Between the folders of PATH and its like.
inline constexpr const char* kProgramEnding = "";
inline constexpr const char* kNullDevice = "/dev/null";
#endif

/// The value of an environment variable; empty if it is unset.
std::string environment(const char* name);

/// The names of all environment variables.
std::vector<std::string> variable_names();

/// The path of the running program.
const fs::path& own_path();

/// The folder that holds Agon's bin/, libexec/, include/ and lib/.
fs::path install_prefix();

/// A file or folder under share/agon. Throws HostError if it is missing.
fs::path installed_data(const fs::path& name);

/// This user's private folder for staged and built agents. It is created if need be.
const fs::path& cache_folder();

/// A value for PATH or PYTHONPATH. Empty parts are left out.
std::string join_path_list(std::vector<std::string> parts);

/// A program in the folders that `path` lists.
std::optional<fs::path> find_program(const std::string& name,
                                     const std::string& path = environment("PATH"));

/// The number of cores that this process may run on.
int host_cores();

/// Pins this thread, and all that it starts, to one of those cores, counted from 0. Nothing
/// happens if there is no such core or the system refuses.
void pin_thread_to_core(int number);
/// The core on which the calling thread runs; nothing where threads cannot be bound to one.
std::optional<int> current_core();
/// Binds a thread to a core. Without one, it gets the cores that the calling thread has when it is
/// not bound by this function. 0 is the calling thread, which must be bound first and freed first.
void bind_to_core(int thread, std::optional<int> core);

std::int64_t host_memory_mb();

/// The kind of CPU, such as "x86_64".
std::string machine_name();

}  // namespace agon::judge

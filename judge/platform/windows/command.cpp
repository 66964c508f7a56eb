#include "judge/platform/locations.hpp"
#include "judge/platform/system.hpp"
#include "judge/platform/windows/command.hpp"

namespace agon::judge {
namespace {

/// The words of `sh -c SCRIPT [NAME ARGUMENT...]`, if the script is a single plain command.
std::optional<Command> without_shell(const Command& command, const fs::path& folder) {
  Command words;
  for (const std::string_view word : split(trim(command[2]), ' ')) {
    if (word == "\"$@\"") {
      words.insert(words.end(), command.begin() + std::min<std::ptrdiff_t>(4, std::ssize(command)),
                   command.end());
    } else if (word.find_first_of("\"'`$&|;<>()\n\t") != std::string_view::npos ||
               (words.empty() && word.find('=') != std::string_view::npos)) {
      return std::nullopt;
    } else if (word.find_first_of("*?") != std::string_view::npos) {
      for (const fs::path match : match_pattern(folder, std::string(word))) {
        words.push_back(match.lexically_relative(folder));
      }
    } else if (!word.empty() && !(words.empty() && word == "exec")) {
      words.emplace_back(word);
    }
  }
  return words.empty() ? std::nullopt : std::optional(words);
}

}  // namespace

Command command_for_windows(Command command, const fs::path& folder, const std::string& path) {
  if (command.size() >= 3 && command[0] == "/bin/sh" && command[1] == "-c") {
    command = without_shell(command, folder).value_or(command);
  }
  if (command.size() > 1 && command[0] == "/usr/bin/env") {
    command.erase(command.begin());
  }
  const fs::path typed = command[0];
  const bool is_name = !typed.has_parent_path() || command[0].starts_with('/');
  const auto program = is_name ? find_program(typed.filename(), path) : program_at(folder / typed);
  if (!program && typed.filename() == "sh") {
    throw InputError(
        "this command needs a POSIX shell, and sh is not on the PATH. Install MSYS2 or Git for "
        "Windows, or write the command as an array of words");
  }
  if (!program) {
    throw InputError(fmt::format("cannot run {}: {}", printable(command[0]),
                                 is_name ? "it is not on the PATH" : "there is no such .exe file"));
  }
  command[0] = program->lexically_normal();
  return command;
}

}  // namespace agon::judge

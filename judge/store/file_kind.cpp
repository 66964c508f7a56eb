#include "judge/platform/locations.hpp"
#include "judge/store/file_kind.hpp"

#include <algorithm>

namespace agon::judge {
namespace {

/// The system that the file is a program for, as kSystemName names it; empty if it is no program.
std::string_view system_of(const fs::path& file, std::string_view start) {
  if (start.starts_with("MZ") && start.find('\0') != std::string_view::npos) {
    return "windows";
  }
  if (start.starts_with("\xCF\xFA\xED\xFE") ||
      (start.starts_with("\xCA\xFE\xBA\xBE") && file.extension() != ".class")) {
    return "macos";
  }
  return start.starts_with("\177ELF") ? "linux" : "";
}

/// What the file is, if it is something that people hand in by mistake; else empty.
std::string foreign_kind(const fs::path& file, std::string_view start) {
  static const std::map<std::string_view, std::string_view> titles{
      {"linux", "Linux"}, {"macos", "macOS"}, {"windows", "Windows"}};
  if (const std::string_view system = system_of(file, start);
      !system.empty() && system != kSystemName) {
    return fmt::format("a {} program, and agents run on {}. Hand in its source code",
                       titles.at(system), titles.at(kSystemName));
  }
  if (start.starts_with("Rar!")) {
    return "a RAR archive. Hand in a zip, tar or 7z archive";
  }
  return file.extension() == ".ipynb" ? "a notebook. Export it as a .py file" : "";
}

/// A library starts with the same bytes as a program, so only its name tells them apart.
bool is_shared_library(const fs::path& file) {
  const std::string ending = file.extension();
  return ending == ".so" || ending == ".dll" || ending == ".dylib" ||
         file.filename().string().find(".so.") != std::string::npos;
}

std::optional<Command> by_first_bytes(const fs::path& file, std::string_view start) {
  if (!system_of(file, start).empty()) {
    return Command();
  }
  // Read here, not by the kernel, so that CRLF and a missing permission to execute do no harm.
  const auto line = start.starts_with("#!") && !start.starts_with("#![")
                        ? trim(split(start.substr(2), '\n').front())
                        : "";
  if (line.empty()) {
    return std::nullopt;
  }
  const std::size_t blank = line.find_first_of(" \t");
  Command words{std::string(line.substr(0, blank))};
  if (blank != std::string_view::npos) {
    words.emplace_back(trim(line.substr(blank)));
  }
  return words;
}

}  // namespace

const Language* language_of_file(const fs::path& file, const Languages& languages) {
  const auto found = std::ranges::find_if(languages.all, [&](const Language& each) {
    return each.has_source(file) && !each.only_project;
  });
  return found == languages.all.end() ? nullptr : &*found;
}

std::optional<Command> interpreter_of(const fs::path& file, const Languages& languages) {
  const std::string bytes = read_all(open_file(file), 256);
  if (const std::string kind = foreign_kind(file, bytes); !kind.empty()) {
    throw InputError(fmt::format("{} is {}", printable(file.filename().string()), kind));
  }
  const Language* language = language_of_file(file, languages);
  auto own = by_first_bytes(file, without_bom(bytes));
  if (own && (language == nullptr || languages.allows(kCustomLanguage))) {
    require_allowed(languages, kCustomLanguage, "a compiled program or a script of its own kind");
    return own;
  }
  if (language == nullptr || language->script.empty()) {
    return std::nullopt;
  }
  require_allowed(languages, language->name, language->title);
  return language->script;
}

std::optional<Command> only_program(const fs::path& folder, const std::vector<fs::path>& files,
                                    const Languages& languages) {
  std::vector<Command> found;
  std::optional<InputError> refusal;
  for (const fs::path& file : files) {
    try {
      if (auto command =
              is_shared_library(file) ? std::nullopt : interpreter_of(folder / file, languages)) {
        command->push_back("." / file);
        found.push_back(std::move(*command));
      }
    } catch (const InputError& error) {
      refusal = refusal.value_or(error);
    }
  }
  if (found.empty() && refusal) {
    throw InputError(*refusal);
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

std::vector<std::string> programs_named(const std::vector<Command>& commands,
                                        const Languages& languages) {
  std::vector<std::string> named;
  for (const Command& command : commands) {
    if (command.empty()) {
      continue;
    }
    const bool is_wrapped =
        command.size() > 1 && (command[0] == "/bin/sh" || command[0] == "/usr/bin/env");
    const std::string program(is_wrapped ? split(trim(command.back()), ' ').front()
                                         : command.front());
    if (std::ranges::any_of(languages.all, [&](const Language& each) {
          return std::ranges::count(each.programs, program) > 0;
        })) {
      named.push_back(program);
    }
  }
  return named;
}

void require_allowed(const Languages& languages, const std::string& name, std::string_view title) {
  if (!name.empty() && !languages.allows(name)) {
    throw InputError(fmt::format("this event does not accept {}. It accepts: {}", title,
                                 join(languages.allowed)));
  }
}

}  // namespace agon::judge

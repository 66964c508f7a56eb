// The table of languages: languages.toml, which an organiser can extend or restrict.
#pragma once

#include "judge/store/agent.hpp"

#include <map>

namespace agon::judge {

inline constexpr std::size_t kMaxLanguagesBytes = std::size_t{1} << 20U;

using Variables = std::map<std::string, std::string>;

/// One row of the table. docs/submissions.md explains the keys.
struct Language {
  std::string name;
  std::string title;

  // How an agent in it is recognised.
  std::vector<std::string> sources;
  std::vector<std::string> entry;
  std::vector<std::string> imports;
  std::vector<std::string> main_guard;
  std::vector<std::string> main;
  std::vector<std::string> project;
  bool only_project = false;
  int rank = 0;
  std::vector<std::string> leave_out;

  // Where its toolchain is.
  std::vector<std::string> programs;
  std::vector<std::string> folders;
  Command locate;
  std::vector<std::string> home;

  // How it is built and run.
  Command script;
  Command warm;
  Command build;
  std::string build_if;
  Command run;
  Variables variables;
  Variables build_variables;

  [[nodiscard]] bool has_source(const fs::path& file) const;
  [[nodiscard]] bool has_project(const fs::path& file) const;
};

/// The name in `allow` for agents that give their own commands, and for compiled programs.
inline constexpr const char* kCustomLanguage = "custom";

struct Languages {
  std::vector<Language> all;
  std::vector<std::string> allowed;  ///< Empty if all are.

  [[nodiscard]] bool allows(const std::string& name) const;
  /// Throws an InputError that lists the languages.
  [[nodiscard]] const Language& named(const std::string& name) const;
};

/// Agon's table with the organiser's changes. It is read once, and lasts for the whole run. Throws
/// InputError.
const Languages& languages_of(const Hosting& hosting);

/// What stands for the placeholders in a language's variables.
struct Placeholders {
  int memory_mb = 0;
  int cores = 0;
  fs::path cache;
  fs::path packages;
  fs::path tools;

  [[nodiscard]] Variables fill(const Variables& variables) const;
};

}  // namespace agon::judge

// What a single file is, judged by its first bytes and its extension.
#pragma once

#include "judge/store/languages.hpp"

namespace agon::judge {

/// The language that has this file's ending, and can run a file without a project; or null.
const Language* language_of_file(const fs::path& file, const Languages& languages);

/// The words that go before the file's path to run it as it is: none for a compiled program, else
/// from its "#!" line or its language. Nothing if it needs a build, or is unknown. Throws
/// InputError for a program of another system, or if the language is not allowed.
std::optional<Command> interpreter_of(const fs::path& file, const Languages& languages);

/// The command for the one file among `files` that runs as it is, if there is exactly one.
std::optional<Command> only_program(const fs::path& folder, const std::vector<fs::path>& files,
                                    const Languages& languages);

/// The programs of the table's toolchains with which these commands begin.
std::vector<std::string> programs_named(const std::vector<Command>& commands,
                                        const Languages& languages);

/// Throws InputError unless the organiser accepts that language. An empty name passes.
void require_allowed(const Languages& languages, const std::string& name, std::string_view title);

}  // namespace agon::judge

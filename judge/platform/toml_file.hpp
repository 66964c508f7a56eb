// Reading a TOML file. It comes back as JSON, so toml++ stays inside one source file.
#pragma once

#include "judge/platform/files.hpp"

#include <string>
#include <vector>

namespace agon::judge {

/// The file's table, with its top-level keys in lower case and "-" read as "_". Throws an
/// InputError, with the line, for bad TOML or a key that is not among `keys`.
Json read_toml(const fs::path& path, const std::vector<std::string>& keys);

/// The same for a file's text; `path` is for the errors.
Json parse_toml(std::string_view text, const fs::path& path, const std::vector<std::string>& keys);

}  // namespace agon::judge

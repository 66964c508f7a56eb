// Which of a submission's sources is the program, judged by what the sources say.
#pragma once

#include "judge/store/languages.hpp"

namespace agon::judge {

/// Whether the source has one of the words with which a program of that language starts.
bool has_entry_point(const fs::path& source, const Language& language);

struct SourceRole {
  bool is_library = false;  ///< Another source imports it, and it has no guard of a program.
  bool has_entry = false;   ///< It has an entry point, or a library that it imports has one.
};

/// The role of each of `sources`, which are relative to `folder`.
std::map<fs::path, SourceRole> roles_of_sources(const fs::path& folder,
                                                const std::vector<fs::path>& sources,
                                                const Language& language);

}  // namespace agon::judge

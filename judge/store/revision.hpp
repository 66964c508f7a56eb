// PATH@REV: a file or a folder as it is at a git revision.
#pragma once

#include "judge/platform/files.hpp"

#include <optional>
#include <string>

namespace agon::judge {

struct FilesAtRevision {
  fs::path files;     ///< A copy in the cache, with the name that the original has.
  std::string label;  ///< REV, or the commit's short hash if REV depends on HEAD.
};

/// Nothing if `word` exists as it stands, or is not of that form. Relative paths start at `base`.
/// Throws InputError if git cannot give the files.
std::optional<FilesAtRevision> files_at_revision(const std::string& word,
                                                 const fs::path& base = {});

/// The path that the user means by PATH or PATH@REV.
fs::path path_or_revision(const std::string& word);

}  // namespace agon::judge

// Finding the content in what someone handed in: an archive, or a folder inside a folder.
#pragma once

#include "judge/platform/files.hpp"

#include <functional>

namespace agon::judge {

/// The folder that holds the real content of `path`, which is a folder or an archive. An archive is
/// unpacked into the cache. The search goes down through folders that only wrap another one, or
/// another archive, and stops at a folder for which `is_top` is true. Throws InputError.
fs::path open_submission(const fs::path& path, const std::string& encoding,
                         const std::function<bool(const fs::path&)>& is_top);

/// The entries of a folder that a person meant to put there: no junk or hidden files. Sorted.
std::vector<fs::directory_entry> visible_entries(const fs::path& folder);

/// A file's name as valid UTF-8. If it is not that already, it is read in `encoding`, and if that
/// is empty or does not fit, its odd bytes become escapes such as \xd5.
std::string readable_name(const std::string& bytes, const std::string& encoding);

}  // namespace agon::judge

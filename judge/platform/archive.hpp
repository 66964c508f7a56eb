// Archives, through libarchive. An archive that is read may come from anyone, so it is checked.
#pragma once

#include "judge/platform/files.hpp"

#include <map>
#include <variant>

namespace agon::judge {

/// The file's name without the ending of an archive, such as ".tar.gz". Nothing if it has no such
/// ending.
std::optional<std::string> archive_stem(const fs::path& file);

struct UnpackLimits {
  std::uintmax_t bytes = 0;
  std::size_t files = 0;
};

/// Unpacks a zip, tar or 7z archive into an empty folder. `encoding` is that of its names, unless
/// all are UTF-8; if it is empty, their bytes stay as they are. Throws InputError if the
/// archive is damaged, passes a limit, or has a path or link that leaves the folder.
void unpack_archive(const fs::path& file, const fs::path& folder, const std::string& encoding,
                    UnpackLimits limits);

/// By name: a file to copy, or a text.
using ZipContent = std::map<std::string, std::variant<fs::path, std::string>>;

enum class ZipKind : std::uint8_t {
  files,  ///< Compressed, and dated now.
  data,   ///< Not compressed and not dated, so the same content always gives the same bytes.
};

/// Writes a zip that appears at once or not at all.
void write_zip(const fs::path& file, const ZipContent& content, ZipKind kind = ZipKind::files);

/// Whether the zip has its directory, and every entry has the right checksum.
bool is_whole_zip(const fs::path& file);

}  // namespace agon::judge

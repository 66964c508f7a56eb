// The calls to libarchive and zlib that differ between systems. posix/ and windows/ each implement
// them, for archive.cpp and gzip.cpp.
#pragma once

#include "judge/platform/files.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <memory>

namespace agon::judge {

/// Until the result is destroyed, libarchive reads and writes names as UTF-8 on this thread.
[[nodiscard]] std::shared_ptr<void> use_utf8_names();
/// Makes a zip that is being written mark its names as UTF-8.
void mark_names_as_utf8(archive* zip);

/// Tells libarchive the encoding of a zip's names. Only Windows needs this, because its file names
/// cannot hold raw bytes. Returns libarchive's status.
int expect_encoding(archive* reader, const std::string& encoding);

/// Nothing if libarchive cannot decode the name.
std::optional<fs::path> entry_name(archive_entry* entry);
void set_entry_name(archive_entry* entry, const fs::path& name);

// In these two, `file` is `path`, open to read.

/// Returns libarchive's status. `file` must stay open while `reader` is used.
int open_archive(archive* reader, const Fd& file, const fs::path& path, std::size_t block_bytes);
gzFile open_gzip(Fd file, const fs::path& path);

}  // namespace agon::judge

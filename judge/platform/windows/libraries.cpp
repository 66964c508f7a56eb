// The libraries' DLLs have another C runtime than Agon, and so cannot use its descriptors. They
// open each file again by its path.
#include "judge/platform/libraries.hpp"

namespace agon::judge {

// libarchive stores names as UTF-16, whatever the locale is.
std::shared_ptr<void> use_utf8_names() { return nullptr; }

void mark_names_as_utf8(archive* zip) {
  archive_write_set_format_option(zip, "zip", "hdrcharset", "UTF-8");
}

int expect_encoding(archive* reader, const std::string& encoding) {
  return archive_read_set_format_option(reader, "zip", "hdrcharset", encoding.c_str());
}

std::optional<fs::path> entry_name(archive_entry* entry) {
  const wchar_t* name = archive_entry_pathname_w(entry);
  return name != nullptr ? std::optional(fs::path(name)) : std::nullopt;
}

void set_entry_name(archive_entry* entry, const fs::path& name) {
  archive_entry_copy_pathname_w(entry, name.generic_wstring().c_str());
}

int open_archive(archive* reader, const Fd& /*file*/, const fs::path& path,
                 std::size_t block_bytes) {
  return archive_read_open_filename(reader, path.c_str(), block_bytes);
}

gzFile open_gzip(Fd /*file*/, const fs::path& path) { return gzopen(path.c_str(), "rb"); }

}  // namespace agon::judge

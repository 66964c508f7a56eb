#include "judge/platform/libraries.hpp"
#include "judge/platform/locations.hpp"

#include <clocale>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace agon::judge {

// libarchive uses the encoding of the thread's locale.
std::shared_ptr<void> use_utf8_names() {
  static const locale_t utf8 = ::newlocale(
      LC_CTYPE_MASK, std::string_view(kSystemName) == "macos" ? "UTF-8" : "C.UTF-8", nullptr);
  return {nullptr, [before = ::uselocale(utf8)](void* /*none*/) { ::uselocale(before); }};
}

// In a UTF-8 locale, libarchive marks them by itself.
void mark_names_as_utf8(archive* /*zip*/) {}

// The caller decodes the bytes, since conda-forge's libarchive is built without iconv.
int expect_encoding(archive* /*reader*/, const std::string& /*encoding*/) { return ARCHIVE_OK; }

std::optional<fs::path> entry_name(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  return name != nullptr ? std::optional(fs::path(name)) : std::nullopt;
}

void set_entry_name(archive_entry* entry, const fs::path& name) {
  archive_entry_set_pathname(entry, name.c_str());
}

int open_archive(archive* reader, const Fd& file, const fs::path& /*path*/,
                 std::size_t block_bytes) {
  return archive_read_open_fd(reader, file.get(), block_bytes);
}

gzFile open_gzip(Fd file, const fs::path& /*path*/) { return gzdopen(file.release(), "rb"); }

}  // namespace agon::judge

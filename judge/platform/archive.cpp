#include "judge/platform/archive.hpp"
#include "judge/platform/libraries.hpp"

#include <agon/protocol/text_file.hpp>

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxPathBytes = 1024;
constexpr std::size_t kBlockBytes = 65536;

bool leaves_folder(const fs::path& path) {
  return path.has_root_path() || (!path.empty() && *path.lexically_normal().begin() == "..");
}

/// Goes through an archive's entries, and checks each one's path and size.
class ArchiveReader {
 public:
  /// With `decodes`, it converts the bytes of every name from `encoding`.
  ArchiveReader(const fs::path& file, const std::string& encoding, bool decodes,
                UnpackLimits limits)
      : file_(open_file(file)), encoding_(decodes ? encoding : ""), limits_(limits) {
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_format_7zip, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd}) {
      support(archive_.get());
    }
    if (!encoding.empty()) {
      check(expect_encoding(archive_.get(), encoding));
    }
    check(open_archive(archive_.get(), file_, file, kBlockBytes));
  }

  /// Null at the end.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    if (check(archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_EOF) {
      return nullptr;
    }
    const std::optional<fs::path> name = entry_name(entry);
    path_ = name ? decoded(*name).lexically_normal()
                 : fs::path(fmt::format("unreadable-name-{}", files_));
    if (leaves_folder(path_) || path_.native().size() > kMaxPathBytes) {
      throw InputError(fmt::format(
          "the path {} in it {}. Make the archive from inside the folder", excerpt(path_.string()),
          leaves_folder(path_) ? "leads out of its folder"
                               : fmt::format("has more than {} bytes", kMaxPathBytes)));
    }
    if (archive_entry_is_encrypted(entry) != 0) {
      throw InputError("it has a password. Make it again without one");
    }
    ++files_;
    stated_bytes_ = static_cast<std::uintmax_t>(archive_entry_size(entry));
    count(stated_bytes_);
    return entry;
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

  [[nodiscard]] fs::path decoded(const fs::path& name) const {
    return encoding_.empty() ? name
                             : fs::path(to_utf8(name.string(), encoding_).value_or(name.string()));
  }

  void save_to(const fs::path& target) {
    const Fd file = create_file(target, /*overwrite=*/true);
    std::array<char, kBlockBytes> block;  // NOLINT(*-member-init): libarchive fills it
    while (const auto size = archive_read_data(archive_.get(), block.data(), block.size())) {
      check(size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
      const auto bytes = static_cast<std::uintmax_t>(size);
      const std::uintmax_t stated = std::min(bytes, stated_bytes_);
      stated_bytes_ -= stated;
      count(bytes - stated);
      write_all(file, {block.data(), bytes}, target);
    }
  }

  void count(std::uintmax_t bytes) {
    if (bytes > limits_.bytes - bytes_ || files_ > limits_.files) {
      throw InputError(
          fmt::format("it holds more than {} MiB or {} files. Leave out build results and data "
                      "that the program does not need",
                      limits_.bytes >> 20U, limits_.files));
    }
    bytes_ += bytes;
  }

 private:
  int check(int status) {
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) {
      const char* cause = archive_error_string(archive_.get());
      throw InputError(
          fmt::format("it is damaged, or no zip, tar or 7z archive ({}). Make it again",
                      printable(cause != nullptr ? cause : "it is cut off")));
    }
    return status;
  }

  std::shared_ptr<void> utf8_names_ = use_utf8_names();
  Fd file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), &archive_read_free};
  std::string encoding_;
  UnpackLimits limits_;
  fs::path path_;
  std::size_t files_ = 0;
  std::uintmax_t bytes_ = 0;
  std::uintmax_t stated_bytes_ = 0;  ///< What is left of the size that the entry's header gave.
};

[[noreturn]] void refuse_link(const fs::path& link) {
  throw InputError(
      fmt::format("the link {} in it leads out of its folder. Put the file itself in its place",
                  excerpt(link.string())));
}

void unpack_entries(ArchiveReader& reader, const fs::path& folder) {
  // Links are made last, so that nothing is ever written through one.
  std::map<fs::path, fs::path> links;
  while (archive_entry* entry = reader.next()) {
    const fs::path target = folder / reader.path();
    create_folders(archive_entry_filetype(entry) == AE_IFDIR ? target : target.parent_path());
    if (const char* twin = archive_entry_hardlink(entry)) {
      const fs::path same = reader.decoded(twin);
      if (leaves_folder(same)) {
        refuse_link(reader.path());
      }
      reader.count(fs::file_size(folder / same));
      fs::copy_file(folder / same, target);
    } else if (const char* link = archive_entry_symlink(entry)) {
      links[reader.path()] = reader.decoded(link);
    } else if (archive_entry_filetype(entry) == AE_IFREG) {
      reader.save_to(target);
    }
  }
  for (const auto& [name, target] : links) {
    if (leaves_folder(name.parent_path() / target)) {
      refuse_link(name);
    }
    fs::create_symlink(target, folder / name);
  }
  for (const auto& [name, target] : links) {
    if (!is_within(real_path(folder / name), real_path(folder))) {
      refuse_link(name);
    }
  }
}

}  // namespace

std::optional<std::string> archive_stem(const fs::path& file) {
  const std::string name = file.filename();
  for (const std::string_view ending :
       {".zip", ".7z", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst"}) {
    if (name.size() > ending.size() && lower_case(name).ends_with(ending)) {
      return name.substr(0, name.size() - ending.size());
    }
  }
  return std::nullopt;
}

void unpack_archive(const fs::path& file, const fs::path& folder, const std::string& encoding,
                    UnpackLimits limits) {
  // The headers alone show most faults, so most refusals write nothing.
  bool decodes = false;
  for (ArchiveReader headers(file, encoding, false, limits); headers.next() != nullptr;) {
    decodes = decodes || (!encoding.empty() && !to_utf8(headers.path().string(), "UTF-8"));
  }
  try {
    ArchiveReader reader(file, encoding, decodes, limits);
    unpack_entries(reader, folder);
  } catch (const fs::filesystem_error& error) {
    throw_file_error("unpack",
                     error.path2().empty() ? error.path1().filename() : error.path2().filename(),
                     error.code());
  }
}

void write_zip(const fs::path& file, const ZipContent& content, ZipKind kind) {
  const std::shared_ptr<void> utf8_names = use_utf8_names();
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), &archive_write_free);
  archive_write_set_format_zip(zip.get());
  mark_names_as_utf8(zip.get());
  if (kind == ZipKind::data) {
    archive_write_zip_set_compression_store(zip.get());
  }
  archive_write_set_bytes_in_last_block(zip.get(), 1);
  const auto append = [](archive* /*zip*/, void* text, const void* data, std::size_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(zip.get(), &bytes, nullptr, append, nullptr);
  for (const auto& [name, source] : content) {
    const auto* path = std::get_if<fs::path>(&source);
    const std::string data =
        path != nullptr ? read_all(open_file(*path), SIZE_MAX) : std::get<std::string>(source);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         &archive_entry_free);
    set_entry_name(entry.get(), name);
    archive_entry_set_mode(
        entry.get(),
        AE_IFREG | (path != nullptr ? static_cast<mode_t>(fs::status(*path).permissions()) : 0644));
    archive_entry_set_size(entry.get(), std::ssize(data));
    if (kind == ZipKind::files) {
      archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    }
    if (archive_write_header(zip.get(), entry.get()) < ARCHIVE_WARN ||
        archive_write_data(zip.get(), data.data(), data.size()) < 0) {
      throw InputError(fmt::format("cannot pack {}", printable(name)));
    }
  }
  archive_write_close(zip.get());
  write_file(file, bytes, /*overwrite=*/true);
}

bool is_whole_zip(const fs::path& file) {
  const Fd source = open_file(file);
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), &archive_read_free);
  archive_read_support_format_zip_seekable(zip.get());
  std::vector<char> block(kBlockBytes);
  archive_entry* entry = nullptr;
  int status = open_archive(zip.get(), source, file, kBlockBytes);
  while (status == ARCHIVE_OK &&
         (status = archive_read_next_header(zip.get(), &entry)) >= ARCHIVE_WARN &&
         status != ARCHIVE_EOF) {
    la_ssize_t size = 1;
    while (size > 0) {
      size = archive_read_data(zip.get(), block.data(), block.size());
    }
    status = static_cast<int>(size);
  }
  return status == ARCHIVE_EOF;
}

}  // namespace agon::judge

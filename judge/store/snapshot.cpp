#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/snapshot.hpp"

#include <agon/protocol/text_file.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <chrono>
#include <set>

namespace agon::judge {
namespace {

constexpr std::uintmax_t kQuickToHashBytes = 65536;
/// A file's hash is cached only once the file is this old. No file system has coarser times.
constexpr std::chrono::seconds kSettleTime{3};

const std::set<std::string> kSourceEndings{".c",   ".cc",   ".cpp", ".cxx", ".go", ".h",
                                           ".hpp", ".java", ".js",  ".py",  ".rs", ".sh"};

template <class Take>
void for_each_chunk(const fs::path& path, Take take) {
  const Fd file = open_file(path, /*plain_only=*/true);
  for (std::string_view chunk; !(chunk = read_chunk(file, path)).empty();) {
    take(chunk);
  }
}

/// A link's target, made relative if it is an absolute path into the folder.
fs::path link_target(const fs::path& link, const fs::path& root) {
  const fs::path target = fs::read_symlink(link);
  return target.is_absolute() && is_within(target, root)
             ? target.lexically_relative(link.parent_path())
             : target;
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE"); }

/// Whether it is a script or a makefile with the line ends of Windows, or a source in UTF-16, as
/// Visual Studio and PowerShell may save one.
bool is_windows_script(const fs::path& path) {
  if (!fs::is_regular_file(fs::symlink_status(path))) {
    return false;
  }
  const std::string start = read_all(open_file(path), 512);
  const std::size_t end = start.find('\n');
  const std::string name = lower_case(path.filename().string());
  if (is_utf16(start)) {
    return kSourceEndings.contains(fs::path(name).extension());
  }
  return end != std::string::npos && end > 0 && start[end - 1] == '\r' &&
         (without_bom(start).starts_with("#!") || name.ends_with(".sh") || name.ends_with(".mk") ||
          name.ends_with("makefile"));
}

}  // namespace

Snapshot::Snapshot(const fs::path& source, const std::vector<fs::path>& excluded) {
  const bool is_folder = fs::is_directory(source);
  root_ = is_folder ? source : source.parent_path();
  const auto add = [&](const fs::directory_entry& entry) {
    entries_.push_back(entry.path().lexically_relative(root_));
    bytes_ += fs::is_regular_file(entry.symlink_status()) ? entry.file_size() : 0;
    if (bytes_ > kMaxAgentBytes || entries_.size() > kMaxAgentFiles) {
      throw InputError(
          fmt::format("{} holds more than {} GiB or {} files. Keep only the agent there; the "
                      "organiser can add data with --mount",
                      source.string(), kMaxAgentBytes >> 30U, kMaxAgentFiles));
    }
  };
  try {
    if (!is_folder) {
      add(fs::directory_entry(source));
      return;
    }
    for (auto entry = fs::recursive_directory_iterator(source); entry != end(entry); ++entry) {
      const fs::path name = entry->path().filename();
      if (name == ".git" || name == "__pycache__" || name == "agon-logs" ||
          std::ranges::count(excluded, entry->path()) > 0) {
        entry.disable_recursion_pending();
      } else if (!fs::is_other(entry->symlink_status())) {
        add(*entry);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw_file_error("read all of", source, error.code());
  }
  std::ranges::sort(entries_);
}

std::string Snapshot::hash() const {
  const std::string before = bytes_ < kQuickToHashBytes ? "" : signature();
  if (before.empty()) {
    return hash_content();
  }
  std::string found;
  const std::string known = cached_text("hash " + before, [&] {
    found = hash_content();
    return signature() == before ? found : "";
  });
  return known.empty() ? found : known;
}

std::string Snapshot::signature() const {
  const std::chrono::nanoseconds settled =
      std::chrono::system_clock::now().time_since_epoch() - kSettleTime;
  Hasher hasher;
  hasher.add(root_.string());
  for (const fs::path& entry : entries_) {
    const auto status = file_status(root_ / entry);
    if (!status || status->changed_ns > settled.count()) {
      return "";
    }
    hasher.add(fmt::format("{} {} {} {}", entry.string(), status->inode, status->size,
                           status->changed_ns));
  }
  return hasher.hex();
}

std::string Snapshot::hash_content() const {
  Hasher hasher;
  for (const fs::path& entry : entries_) {
    const fs::path path = root_ / entry;
    const fs::file_status status = fs::symlink_status(path);
    hasher.add(entry.generic_string())
        .add(fs::is_symlink(status) ? "link" : "")
        .add(fs::is_directory(status) ? "folder" : "");
    if (fs::is_symlink(status)) {
      hasher.add(link_target(path, root_).string());
    } else if (fs::is_regular_file(status)) {
      for_each_chunk(path, [&](std::string_view chunk) { hasher.add(chunk); });
    }
    hasher.add("");
  }
  return hasher.hex();
}

void Snapshot::copy_to(const fs::path& folder) const {
  for (const fs::path& entry : entries_) {
    const fs::path from = root_ / entry;
    const fs::path to = folder / entry;
    if (fs::is_symlink(from)) {
      fs::create_symlink(link_target(from, root_), to);
    } else if (fs::is_directory(from)) {
      create_folders(to);
    } else {
      const Fd copy = create_file(to, /*overwrite=*/false);
      for_each_chunk(from, [&](std::string_view chunk) { write_all(copy, chunk, to); });
    }
  }
  make_readable_by_all(folder);
}

std::string Snapshot::fingerprint() const {
  std::vector<std::string> contents;
  for (const fs::path& entry : entries_) {
    if (fs::is_regular_file(fs::symlink_status(root_ / entry)) &&
        std::ranges::none_of(entry, is_junk_file) && entry != "agent.toml") {
      Hasher hasher;
      std::string text;
      for_each_chunk(root_ / entry, [&](std::string_view chunk) {
        std::ranges::remove_copy(chunk, std::back_inserter(text), '\r');
        for (constexpr std::size_t kPiece = 65536; text.size() >= kPiece; text.erase(0, kPiece)) {
          hasher.add(std::string_view(text).substr(0, kPiece));
        }
      });
      contents.push_back(hasher.add(text).hex());
    }
  }
  std::ranges::sort(contents);
  return contents.empty() ? "" : Hasher().add(join(contents)).hex();
}

bool Snapshot::has_windows_scripts() const {
  return std::ranges::any_of(
      entries_, [&](const fs::path& entry) { return is_windows_script(root_ / entry); });
}

void Snapshot::convert_windows_scripts() const {
  for (const fs::path& entry : entries_) {
    if (const fs::path path = root_ / entry; is_windows_script(path)) {
      std::string text = read_all(open_file(path), SIZE_MAX);
      if (is_utf16(text)) {
        text = to_utf8(text, "UTF-16").value_or(text);
      }
      boost::replace_all(text, "\r\n", "\n");
      write_all(create_file(path, /*overwrite=*/true), without_bom(text), path);
    }
  }
}

std::string change_stamp(const fs::path& path) {
  std::vector<std::string> lines;
  const auto add = [&](const fs::path& each) {
    const FileStatus status = file_status(each).value_or(FileStatus());
    lines.push_back(fmt::format("{} {} {}", each.string(), status.size, status.changed_ns));
  };
  add(real_path(path));
  std::error_code error;
  for (auto entry = fs::recursive_directory_iterator(
           path, fs::directory_options::skip_permission_denied, error);
       entry != end(entry); entry.increment(error)) {
    add(*entry);
  }
  std::ranges::sort(lines);
  return Hasher().add(join(lines)).hex();
}

bool is_too_large(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  std::size_t files = 0;
  std::error_code error;  // A build is changing the folder meanwhile.
  for (auto entry = fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied, error);
       entry != end(entry); entry.increment(error)) {
    const FileStatus status = file_status(*entry).value_or(FileStatus());
    bytes += std::max(status.size, status.disk_bytes);
    if (bytes > kMaxAgentBytes || ++files > kMaxAgentFiles) {
      return true;
    }
  }
  return false;
}

bool is_junk_file(const fs::path& name) {
  const std::string text = lower_case(name.string());
  return text == "__macosx" || text == ".ds_store" || text.starts_with("._") ||
         text == "thumbs.db" || text == "desktop.ini" || text.ends_with(":zone.identifier");
}

}  // namespace agon::judge

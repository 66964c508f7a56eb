#include "judge/platform/archive.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/intake.hpp"
#include "judge/store/snapshot.hpp"

#include <agon/protocol/text_file.hpp>

#include <algorithm>

namespace agon::judge {
namespace {

constexpr int kMaxNestedArchives = 2;

void remove_junk_files(const fs::path& folder) {
  const std::vector<fs::path> paths(fs::recursive_directory_iterator(folder), {});
  for (const fs::path& path : paths) {
    if (is_junk_file(path.filename())) {
      fs::remove_all(path);
    }
  }
}

fs::path unpacked(const fs::path& file, const std::string& encoding) {
  // A game with no name is called after its folder, so the folder is named after the archive.
  const std::string stem = archive_stem(file).value_or("");
  const fs::path name = stem.empty() || stem.starts_with('.') ? "files" : stem;
  return with_error_prefix("cannot use the archive " + printable(file.filename().string()), [&] {
    const std::string key =
        Hasher().add(Snapshot(real_path(file), {}).hash()).add(name.string()).add(encoding).hex();
    const auto fill = [&](const fs::path& folder) {
      create_folders(folder / name);
      unpack_archive(file, folder / name, encoding, {kMaxAgentBytes, kMaxAgentFiles});
      remove_junk_files(folder / name);
      make_readable_by_all(folder);
    };
    return cached_folder("unpacked-" + key, fill) / name;
  });
}

bool is_document(const fs::directory_entry& entry) {
  const std::string name = lower_case(entry.path().filename().string());
  const std::string ending = fs::path(name).extension();
  return !entry.is_directory() &&
         (name.starts_with("readme") || name.starts_with("license") || ending == ".md" ||
          ending == ".pdf" || ending == ".doc" || ending == ".docx");
}

/// Whether `path` is a file with an archive's ending. A zip that starts with "#!" is a script.
bool is_archive(const fs::path& path) {
  std::error_code none;
  return archive_stem(path) && fs::is_regular_file(path, none) &&
         read_all(open_file(path), 2) != "#!";
}

}  // namespace

std::vector<fs::directory_entry> visible_entries(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error) {
    throw_file_error("read", folder, error);
  }
  std::erase_if(entries, [](const fs::directory_entry& entry) {
    const fs::path name = entry.path().filename();
    return is_junk_file(name) || name.native().starts_with('.') || name == "__pycache__" ||
           name == "agon-logs" || entry.is_symlink();
  });
  std::ranges::sort(entries);
  return entries;
}

fs::path open_submission(const fs::path& path, const std::string& encoding,
                         const std::function<bool(const fs::path&)>& is_top) {
  fs::path current = path;
  for (int archives = 0;;) {
    if (is_archive(current)) {
      if (++archives > kMaxNestedArchives) {
        throw InputError(fmt::format("{} has archives more than {} deep. Hand in the innermost one",
                                     printable(path.filename().string()), kMaxNestedArchives));
      }
      current = unpacked(current, encoding);
    }
    if (!fs::is_directory(current) || is_top(current)) {
      return current;
    }
    std::vector<fs::directory_entry> inside = visible_entries(current);
    std::erase_if(inside, is_document);
    if (inside.size() > 1) {
      std::erase_if(inside, [&](const fs::directory_entry& each) {
        // What lies beside src/, such as headers and data, is part of the agent.
        return !each.is_directory() || each.path().filename() == "src" || !is_top(each);
      });
    }
    if (inside.size() != 1 || !(inside[0].is_directory() || is_archive(inside[0]))) {
      return current;
    }
    current = inside[0].path();
  }
}

std::string readable_name(const std::string& bytes, const std::string& encoding) {
  return to_utf8(bytes, "UTF-8")
             ? bytes
             : to_utf8(bytes, encoding.empty() ? "UTF-8" : encoding).value_or(printable(bytes));
}

}  // namespace agon::judge

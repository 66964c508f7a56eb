#include "judge/platform/locations.hpp"
#include "judge/platform/system.hpp"

#include <cstdlib>

namespace agon::judge {
namespace {

fs::path choose_cache() {
  const std::string chosen = environment("AGON_CACHE");
  const std::vector<std::string> tried =
      chosen.empty() ? usual_cache_folders() : std::vector{chosen};
  for (const std::string& folder : tried) {
    if (make_private_folder(folder)) {
      return real_path(folder);
    }
  }
  throw HostError(
      fmt::format("cannot make a cache folder (tried {}). Set AGON_CACHE to a folder that only you "
                  "can write to",
                  join(tried)));
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread sets any
  return value == nullptr ? "" : value;
}

std::vector<std::string> variable_names() {
  return list_of(environment_entries(),
                 [](const std::string& entry) { return entry.substr(0, entry.find('=')); });
}

fs::path install_prefix() { return own_path().parent_path().parent_path(); }

fs::path installed_data(const fs::path& name) {
  fs::path path = install_prefix() / "share/agon" / name;
  if (!fs::exists(path)) {
    throw HostError(fmt::format("{} is missing; build or install Agon again", path.string()));
  }
  return path;
}

const fs::path& cache_folder() {
  static const fs::path folder = choose_cache();
  return folder;
}

std::string join_path_list(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, kPathSeparator);
}

std::optional<fs::path> find_program(const std::string& name, const std::string& path) {
  for (const std::string_view folder :
       split(path.empty() ? "/usr/bin:/bin" : std::string_view(path), *kPathSeparator)) {
    const fs::path candidate = fs::path(folder) / name;
    if (auto program = candidate.is_absolute() ? program_at(candidate) : std::nullopt) {
      return program;
    }
  }
  return std::nullopt;
}

}  // namespace agon::judge

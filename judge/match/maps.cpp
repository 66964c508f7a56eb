#include "judge/match/maps.hpp"
#include "judge/store/snapshot.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxMapBytes = std::size_t{1} << 20U;
constexpr std::size_t kMaxBytesOfAllMaps = std::size_t{32} << 20U;
constexpr std::size_t kMaxMaps = 10'000;

std::vector<fs::path> map_files_in(const fs::path& folder) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [](const fs::path& path) {
    const std::string name = path.filename();
    return !fs::is_regular_file(path) || name.starts_with('.') || name.ends_with('~') ||
           is_junk_file(name) || lower_case(path.stem().string()) == "readme";
  });
  return files;
}

}  // namespace

std::vector<Json> read_maps(const GameType& game, const std::vector<std::string>& paths) {
  const fs::path folder = game.folder_with_maps();
  if (folder.empty() && !paths.empty()) {
    throw InputError(fmt::format("{} takes no maps. Leave out --maps", game.info().name));
  }
  const std::vector<fs::path> own = game.own_maps();
  std::vector<fs::path> files = paths.empty() ? own : std::vector<fs::path>();
  if (files.empty() && paths.empty() && !folder.empty() && fs::is_directory(folder / "maps")) {
    files = map_files_in(folder / "maps");
  }
  for (const fs::path path : paths) {
    const std::vector<fs::path> found =
        fs::is_directory(path) ? map_files_in(path) : std::vector{path};
    if (found.empty()) {
      throw InputError(fmt::format("{} holds no map. Put one file for each map in it",
                                   printable(path.string())));
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  std::map<std::string, Json> by_name;
  for (std::size_t bytes = 0; const fs::path& file : files) {
    const bool is_public = paths.empty() || std::ranges::count(own, real_path(file)) > 0 ||
                           is_within(real_path(file), real_path(folder / "maps"));
    if (!is_public && is_within(real_path(file), real_path(folder))) {
      throw InputError(fmt::format(
          "{} is in the game's folder, so every kit would hold it. Move a secret map out of "
          "that folder, and a public one into its maps/",
          printable(file.string())));
    }
    const GameMap map{printable(file.stem().string()), read_text_file(file, kMaxMapBytes)};
    if (!to_utf8(map.text, "UTF-8")) {
      throw InputError(
          fmt::format("the map {} is not text. Save it as UTF-8", printable(file.string())));
    }
    const auto [entry, is_new] = by_name.try_emplace(map.name, map_json(map));
    if (!is_new) {
      throw InputError(fmt::format("two maps are called {}. Rename one", excerpt(map.name)));
    }
    if (!is_public) {
      entry->second["secret"] = true;
    }
    bytes += map.text.size();
    if (bytes > kMaxBytesOfAllMaps || by_name.size() > kMaxMaps) {
      throw InputError(fmt::format("there may be at most {} maps, of {} MiB in all. Give fewer",
                                   kMaxMaps, kMaxBytesOfAllMaps >> 20U));
    }
  }
  const auto maps = std::views::values(by_name);
  return {maps.begin(), maps.end()};
}

}  // namespace agon::judge

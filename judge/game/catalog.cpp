#include "judge/game/builtin/games.hpp"
#include "judge/game/catalog.hpp"
#include "judge/game/external/game.hpp"
#include "judge/game/saiblo/game.hpp"
#include "judge/log/reader.hpp"

namespace agon::judge {
namespace {

GamePtr builtin_game(std::string_view name) {
  std::vector<std::string> names;
  for (const GamePtr& game : builtin_games()) {
    if (names.emplace_back(game->info().name) == lower_case(name)) {
      return game;
    }
  }
  throw InputError(unknown_choice("game", name, names) +
                   ", or the path of a folder with a game.toml");
}

GamePtr external_game(GameOrigin origin, GameSearch search) {
  const std::string& protocol = origin.manifest.protocol;
  if (protocol == "json") {
    return make_refereed_game(std::move(origin), std::move(search));
  }
  if (protocol == "saiblo" || protocol == "saiblo-uniform") {
    return saiblo::make_game(std::move(origin), std::move(search));
  }
  throw InputError(
      fmt::format("{}: {}", (origin.folder / "game.toml").string(),
                  unknown_choice("protocol", protocol, {"json", "saiblo", "saiblo-uniform"})));
}

}  // namespace

const std::vector<GamePtr>& builtin_games() {
  static const std::vector<GamePtr> games{elimination_game(), tetris_game(), floodit_game(),
                                          blackjack_game()};
  return games;
}

GamePtr find_game(std::string_view name, const fs::path& base) {
  const bool is_builtin = std::ranges::any_of(
      builtin_games(), [&](const GamePtr& game) { return game->info().name == lower_case(name); });
  std::error_code none;
  const bool is_path =
      name.find('/') != std::string_view::npos || (!name.empty() && fs::exists(base / name, none));
  if (is_builtin || !is_path) {
    return builtin_game(name);
  }
  const GameOrigin origin = read_game_folder(base / name);
  return external_game(origin, {.folder = origin.folder});
}

GamePtr recall_game(const std::string& name, const Json& fields, const GameSearch& search) {
  if (!fields.contains("external")) {
    if (search.folder) {
      throw InputError(
          fmt::format("{} was not played from a folder; leave out --game", excerpt(name)));
    }
    return builtin_game(name);
  }
  const GameOrigin origin = read_game_record(fields["external"]);
  if (!search.folder) {
    return external_game(origin, search);
  }
  const GameOrigin named = read_game_folder(*search.folder);
  // A game with no name of its own is called after its folder, which may have been renamed.
  if (named.manifest.info.name != name && named.hash != origin.hash) {
    throw InputError(
        fmt::format("--game gives {}, and this is {}", named.manifest.info.name, excerpt(name)));
  }
  return external_game(origin, {named.folder, search.to_play, search.event});
}

GamePtr game_of_log(const fs::path& log, GameSearch search) {
  const LogReader reader(log);
  // An event keeps its logs at most two folders deep.
  fs::path folder = real_path(log);
  for (int depth = 0; depth < 3 && search.event.empty(); ++depth) {
    folder = folder.parent_path();
    search.event = fs::exists(folder / "game") ? folder : "";
  }
  try {
    return recall_game(reader.header().game, reader.header().context, search);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", reader.where(), error.what()));
  }
}

}  // namespace agon::judge

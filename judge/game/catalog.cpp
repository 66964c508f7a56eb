#include "judge/game/builtin/games.hpp"
#include "judge/game/catalog.hpp"
#include "judge/game/external/game.hpp"
#include "judge/game/external/platforms.hpp"
#include "judge/game/saiblo/game.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge {
namespace {

GamePtr builtin_game(std::string_view name) {
  std::vector<std::string> names;
  for (const GamePtr& game : builtin_games()) {
    if (names.emplace_back(game->info().name) == lower_case(name)) {
      return game;
    }
  }
  throw InputError(unknown_choice_message("game", name, names) +
                   ", openspiel:NAME, kaggle:NAME, or the path of a folder with a game.toml");
}

GamePtr external_game(GameOrigin origin, GameSearch search) {
  const std::string& protocol = origin.manifest.protocol;
  with_error_prefix((origin.folder / "game.toml").string(), [&] {
    require_choice("protocol", protocol,
                   {"json", "saiblo", "saiblo-uniform", "codingame", "botzone"});
  });
  if (protocol.starts_with("saiblo")) {
    return saiblo::make_game(std::move(origin), std::move(search));
  }
  return make_refereed_game(std::move(origin), std::move(search));
}

/// Nothing, unless `name` is PLATFORM:NAME.
std::optional<GameOrigin> named_game(std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string platform = lower_case(name.substr(0, colon));
  if (colon == std::string_view::npos || (platform != "openspiel" && platform != "kaggle")) {
    return std::nullopt;
  }
  return read_game_folder(named_game_folder(platform, lower_case(name.substr(colon + 1))));
}

/// A platform's game is made anew on each machine, from the package that is installed there.
GamePtr recall_named_game(GameOrigin recorded, const GameOrigin& present, GameSearch search) {
  const Json& then = recorded.manifest.platform.versions;
  if (const Json& now = present.manifest.platform.versions; now != then && !then.empty()) {
    const std::string text = fmt::format(
        "{} was played with {}, and this machine has {}. Install that version with: python3 -m pip "
        "install {}",
        present.manifest.info.name, printable(dump(then)), dump(now),
        shell_quote(printable(fmt::format("{}=={}", then.items().begin().key(),
                                          to_assignments(then).begin()->second))));
    if (search.to_play) {
      throw InputError(text);
    }
    report::warning(text);
  }
  if (!search.to_play || recorded.hash == present.hash) {
    search.folder = present.folder;
  }
  recorded.folder = present.folder;
  // A log may come from anyone, so the game is replayable only if the installed one says so too.
  recorded.manifest.replayable &= present.manifest.replayable;
  return external_game(std::move(recorded), std::move(search));
}

}  // namespace

const std::vector<GamePtr>& builtin_games() {
#define AGON_MAKE(name, Rules) name##_game(),
  static const std::vector<GamePtr> games{AGON_FOR_EACH_GAME(AGON_MAKE)};
#undef AGON_MAKE
  return games;
}

bool is_platform_protocol(std::string_view protocol) {
  return protocol == "codingame" || protocol == "botzone";
}

GamePtr find_game(std::string_view name, const fs::path& base) {
  if (const auto origin = named_game(name)) {
    return external_game(*origin, {.folder = origin->folder});
  }
  const bool is_builtin = std::ranges::any_of(
      builtin_games(), [&](const GamePtr& game) { return game->info().name == lower_case(name); });
  std::error_code none;
  const bool is_path =
      fs::path(name).has_parent_path() || (!name.empty() && fs::exists(base / name, none));
  if (is_builtin || !is_path) {
    return builtin_game(name);
  }
  const GameOrigin origin = read_game_folder(base / name);
  return external_game(origin, {.folder = origin.folder});
}

GamePtr find_untrusted_game(const fs::path& folder) {
  return external_game(read_game_folder(folder), {.to_play = true});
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
    const auto present = origin.manifest.platform.name.empty() ? std::nullopt : named_game(name);
    return present ? recall_named_game(origin, *present, search) : external_game(origin, search);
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
  // An event's logs lie at most two folders deep.
  fs::path folder = real_path(log);
  for (int depth = 0; depth < 3 && search.event.empty(); ++depth) {
    folder = folder.parent_path();
    search.event = fs::exists(folder / "game") ? folder : "";
  }
  return with_error_prefix(reader.where(), [&] {
    return recall_game(reader.header().game, reader.header().context, search);
  });
}

}  // namespace agon::judge

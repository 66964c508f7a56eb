#include "judge/game/replay.hpp"
#include "judge/match/maps.hpp"
#include "judge/match/positions.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxPositionsBytes = std::size_t{4} << 20U;

void add_logged_position(const GamePtr& game, const std::string& log, int turn,
                         StartPositions& found) {
  if (const std::string logged = LogReader(log).header().game; logged != game->info().name) {
    throw InputError(fmt::format("{} is a match of {}, not of {}", printable(log),
                                 printable(logged), game->info().name));
  }
  Replay replay(log, game);
  replay.seek(turn);
  const std::vector<int> seats = replay.referee().to_move();
  const int mover = turn - replay.turn();  // Among the seats that move at once.
  if (mover < 0 || mover >= std::ssize(seats)) {
    throw InputError(fmt::format("{} has no move on turn {}. `agon replay` lists its turns",
                                 printable(log), turn));
  }
  found.positions.push_back(replay.referee().observe(seats[mover]));
  found.origins.push_back(fmt::format("{}, turn {}", log, turn));
  found.options.merge(to_assignments(replay.header().options));
  found.seats = static_cast<int>(replay.header().agents.size());
  if (Json map = map_json(read_map(replay.header().context)); !map.is_null()) {
    if (std::ranges::count(read_maps(*game, {}), map) == 0) {
      map["secret"] = true;
    }
    if (found.map.value_or(map) != map) {
      throw InputError("these positions are on different maps. Give those of one map");
    }
    found.map = std::move(map);
  }
}

/// One object or a list of them, laid out in any way; or else one object a line.
std::vector<Json> objects_in(const std::string& text) {
  try {
    const Json whole = parse_json(text);
    return whole.is_array() ? whole.get<std::vector<Json>>() : std::vector<Json>(1, whole);
  } catch (const InputError&) {
    const std::string_view first = trim(split(trim(text), '\n').front());
    if (!first.starts_with('{') || !first.ends_with('}')) {
      throw;
    }
  }
  std::vector<Json> objects;
  for (int number = 1; const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) {
      objects.push_back(with_error_prefix(cat("line ", number), [&] { return parse_json(line); }));
    }
    ++number;
  }
  return objects;
}

void add_written_positions(const GameType& game, const std::string& file, StartPositions& found) {
  const std::string text = read_text_file(file, kMaxPositionsBytes);
  with_error_prefix(printable(file), [&] {
    const std::vector<Json> positions = trim(text).empty() ? std::vector<Json>() : objects_in(text);
    if (positions.empty() || !std::ranges::all_of(positions, &Json::is_object)) {
      throw InputError(
          "it must hold positions: JSON objects, as `agon replay LOG --turn N --json` prints them");
    }
    if (positions[0].value("type", Json()) == "header") {
      throw InputError("this is a log. Name a turn of it, as in --position LOG:37");
    }
    for (int number = 1; const Json& position : positions) {
      found.positions.push_back(position);
      found.origins.push_back(fmt::format("{}, position {}", file, number++));
    }
    if (const Json board = positions[0].value("board", Json());
        board.is_array() && game.resolve_options({}).contains("size")) {
      found.options.emplace("size", std::to_string(board.size()));
    }
  });
}

}  // namespace

StartPositions read_positions(const GamePtr& game, const std::vector<std::string>& words) {
  StartPositions found;
  for (const std::string& word : words) {
    if (!game->takes_positions()) {
      throw InputError(
          fmt::format("only a built-in game or a header game can start from a position, and {} is "
                      "neither. Leave out --position",
                      game->info().name));
    }
    const std::size_t colon = word.rfind(':');
    const auto turn = colon == std::string::npos || fs::exists(word)
                          ? std::nullopt
                          : parse_number<int>(word.substr(colon + 1));
    if (turn) {
      add_logged_position(game, word.substr(0, colon), *turn, found);
    } else {
      add_written_positions(*game, word, found);
    }
  }
  return found;
}

void check_positions(const GameType& game, const StartPositions& found, const Json& options,
                     const GameMap& map) {
  for (std::size_t i = 0; i < found.positions.size(); ++i) {
    with_error_prefix(printable(found.origins[i]), [&] {
      game.try_setup({.options = options,
                      .seed = "0",
                      .seats = found.seats > 0 ? found.seats : game.info().min_seats,
                      .position = found.positions[i],
                      .map = map});
    });
  }
}

}  // namespace agon::judge

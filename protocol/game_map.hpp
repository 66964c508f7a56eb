// A map: a text file from which a game's rules build the start of a match.
#pragma once

#include <agon/protocol/json.hpp>

#include <string>

namespace agon {

/// Both fields are empty in a match that has no map.
struct GameMap {
  std::string name;
  std::string text;

  bool operator==(const GameMap&) const = default;
};

/// The field "map" of a message or a log's header, which may be absent. Throws InputError.
GameMap read_map(const Json& object);
/// Null for no map.
Json map_json(const GameMap& map);

}  // namespace agon

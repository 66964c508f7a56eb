// What the files of trained things have in common: each is one JSON object that names its kind and
// the version of its format.
#pragma once

#include <agon/protocol/json.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

struct StoredKind {
  std::string_view name;
  int format = 1;            ///< The newest. Older ones are read too.
  std::string_view made_by;  ///< The command that writes such files.
};

/// The text of a file with these further fields, each `"key": value` in JSON.
std::string stored_text(const StoredKind& kind, const std::vector<std::string>& fields);

/// JSON texts between `open` and `close`, one a line, as the value of a field at `depth`.
std::string json_block(char open, const std::vector<std::string>& items, char close, int depth = 1);

/// Checks the file's kind and version, and passes its object to `read`, with all letters in lower
/// case. An InputError, from `read` too, gets the path and, where it can be told, the line.
void read_stored(const std::string& path, const StoredKind& kind,
                 const std::function<void(const Json&)>& read);

/// The same from the file's text. `name` stands for the path in errors.
void parse_stored(std::string_view saved, const std::string& name, const StoredKind& kind,
                  const std::function<void(const Json&)>& read);

}  // namespace agon

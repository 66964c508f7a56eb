// Reading and writing the files of trained policies, weights and networks. Each file is one JSON
// object that names its kind and the version of its format.
#pragma once

#include <agon/protocol/json.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

struct StoredKind {
  std::string_view name;
  int format = 1;            ///< The newest version. Older ones are read too.
  std::string_view made_by;  ///< The command that writes such files.
};

/// The text of a file of this kind. Each of `fields` is `"key": value` in JSON.
std::string stored_text(const StoredKind& kind, const std::vector<std::string>& fields);

/// Lays out JSON texts between `open` and `close`, one on each line, indented for a field at
/// `depth`.
std::string json_block(char open, const std::vector<std::string>& items, char close, int depth = 1);

/// Checks the file's kind and version, and passes its JSON object to `read`, with all letters in
/// lower case. It adds the path to any InputError, including those from `read`, and to a FieldError
/// also the line.
void read_stored(const std::string& path, const StoredKind& kind,
                 const std::function<void(const Json&)>& read);

/// Like read_stored(), from the file's text. Errors show `name` in place of the path.
void parse_stored(std::string_view saved, const std::string& name, const StoredKind& kind,
                  const std::function<void(const Json&)>& read);

}  // namespace agon

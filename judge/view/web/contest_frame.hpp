// What the pages of a tournament or a match need to know of the contest that they are part of.
#pragma once

#include "judge/platform/text.hpp"

#include <map>

namespace agon::judge::web {

/// Teams' present names, by the names in stored files. Logs are evidence, so they are never edited.
using NewNames = std::map<std::string, std::string>;

/// `text`, with the present name wherever the old one stands as whole words.
std::string with_new_name(std::string text, const std::string& old, const std::string& present);

struct ContestFrame {
  std::string title;  ///< Empty outside a contest.
  bool is_live = false;
  std::string up;    ///< The relative path from the site's top to the contest's.
  std::string part;  ///< The name of the event that the site shows.
  NewNames names;

  /// For the script's navigation; null outside a contest.
  [[nodiscard]] OrderedJson json() const;
  /// `json` is a page's data or a line of a log. The result has the new names.
  [[nodiscard]] std::string renamed(std::string json) const;

  bool operator==(const ContestFrame&) const = default;
};

}  // namespace agon::judge::web

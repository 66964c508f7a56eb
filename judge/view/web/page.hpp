// An HTML page: a fixed shell around JSON, from which the script builds all that is shown.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/view/web/http.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace agon::judge::web {

// The pages' script and style sheet, which are part of the program.
// NOLINTBEGIN(*-avoid-c-arrays)
extern "C" const char kAgonScript[];
extern "C" const char kAgonStyle[];
/// The script with which a browser shows a person's finished match after the judge has gone.
extern "C" const char kAgonWorker[];
/// The library markdown-it, which the page "rules" loads as markdown.js.
extern "C" const char kAgonMarkdown[];
// NOLINTEND(*-avoid-c-arrays)

struct Page {
  std::string_view kind;  ///< "replay", "human", or one of the `pages` in pages/main.js.
  std::string_view data;  ///< JSON text.
  /// The relative path to the site's top, where the script and style sheet are. Without it the page
  /// holds them.
  std::optional<std::string> root;
  std::string source;  ///< The path, from the top, that the page polls; empty for none.
  /// From renderer_of(). With a `root` it is only named: the site has it as game.js.
  std::string_view renderer;
  OrderedJson frame;  ///< From ContestFrame::json().

  [[nodiscard]] std::string html() const;
  /// The page for a browser, or else its data alone for the API.
  [[nodiscard]] HttpResponse response(bool is_page) const;
};

/// The script that gives a page an external game's renderer and viewer; empty if it has neither.
std::string renderer_of(const GameType& game);

/// The text of `object` with one more field, whose value is JSON text already, and then the fields
/// of `further`. Long lists are held as text, which takes far less memory.
std::string with_json_text(const OrderedJson& object, const char* key, std::string_view value,
                           const OrderedJson& further = {});

}  // namespace agon::judge::web

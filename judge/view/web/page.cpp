#include "judge/view/web/page.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::web {
namespace {

constexpr std::string_view kViewerStart = "var gameViewer = ";

std::string viewer_script(const GameType& game) {
  const std::string html = game.viewer();
  return html.empty() ? ""
                      : fmt::format("{}{};\n", kViewerStart,
                                    boost::replace_all_copy(dump(html), "<", "\\u003c"));
}

}  // namespace

std::string Page::html() const {
  // The frame of a game's own viewer obeys this page's policy too, so that must allow its code.
  const bool has_viewer = kind == "replay" && renderer.starts_with(kViewerStart);
  const char* embedded = has_viewer ? " data: blob:" : "";
  const char* pictures = kind == "rules" ? " 'self' https:" : "";
  const char* only_own = root ? "'self'" : "'unsafe-inline'";
  const char* allowed = has_viewer ? "'self' 'unsafe-inline' 'unsafe-eval' data: blob:" : only_own;
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width, initial-scale=1\">\n<meta name=\"referrer\" "
      "content=\"no-referrer\">\n<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src {}; img-src data:{}; connect-src 'self'{}; frame-src {}; "
      "worker-src 'self'{}; script-src {}; style-src "
      "{}\">\n<link rel=\"icon\" href=\"data:,\">\n<title>Agon</title>\n{}\n<body>\n<noscript>This "
      "page needs JavaScript.</noscript>\n<script type=\"application/json\" id=\"data\">",
      has_viewer ? "data: blob:" : "'none'", has_viewer ? " blob:" : pictures, embedded,
      has_viewer ? "'none'" : "'self'", embedded, allowed, allowed,
      root ? fmt::format(R"(<link rel="stylesheet" href="{}agon.css">)", *root)
           : fmt::format("<style>{}</style>", style_sheet()));
  const OrderedJson fields{{"page", kind},
                           {"root", root ? Json(*root) : Json()},
                           {"source", source.empty() ? Json() : Json(source)},
                           {"frame", frame}};
  // With no "<" in it, nothing that a stranger wrote can end the element.
  const std::string json = with_json_text(fields, "data", data);
  const char* separator = "";
  for (const std::string_view part : split(json, '<')) {
    html.append(separator).append(part);
    separator = "\\u003c";
  }
  html.append("</script>\n");
  if (kind == "rules") {
    html.append("<script src=\"markdown.js\"></script>\n");
  }
  if (!renderer.empty()) {
    html.append(root ? fmt::format("<script src=\"{}game.js\"></script>\n", *root)
                     : fmt::format("<script>{}</script>\n", renderer));
  }
  return html.append(root ? fmt::format("<script src=\"{}agon.js\"></script>\n", *root)
                          : fmt::format("<script>{}</script>\n", script()));
}

std::string renderer_of(const GameType& game) {
  const std::string text = game.renderer();
  if (text.empty()) {
    return viewer_script(game);
  }
  // In a function of its own, so that its names cannot clash with the page's.
  std::string script = viewer_script(game) + "var loadRenderer = () => {\n";
  for (std::size_t at = 0; at < text.size(); ++at) {
    // These would end the element. They can stand only in a string or a comment.
    const bool is_markup = text[at] == '<' && (lower_case(text.substr(at, 8)) == "</script" ||
                                               text.substr(at, 4) == "<!--");
    script += is_markup ? "\\x3c" : text.substr(at, 1);
  }
  return script + "\nreturn renderer;\n};\n";
}

std::string with_json_text(const OrderedJson& object, const char* key, std::string_view value,
                           const OrderedJson& further) {
  std::string text = json_text(object);
  text.pop_back();
  return fmt::format(R"({},"{}":{}{})", text, key, value,
                     further.empty() ? "}" : ',' + json_text(further).substr(1));
}

}  // namespace agon::judge::web

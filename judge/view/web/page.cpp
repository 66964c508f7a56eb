#include "judge/view/web/page.hpp"

#include <fmt/ranges.h>

namespace agon::judge::web {
namespace {

constexpr std::string_view kViewerStart = "var gameViewer = ";

/// With no "<" in its JSON, nothing that a stranger wrote can end a script element.
std::string without_markup(std::string_view json) {
  return fmt::to_string(fmt::join(split(json, '<'), "\\u003c"));
}

std::string viewer_script(const GameType& game) {
  const std::string html = game.viewer();
  return html.empty() ? "" : fmt::format("{}{};\n", kViewerStart, without_markup(dump(html)));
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
           : fmt::format("<style>{}</style>", std::string_view(kAgonStyle)));
  const OrderedJson fields{{"page", kind},
                           {"root", root ? Json(*root) : Json()},
                           {"source", source.empty() ? Json() : Json(source)},
                           {"frame", frame}};
  const auto element = [&](std::string_view file, std::string_view text) {
    return root ? fmt::format("<script src=\"{}{}\"></script>\n", *root, file)
                : fmt::format("<script>{}</script>\n", text);
  };
  html += without_markup(with_json_text(fields, "data", data));
  html += "</script>\n";
  html += kind == "rules" ? "<script src=\"markdown.js\"></script>\n" : "";
  html += renderer.empty() ? "" : element("game.js", renderer);
  html += element("agon.js", kAgonScript);
  return html;
}

HttpResponse Page::response(bool is_page) const {
  return is_page ? HttpResponse::html(html()) : HttpResponse::json(std::string(data));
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

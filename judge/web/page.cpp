#include "judge/referee/external/game.hpp"
#include "judge/web/assets.hpp"
#include "judge/web/page.hpp"

#include <agon/protocol/json.hpp>
#include <agon/protocol/text.hpp>

namespace agon::web {

std::string Page::html() const {
  const std::string allowed = root ? "'self'" : "'unsafe-inline'";
  std::string html =
      cat("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta name=\"referrer\" content=\"no-referrer\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src "
          "data:; connect-src 'self'; script-src ",
          allowed, "; style-src ", allowed,
          "\">\n<link rel=\"icon\" href=\"data:,\">\n<title>Agon</title>\n",
          root ? cat(R"(<link rel="stylesheet" href=")", *root, "agon.css\">")
               : cat("<style>", style_sheet(), "</style>"),
          "\n<body>\n<noscript>This page needs JavaScript.</noscript>\n<script "
          "type=\"application/json\" id=\"data\">");
  JsonWriter out;
  out.text("page", kind);
  root ? out.text("root", *root) : out.raw("root", "null");
  source.empty() ? out.raw("source", "null") : out.text("source", source);
  // With no "<" in it, nothing that a stranger wrote can end the element.
  const std::string json = out.raw("data", data).object();
  const char* separator = "";
  for (const std::string_view part : split(json, '<')) {
    html.append(separator).append(part);
    separator = "\\u003c";
  }
  html.append("</script>\n");
  if (!renderer.empty()) {
    html.append(root ? cat("<script src=\"", *root, "game.js\"></script>\n")
                     : cat("<script>", renderer, "</script>\n"));
  }
  return html.append(root ? cat("<script src=\"", *root, "agon.js\"></script>\n")
                          : cat("<script>", script(), "</script>\n"));
}

std::string renderer_of(const GameType& game) {
  if (game.external() == nullptr || game.is_relayed() ||
      game.external()->prepare().renderer.empty()) {
    return "";
  }
  const std::string& text = game.external()->prepare().renderer;
  // In a function of its own, so that its names cannot clash with the page's.
  std::string script = "var loadRenderer = () => {\n";
  for (std::size_t at = 0; at < text.size(); ++at) {
    // These would end the element. They can stand only in a string or a comment.
    const bool is_markup = text[at] == '<' && (lower_case(text.substr(at, 8)) == "</script" ||
                                               text.substr(at, 4) == "<!--");
    is_markup ? script += "\\x3c" : script += text[at];
  }
  return script + "\nreturn renderer;\n};\n";
}

}  // namespace agon::web

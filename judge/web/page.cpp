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
  return html.append("</script>\n")
      .append(root ? cat("<script src=\"", *root, "agon.js\"></script>\n")
                   : cat("<script>", script(), "</script>\n"));
}

}  // namespace agon::web

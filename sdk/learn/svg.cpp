#include <agon/learn/svg.hpp>
#include <agon/protocol/text.hpp>

namespace agon::svg {

std::string quoted(double value) { return '"' + fixed(value, 1) + '"'; }

std::string label(double x, double y, std::string_view text, std::string_view anchor,
                  std::string_view attributes) {
  return cat("<text x=", quoted(x), " y=", quoted(y), " text-anchor=\"", anchor, '"', attributes,
             '>', text, "</text>\n");
}

std::string upright_label(double x, double y, std::string_view text) {
  return label(x, y, text, "middle", cat(" transform=\"rotate(-90 ", x, ' ', y, ")\""));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view ink) {
  return cat("<line x1=", quoted(x1), " y1=", quoted(y1), " x2=", quoted(x2), " y2=", quoted(y2),
             " stroke=\"", ink, "\"/>\n");
}

std::string document(double width, double height, std::string_view title, std::string_view body) {
  return cat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=)", quoted(width),
             " height=", quoted(height), " viewBox=\"0 0 ", width, ' ', height,
             R"(" font-family="sans-serif" font-size="12">)", "\n<title>", title, "</title>\n",
             R"(<rect width="100%" height="100%" fill="white"/>)", '\n', body, "</svg>\n");
}

}  // namespace agon::svg

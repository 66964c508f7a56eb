// The parts of a chart's SVG file. Texts must hold no markup.
#pragma once

#include <string>
#include <string_view>

namespace agon::svg {

/// The attributes of a title.
inline constexpr std::string_view kHeading = R"( font-size="15" font-weight="bold")";

/// A number for an attribute, with its quotes.
std::string quoted(double value);

std::string label(double x, double y, std::string_view text, std::string_view anchor = "middle",
                  std::string_view attributes = "");
std::string upright_label(double x, double y, std::string_view text);
std::string line(double x1, double y1, double x2, double y2, std::string_view ink);

/// A whole file, with a white background.
std::string document(double width, double height, std::string_view title, std::string_view body);

}  // namespace agon::svg

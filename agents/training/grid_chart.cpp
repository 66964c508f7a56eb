#include "agents/training/grid_chart.hpp"

#include <agon/learn/svg.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <utility>

namespace agon {
namespace {

std::string shade_color(double shade) {
  const std::array full = shade < 0 ? std::array{230, 130, 20} : std::array{70, 145, 210};
  std::string color = "#";
  for (const int channel : full) {
    const double mixed = 255 + (channel - 255) * std::min(1.0, std::abs(shade));
    color += cat(std::hex, std::setfill('0'), std::setw(2), std::lround(mixed));
  }
  return color;
}

}  // namespace

std::string grid_chart(const std::vector<Grid>& grids) {
  constexpr double kCellWidth = 44;
  constexpr double kCellHeight = 30;
  constexpr double kTop = 42;
  std::string body;
  double right = 0;
  double bottom = 0;
  for (const Grid& grid : grids) {
    const double left = right + 62;
    double y = kTop;
    auto cell = grid.cells.begin();
    for (const std::string& row : grid.rows) {
      body += svg::label(left - 8, y + 19, row, "end");
      right = left;
      for (std::size_t column = 0; column < grid.columns.size(); ++column, ++cell) {
        body += cat("<rect x=", svg::quoted(right), " y=", svg::quoted(y),
                    " width=", svg::quoted(kCellWidth), " height=", svg::quoted(kCellHeight),
                    R"( stroke="white" fill=")", shade_color(cell->shade), "\"/>\n",
                    svg::label(right + kCellWidth / 2, y + 19, cell->text));
        right += kCellWidth;
      }
      y += kCellHeight;
    }
    for (double x = left + kCellWidth / 2; const std::string& column : grid.columns) {
      body += svg::label(std::exchange(x, x + kCellWidth), y + 18, column);
    }
    body += svg::label((left + right) / 2, 26, grid.title, "middle", svg::kHeading) +
            svg::label((left + right) / 2, y + 40, grid.x_label) +
            svg::upright_label(left - 38, (kTop + y) / 2, grid.y_label);
    bottom = std::max(bottom, y);
  }
  return svg::document(right + 24, bottom + 54, grids.at(0).title, body);
}

}  // namespace agon

// The pictures of a training run, as SVG files that stand alone. Texts must hold no markup.
#pragma once

#include <string>
#include <vector>

namespace agon {

/// `value` with that many decimals, and never as "-0".
std::string fixed(double value, int decimals);

struct ChartPoint {
  double x = 0;  ///< A whole number.
  double y = 0;
  double error = 0;  ///< Drawn as a bar, if it is finite and not 0.
};

struct Series {
  std::string name;  ///< For the legend; may be empty.
  std::vector<ChartPoint> points;
  bool dashed = false;
};

struct LineChart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  bool log_x = false;
};

std::string line_chart(const LineChart& chart);

struct GridCell {
  std::string text;
  double shade = 0;  ///< From -1 (orange) through 0 (white) to 1 (blue).
};

struct Grid {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  std::vector<GridCell> cells;  ///< Row by row.
};

/// The grids side by side.
std::string grid_chart(const std::vector<Grid>& grids);

}  // namespace agon

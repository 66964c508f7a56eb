// A learning curve, as an SVG file that stands alone. Texts must hold no markup.
#pragma once

#include <string>
#include <vector>

namespace agon {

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

}  // namespace agon

// Tables of shaded cells, as an SVG file that stands alone. Texts must hold no markup.
#pragma once

#include <string>
#include <vector>

namespace agon {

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

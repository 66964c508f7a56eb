#include "agents/training/charts.hpp"

#include <agon/protocol/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <utility>

namespace agon {
namespace {

// Blue and orange stay apart for colour-blind readers.
constexpr std::array kLineColors{"#2166ac", "#b35806"};
constexpr std::string_view kHeading = R"( font-size="15" font-weight="bold")";

/// A number for an attribute, with its quotes.
std::string at(double value) { return '"' + fixed(value, 1) + '"'; }

std::string label(double x, double y, std::string_view text, std::string_view anchor = "middle",
                  std::string_view attributes = "") {
  return cat("<text x=", at(x), " y=", at(y), " text-anchor=\"", anchor, '"', attributes, '>', text,
             "</text>\n");
}

std::string upright_label(double x, double y, std::string_view text) {
  return label(x, y, text, "middle", cat(" transform=\"rotate(-90 ", x, ' ', y, ")\""));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view ink) {
  return cat("<line x1=", at(x1), " y1=", at(y1), " x2=", at(x2), " y2=", at(y2), " stroke=\"", ink,
             "\"/>\n");
}

std::string document(double width, double height, std::string_view title, std::string_view body) {
  return cat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=)", at(width), " height=", at(height),
             " viewBox=\"0 0 ", width, ' ', height, R"(" font-family="sans-serif" font-size="12">)",
             "\n<title>", title, "</title>\n", R"(<rect width="100%" height="100%" fill="white"/>)",
             '\n', body, "</svg>\n");
}

/// An axis: a range with round ends, mapped between two pixel positions.
class Axis {
 public:
  Axis(std::vector<double> values, bool log, double least_step, double from, double to)
      : log_(log), from_(from), to_(to) {
    if (values.empty()) {
      values = {1};
    }
    const double low = scaled(std::ranges::min(values));
    const double high = scaled(std::ranges::max(values));
    const double rough = (high > low ? high - low : 1) / 10;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const std::array steps{power, 2 * power, 5 * power, 10 * power};
    step_ = log ? 1 : std::max(least_step, *std::ranges::lower_bound(steps, rough));
    first_ = std::floor(low / step_);
    count_ = std::max(1, static_cast<int>(std::ceil(high / step_ - 1e-9) - first_));
  }

  [[nodiscard]] double place(double value) const {
    return from_ + (to_ - from_) * (scaled(value) / step_ - first_) / count_;
  }

  /// Calls `draw(place, text)` for each tick.
  template <class Draw>
  void ticks(Draw draw) const {
    for (int tick = 0; tick <= count_; ++tick) {
      const double value = log_ ? std::pow(10, first_ + tick) : (first_ + tick) * step_;
      draw(place(value), tick_text(value, log_ ? value : step_));
    }
  }

 private:
  static std::string tick_text(double value, double step) {
    if (step >= 1e3 && value != 0) {
      return step >= 1e6 ? fixed(value / 1e6, 0) + " M" : fixed(value / 1e3, 0) + " k";
    }
    return fixed(value, std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9))));
  }

  [[nodiscard]] double scaled(double value) const { return log_ ? std::log10(value) : value; }

  bool log_;
  double from_;
  double to_;
  double step_ = 1;
  double first_ = 0;
  int count_ = 1;
};

double bar(const ChartPoint& point) { return std::isfinite(point.error) ? point.error : 0; }

std::string trace(const Series& series, const Axis& x, const Axis& y, std::string_view ink) {
  std::string marks;
  std::string path;
  for (const ChartPoint& point : series.points) {
    const double across = x.place(point.x);
    path += cat(fixed(across, 1), ',', fixed(y.place(point.y), 1), ' ');
    if (bar(point) > 0) {
      const double top = y.place(point.y + bar(point));
      const double bottom = y.place(point.y - bar(point));
      marks += line(across, top, across, bottom, ink) +
               line(across - 4, top, across + 4, top, ink) +
               line(across - 4, bottom, across + 4, bottom, ink);
    } else if (!series.dashed && series.points.size() <= 60) {
      marks += cat("<circle r=\"2.5\" cx=", at(across), " cy=", at(y.place(point.y)), " fill=\"",
                   ink, "\"/>\n");
    }
  }
  return cat(R"(<polyline fill="none" stroke-width="1.5" stroke=")", ink, '"',
             series.dashed ? R"( stroke-dasharray="6 4")" : "", " points=\"", path, "\"/>\n",
             marks);
}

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

std::string fixed(double value, int decimals) {
  const std::string text = cat(std::fixed, std::setprecision(decimals), value);
  return text.find_first_not_of("-0.") == std::string::npos ? text.substr(text.find('0')) : text;
}

std::string line_chart(const LineChart& chart) {
  constexpr double kLeft = 80;
  constexpr double kRight = 650;
  constexpr double kTop = 60;
  constexpr double kBottom = 360;
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Series& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      xs.push_back(point.x);
      ys.insert(ys.end(), {point.y - bar(point), point.y + bar(point)});
    }
  }
  const Axis x(xs, chart.log_x, /*least_step=*/1, kLeft, kRight);
  const Axis y(ys, /*log=*/false, /*least_step=*/0, kBottom, kTop);

  std::string body = label((kLeft + kRight) / 2, 26, chart.title, "middle", kHeading) +
                     label((kLeft + kRight) / 2, kBottom + 42, chart.x_label) +
                     upright_label(20, (kTop + kBottom) / 2, chart.y_label);
  x.ticks([&](double place, const std::string& text) {
    body += line(place, kTop, place, kBottom, "#e4e4e4") + label(place, kBottom + 18, text);
  });
  y.ticks([&](double place, const std::string& text) {
    body += line(kLeft, place, kRight, place, "#e4e4e4") + label(kLeft - 8, place + 4, text, "end");
  });
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    const std::string_view ink = kLineColors[i % kLineColors.size()];
    body += trace(series, x, y, ink);
    if (!series.name.empty()) {
      body +=
          label(kLeft + 190.0 * static_cast<double>(i), kTop - 10,
                (series.dashed ? "- - " : "— ") + series.name, "start", cat(" fill=\"", ink, '"'));
    }
  }
  return document(kRight + 30, kBottom + 56, chart.title, body);
}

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
      body += label(left - 8, y + 19, row, "end");
      right = left;
      for (std::size_t column = 0; column < grid.columns.size(); ++column, ++cell) {
        body +=
            cat("<rect x=", at(right), " y=", at(y), " width=", at(kCellWidth),
                " height=", at(kCellHeight), R"( stroke="white" fill=")", shade_color(cell->shade),
                "\"/>\n", label(right + kCellWidth / 2, y + 19, cell->text));
        right += kCellWidth;
      }
      y += kCellHeight;
    }
    for (double x = left + kCellWidth / 2; const std::string& column : grid.columns) {
      body += label(std::exchange(x, x + kCellWidth), y + 18, column);
    }
    body += label((left + right) / 2, 26, grid.title, "middle", kHeading) +
            label((left + right) / 2, y + 40, grid.x_label) +
            upright_label(left - 38, (kTop + y) / 2, grid.y_label);
    bottom = std::max(bottom, y);
  }
  return document(right + 24, bottom + 54, grids.at(0).title, body);
}

}  // namespace agon

#include <agon/learn/line_chart.hpp>
#include <agon/learn/svg.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace agon {
namespace {

// Blue and orange stay apart for colour-blind readers.
constexpr std::array kLineColors{"#2166ac", "#b35806"};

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

  [[nodiscard]] double pixel(double value) const {
    return from_ + (to_ - from_) * (scaled(value) / step_ - first_) / count_;
  }

  /// Calls `draw(pixel, text)` for each tick.
  template <class Draw>
  void ticks(Draw draw) const {
    for (int tick = 0; tick <= count_; ++tick) {
      const double value = log_ ? std::pow(10, first_ + tick) : (first_ + tick) * step_;
      draw(pixel(value), tick_text(value, log_ ? value : step_));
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
    const double across = x.pixel(point.x);
    path += cat(fixed(across, 1), ',', fixed(y.pixel(point.y), 1), ' ');
    if (bar(point) > 0) {
      const double top = y.pixel(point.y + bar(point));
      const double bottom = y.pixel(point.y - bar(point));
      marks += svg::line(across, top, across, bottom, ink) +
               svg::line(across - 4, top, across + 4, top, ink) +
               svg::line(across - 4, bottom, across + 4, bottom, ink);
    } else if (!series.dashed && series.points.size() <= 60) {
      marks += cat("<circle r=\"2.5\" cx=", svg::quoted(across),
                   " cy=", svg::quoted(y.pixel(point.y)), " fill=\"", ink, "\"/>\n");
    }
  }
  return cat(R"(<polyline fill="none" stroke-width="1.5" stroke=")", ink, '"',
             series.dashed ? R"( stroke-dasharray="6 4")" : "", " points=\"", path, "\"/>\n",
             marks);
}

}  // namespace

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

  std::string body = svg::label((kLeft + kRight) / 2, 26, chart.title, "middle", svg::kHeading) +
                     svg::label((kLeft + kRight) / 2, kBottom + 42, chart.x_label) +
                     svg::upright_label(20, (kTop + kBottom) / 2, chart.y_label);
  x.ticks([&](double pixel, const std::string& text) {
    body +=
        svg::line(pixel, kTop, pixel, kBottom, "#e4e4e4") + svg::label(pixel, kBottom + 18, text);
  });
  y.ticks([&](double pixel, const std::string& text) {
    body += svg::line(kLeft, pixel, kRight, pixel, "#e4e4e4") +
            svg::label(kLeft - 8, pixel + 4, text, "end");
  });
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    const std::string_view ink = kLineColors[i % kLineColors.size()];
    body += trace(series, x, y, ink);
    if (!series.name.empty()) {
      body += svg::label(kLeft + 190.0 * static_cast<double>(i), kTop - 10,
                         (series.dashed ? "- - " : "— ") + series.name, "start",
                         cat(" fill=\"", ink, '"'));
    }
  }
  return svg::document(kRight + 30, kBottom + 56, chart.title, body);
}

}  // namespace agon

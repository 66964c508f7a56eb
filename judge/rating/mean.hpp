// A mean with its 95% interval, by Student's t.
#pragma once

#include <limits>

namespace agon::judge::stats {

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

/// The 97.5th percentile of the normal distribution.
inline constexpr double kZ95 = 1.959963984540054;

class Mean {
 public:
  void add(double sample) {
    const double step = sample - mean_;
    mean_ += step / ++count_;
    squares_ += step * (sample - mean_);
  }

  [[nodiscard]] int count() const { return count_; }
  /// kUnknown with no sample.
  [[nodiscard]] double value() const { return count_ > 0 ? mean_ : kUnknown; }
  /// The sum of squared distances from the mean.
  [[nodiscard]] double squares() const { return squares_; }
  /// The interval's half-width; kUnknown with fewer than two samples.
  [[nodiscard]] double error() const;
  /// The chance that the true mean is above zero, from a flat prior.
  [[nodiscard]] double chance_positive() const;

 private:
  int count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace agon::judge::stats

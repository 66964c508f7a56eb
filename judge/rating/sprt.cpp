#include "judge/rating/sprt.hpp"

#include <boost/math/tools/roots.hpp>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace agon::judge::stats {
namespace {

constexpr Pentanomial kShares{0, 0.25, 0.5, 0.75, 1};
constexpr double kNormalizedScale = 800 / std::numbers::ln10;

/// Stands in for a count of zero, so that every hypothesis can be fitted.
constexpr double kEmptyCount = 0.001;

double total(const Pentanomial& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

template <class Function>
Pentanomial each(Function function) {
  return {function(0), function(1), function(2), function(3), function(4)};
}

/// The mean and standard deviation of a pair's share of the points.
std::pair<double, double> moments(const Pentanomial& weights) {
  const double mean = total(each([&](int i) { return weights[i] * kShares[i]; })) / total(weights);
  const double squares =
      total(each([&](int i) { return weights[i] * std::pow(kShares[i] - mean, 2); }));
  return {mean, std::sqrt(squares / total(weights))};
}

double elo_of(double share) { return -400 * std::log10(1 / share - 1); }

/// The distribution nearest to `seen` under which `f` has a mean of 0.
Pentanomial tilt(const Pentanomial& seen, const Pentanomial& f) {
  const auto tilted = [&](double theta) {
    return each([&](int i) { return seen[i] / (1 + theta * f[i]); });
  };
  const auto mean_of_f = [&](double theta) {
    const Pentanomial weights = tilted(theta);
    return std::inner_product(weights.begin(), weights.end(), f.begin(), 0.0);
  };
  constexpr double kInside = 1 - 1e-14;
  const auto [least, most] = std::ranges::minmax(f);
  const auto [low, high] = boost::math::tools::bisect(
      mean_of_f, -kInside / most, -kInside / least,
      [](double a, double b) { return b - a < 1e-14 * (1 + std::abs(a)); });
  return tilted((low + high) / 2);
}

Pentanomial fit_logistic(const Pentanomial& seen, double elo) {
  const double share = 1 / (1 + std::pow(10, -elo / 400));
  return tilt(seen, each([&](int i) { return kShares[i] - share; }));
}

Pentanomial fit_normalized(const Pentanomial& seen, double nelo) {
  const double t = std::numbers::sqrt2 * nelo / kNormalizedScale;
  Pentanomial fitted{0.2, 0.2, 0.2, 0.2, 0.2};
  for (int iteration = 0; iteration < 200; ++iteration) {
    const auto moment = moments(fitted);
    const Pentanomial f = each([&](int i) {
      return kShares[i] - 0.5 -
             0.5 * t * moment.second *
                 (1 + std::pow((kShares[i] - moment.first) / moment.second, 2));
    });
    if (std::ranges::max(f) <= 0 || std::ranges::min(f) >= 0) {
      break;
    }
    const Pentanomial before = std::exchange(fitted, tilt(seen, f));
    if (total(each([&](int i) { return std::abs(fitted[i] - before[i]); })) < 1e-12) {
      break;
    }
  }
  return fitted;
}

/// The logarithm of the integral of x^(n-1) exp(slope x - x^2 / 2) over x > 0.
double log_chi_integral(int n, double slope) {
  const double peak = (slope + std::sqrt(slope * slope + 4 * (n - 1))) / 2;
  const auto exponent = [&](double x) { return (n - 1) * std::log(x) + slope * x - x * x / 2; };
  // The integrand is narrower than a standard normal curve around its peak.
  constexpr double kReach = 9;
  constexpr int kSteps = 180;
  const double from = std::max(0.0, peak - kReach);
  const double width = (peak + kReach - from) / kSteps;
  double sum = 0;
  for (int step = 0; step < kSteps; ++step) {
    sum += std::exp(exponent(from + (step + 0.5) * width) - exponent(peak));
  }
  return exponent(peak) + std::log(sum * width);
}

}  // namespace

EloEstimate estimate_elo(const Pentanomial& pairs) {
  const auto [mean, deviation] = moments(pairs);
  const double error = deviation / std::sqrt(total(pairs));
  return {.score = mean,
          .elo = elo_of(mean) + 0.0,
          .elo_error = (elo_of(mean + kZ95 * error) - elo_of(mean - kZ95 * error)) / 2,
          .los = mean == 0.5 ? 0.5
                             : 0.5 * (1 + std::erf((mean - 0.5) / (error * std::numbers::sqrt2)))};
}

EloEstimate cautious_elo(Pentanomial pairs) {
  pairs.front() += 0.5;
  pairs.back() += 0.5;
  EloEstimate estimate = estimate_elo(pairs);
  // By the slope of the Elo curve, since an end of the interval may lie beyond 0% or 100%.
  const double error = kZ95 * moments(pairs).second / std::sqrt(total(pairs));
  estimate.elo_error = error * kNormalizedScale / 2 / (estimate.score * (1 - estimate.score));
  return estimate;
}

double pentanomial_llr(Pentanomial pairs, const EloHypotheses& hypotheses) {
  std::ranges::replace(pairs, 0.0, kEmptyCount);
  const Pentanomial seen = each([&](int i) { return pairs[i] / total(pairs); });
  const auto fit = hypotheses.normalized ? fit_normalized : fit_logistic;
  const Pentanomial under0 = fit(seen, hypotheses.elo0);
  const Pentanomial under1 = fit(seen, hypotheses.elo1);
  return total(each([&](int i) { return pairs[i] * std::log(under1[i] / under0[i]); }));
}

double paired_llr(const Mean& differences, double effect) {
  const int n = differences.count();
  if (n < 2) {
    return 0;
  }
  const double sum = n * differences.value();
  const double squares = differences.squares() + sum * differences.value();
  const double direction = squares > 0 ? sum / std::sqrt(squares) : 0;
  return log_chi_integral(n, effect * direction) - log_chi_integral(n, 0) - n * effect * effect / 2;
}

}  // namespace agon::judge::stats

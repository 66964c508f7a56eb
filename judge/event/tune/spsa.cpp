#include "judge/event/tune/optimisers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace agon::judge::tune {
namespace {

// The usual exponents with which probes and moves shrink. Neither depends on the length of the run,
// so a finished run can be extended.
constexpr double kProbeDecay = 0.101;
constexpr double kMoveDecay = 0.602;
constexpr double kSteadyPairs = 50;  ///< The shrinking starts slowly, over about this many pairs.
/// At first, a typical lead moves the centre by this share of the probe's offset.
constexpr double kRate = 0.2;
constexpr double kLargestLead = 2.5;  ///< In typical leads.

}  // namespace

Spsa::Spsa(const Point& start, SearchOptions options)
    : options_(std::move(options)), rng_(options_.seed), centres_{start} {
  options_.least_steps.resize(start.size());
}

std::vector<std::array<Point, 2>> Spsa::ask() {
  const double age = 1 + static_cast<double>(centres_.size() - 1) * options_.samples / kSteadyPairs;
  const Point& centre = centres_.back();
  std::vector<std::array<Point, 2>> pairs(options_.samples, {centre, centre});
  offsets_.clear();
  for (auto& [up, down] : pairs) {
    Point& offset = offsets_.emplace_back(centre.size());
    for (std::size_t i = 0; i < centre.size(); ++i) {
      const double size =
          std::max(options_.step / std::pow(age, kProbeDecay), options_.least_steps[i]);
      const double probe = rng_.below(2) == 0 ? size : -size;
      up[i] = std::clamp(centre[i] + probe, 0.0, 1.0);
      down[i] = std::clamp(centre[i] - probe, 0.0, 1.0);
      offset[i] = probe * kRate / std::pow(age, kMoveDecay - 2 * kProbeDecay);
    }
  }
  return pairs;
}

void Spsa::tell(const std::vector<double>& leads) {
  for (const double lead : leads) {
    if (std::isfinite(lead)) {
      squares_ += lead * lead;
      ++leads_;
    }
  }
  const double typical = squares_ > 0 ? std::sqrt(squares_ / leads_) : 1;
  Point centre = centres_.back();
  for (std::size_t i = 0; i < centre.size(); ++i) {
    for (std::size_t pair = 0; pair < leads.size(); ++pair) {
      centre[i] +=
          offsets_.at(pair)[i] * std::clamp(leads[pair] / typical, -kLargestLead, kLargestLead);
    }
    centre[i] = std::clamp(centre[i], 0.0, 1.0);
  }
  centres_.push_back(std::move(centre));
}

Point Spsa::best() const {
  const std::size_t first = centres_.size() / 2;
  Point mean(centres_.front().size());
  for (std::size_t i = 0; i < mean.size(); ++i) {
    for (std::size_t round = first; round < centres_.size(); ++round) {
      mean[i] += centres_[round][i];
    }
    mean[i] /= static_cast<double>(centres_.size() - first);
  }
  return mean;
}

}  // namespace agon::judge::tune

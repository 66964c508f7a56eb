#include "judge/rating/places.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace agon::judge::stats {
namespace {

constexpr double kOneSidedRisk = 0.025;
constexpr int kMaxFullyCompared = 256;
constexpr int kBlocksPerDistance = 16;

/// Between equal agents, the sum of the leads over the root of the sum of their squares exceeds any
/// bound at most this many times as often as a normal variable does, whatever the scores are like
/// (Bentkus and Dzindzalieva, "A tight Gaussian bound for weighted sums of Rademacher random
/// variables", 2015). Student's t has no such bound, and errs too often on scores of 0 or 1.
constexpr double kWorstTailRatio = 3.18;

double student_95(int samples) {
  return quantile(complement(boost::math::students_t(samples - 1), kOneSidedRisk));
}

/// How many standard errors a mean of `samples` must lie above 0. With few samples no lead is
/// enough: even equal agents give n leads of one sign once in 2^n times, and if scores are whole
/// numbers, those leads can be equal and so have no error at all.
double needed_errors(int samples) {
  return std::pow(0.5, samples) > kOneSidedRisk ? kUnknown : student_95(samples);
}

}  // namespace

bool is_separated(const Difference& lead, int looks, int comparisons) {
  const double risk = kOneSidedRisk / std::max(looks, 1) / std::max(comparisons, 1);
  const auto normal_bound = [](double tail) {
    return quantile(complement(boost::math::normal(), tail));
  };
  if (lead.samples < 2) {
    return lead.value > lead.error / kZ95 * normal_bound(risk);
  }
  const double standard_error = lead.error / student_95(lead.samples);
  const double mean_square =
      lead.value * lead.value + standard_error * standard_error * (lead.samples - 1);
  return lead.value > std::sqrt(mean_square / lead.samples) * normal_bound(risk / kWorstTailRatio);
}

void narrow_places(std::vector<PlaceRange>& ranges, std::span<const int> best_first,
                   const std::function<bool(int, int)>& is_surely_ahead) {
  const auto size = static_cast<int>(best_first.size());
  for (int place = 0; place < size; ++place) {
    const int agent = best_first[place];
    const auto count = [&](int others, const auto& is_beyond) {
      int total = 0;
      for (int distance = 1; distance <= others;) {
        const int block = size <= kMaxFullyCompared
                              ? 1
                              : std::min(1 + distance / kBlocksPerDistance, others + 1 - distance);
        total += is_beyond(distance) ? block : 0;
        distance += block;
      }
      return total;
    };
    ranges[agent].best +=
        count(place, [&](int away) { return is_surely_ahead(best_first[place - away], agent); });
    ranges[agent].worst -= count(size - 1 - place, [&](int away) {
      return is_surely_ahead(agent, best_first[place + away]);
    });
  }
}

std::vector<PlaceRange> places_by_score(const std::vector<std::vector<double>>& scores) {
  const auto agents = static_cast<int>(scores.size());
  std::vector<Mean> means(agents);
  std::vector<int> best_first;
  for (int agent = 0; agent < agents; ++agent) {
    for (const double score : scores[agent]) {
      if (!std::isnan(score)) {
        means[agent].add(score);
      }
    }
    if (means[agent].count() > 0) {
      best_first.push_back(agent);
    }
  }
  std::ranges::stable_sort(best_first, std::greater{}, [&](int one) { return means[one].value(); });

  std::map<int, double> needed;  // By the number of seeds, because a quantile is slow to find.
  std::vector<PlaceRange> ranges(agents, {1, agents});
  narrow_places(ranges, best_first, [&](int agent, int other) {
    int seeds = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t seed = 0; seed < std::min(scores[agent].size(), scores[other].size());
         ++seed) {
      if (const double lead = scores[agent][seed] - scores[other][seed]; !std::isnan(lead)) {
        ++seeds;
        sum += lead;
        squares += lead * lead;
      }
    }
    if (!needed.contains(seeds)) {
      needed[seeds] = needed_errors(seeds);
    }
    return seeds > 1 && sum > needed[seeds] * std::sqrt(std::max(0.0, squares * seeds - sum * sum) /
                                                        (seeds - 1));
  });
  return ranges;
}

}  // namespace agon::judge::stats

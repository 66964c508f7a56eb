// Sequential tests of "is the new agent better?". After each sample, a log-likelihood ratio (LLR)
// of H1 against H0 is compared with two bounds (Wald, "Sequential Analysis", 1947).
#pragma once

#include "judge/rating/mean.hpp"

#include <array>
#include <cmath>
#include <cstdint>

namespace agon::judge::stats {

enum class Decision : std::uint8_t { undecided, better, not_better };

/// As JSON output has it.
inline const char* to_string(Decision decision) {
  return std::array{"undecided", "better", "not_better"}.at(static_cast<std::size_t>(decision));
}

struct Risks {
  double alpha = 0.05;  ///< Of "better" when H0 is true.
  double beta = 0.05;   ///< Of "not better" when H1 is true.

  [[nodiscard]] double lower() const { return std::log(beta / (1 - alpha)); }
  [[nodiscard]] double upper() const { return std::log((1 - beta) / alpha); }

  [[nodiscard]] Decision decide(double llr) const {
    if (llr >= upper()) {
      return Decision::better;
    }
    return llr <= lower() ? Decision::not_better : Decision::undecided;
  }
};

/// Seeds played from both seats, counted by the new agent's points: 0, 0.5, 1, 1.5 and 2.
using Pentanomial = std::array<double, 5>;

/// Where a figure is unbounded, as Elo is after wins alone, it is not finite.
struct EloEstimate {
  double score = 0;  ///< The share of the points.
  double elo = 0;
  double elo_error = 0;
  double los = 0;  ///< The likelihood of superiority, from 0 to 1.
};

EloEstimate estimate_elo(const Pentanomial& pairs);

/// With half a pair added at each extreme, which keeps the Elo and its error finite and above zero.
EloEstimate cautious_elo(Pentanomial pairs);

struct EloHypotheses {
  double elo0 = 0;
  double elo1 = 80;
  /// Whether the two are in normalized Elo, which is the lead in units of the results' spread.
  bool normalized = false;
};

/// The generalised LLR: each hypothesis gets the likeliest distribution that has its Elo.
double pentanomial_llr(Pentanomial pairs, const EloHypotheses& hypotheses);

inline constexpr double kDefaultEffect = 0.5;

/// The sequential t-test on paired differences of score. H0: their mean is 0; H1: it is `effect`
/// standard deviations. The ratio is that of the t statistic's two distributions, so the unknown
/// spread drops out, and the bounds hold however often it is looked at.
double paired_llr(const Mean& differences, double effect);

}  // namespace agon::judge::stats

// Simultaneous perturbation stochastic approximation (Spall): move every coordinate at once, a
// little up or down, play that point against its mirror image, and step towards the winner.
// It does no I/O, and repeats exactly from its seed.
#pragma once

#include "judge/event/tune/point.hpp"

#include <agon/random.hpp>

#include <array>
#include <vector>

namespace agon::judge::tune {

struct SpsaOptions {
  double step = 0.15;  ///< How far the first probes lie from the centre.
  Point least_steps;   ///< By coordinate, or empty: a smaller step would be rounded away.
  int pairs = 4;       ///< Probed in each round.
  std::uint64_t seed = 0;
};

class Spsa {
 public:
  Spsa(const Point& start, SpsaOptions options);

  /// The pairs of points to compare next.
  std::vector<std::array<Point, 2>> ask();

  /// By how much the first of each pair was better, in any unit. Very large and infinite leads are
  /// clipped.
  void tell(const std::vector<double>& leads);

  /// The mean of the centres of the later half of the rounds, which is steadier than the last one.
  [[nodiscard]] Point best() const;

 private:
  SpsaOptions options_;
  Rng rng_;
  std::vector<Point> centres_;
  std::vector<Point> offsets_;
  double squares_ = 0;  ///< Of the finite leads so far.
  int leads_ = 0;
};

}  // namespace agon::judge::tune

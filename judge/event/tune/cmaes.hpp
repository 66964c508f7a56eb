// The covariance matrix adaptation evolution strategy (Hansen), with its usual constants. It draws
// points from a normal distribution, and moves and shapes that towards the better half of them.
// A point outside the unit cube is reflected back into it. It does no I/O, and repeats exactly from
// its seed.
#pragma once

#include "judge/event/tune/point.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace agon::judge::tune {

struct CmaEsOptions {
  double step = 0.15;  ///< The first standard deviation.
  int population = 8;  ///< At least 4.
  std::uint64_t seed = 0;
};

/// The usual population for this many coordinates, but no fewer than 8, since games are noisy.
int usual_population(std::size_t coordinates);

class CmaEs {
 public:
  CmaEs(const Point& start, const CmaEsOptions& options);
  ~CmaEs();

  /// The points of the next generation.
  std::vector<Point> ask();

  /// `ranking` has the indices of those points, best first.
  void tell(const std::vector<std::size_t>& ranking);

  /// The distribution's mean. It depends less on luck than the best point drawn does.
  [[nodiscard]] Point best() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace agon::judge::tune

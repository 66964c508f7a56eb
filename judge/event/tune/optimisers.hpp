// The optimisers of a tuning. They do no I/O, and repeat exactly from their seed.
#pragma once

#include <agon/random.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace agon::judge::tune {

/// A coordinate for each parameter: 0 is its least value, and 1 its greatest.
using Point = std::vector<double>;

struct SearchOptions {
  double step = 0.15;  ///< The first spread of the points around the centre.
  int samples = 4;     ///< In each round: pairs for SPSA, and at least 4 points for CMA-ES.
  std::uint64_t seed = 0;
  Point least_steps;  ///< For SPSA, by coordinate or empty: a smaller step would be rounded away.
};

/// Simultaneous perturbation stochastic approximation (Spall): move every coordinate at once, a
/// little up or down, play that point against its mirror image, and step towards the winner.
class Spsa {
 public:
  Spsa(const Point& start, SearchOptions options);

  /// The pairs of points to compare next.
  std::vector<std::array<Point, 2>> ask();

  /// By how much the first of each pair was better, in any unit. Very large and infinite leads are
  /// clipped.
  void tell(const std::vector<double>& leads);

  /// The mean of the centres of the later half of the rounds, which is steadier than the last one.
  [[nodiscard]] Point best() const;

 private:
  SearchOptions options_;
  Rng rng_;
  std::vector<Point> centres_;
  std::vector<Point> offsets_;
  double squares_ = 0;  ///< Of the finite leads so far.
  int leads_ = 0;
};

/// The usual population for this many coordinates, but no fewer than 8, since games are noisy.
int usual_population(std::size_t coordinates);

/// The covariance matrix adaptation evolution strategy (Hansen), with its usual constants. It draws
/// points from a normal distribution, and moves and shapes that towards the better half of them.
/// A point outside the unit cube is reflected back into it.
class CmaEs {
 public:
  CmaEs(const Point& start, const SearchOptions& options);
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

// Made-up games with known odds.
#pragma once

#include <agon/random.hpp>

#include <cmath>
#include <numbers>

namespace agon::judge::test {

inline double share_at(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

inline double normal(Rng& rng) {
  const double radius = std::sqrt(-2 * std::log(1 - rng.uniform()));
  return radius * std::cos(2 * std::numbers::pi * rng.uniform());
}

/// How the two games of a seed depend on each other. The expected share is the same in all.
enum class Coupling : std::uint8_t { independent, alike, opposed, drawish };

/// The half-points, 0 to 4, that an agent with an expected `share` takes from one seed.
inline int play_pair(Rng& rng, double share, Coupling coupling) {
  const double draws = coupling == Coupling::drawish ? std::min(share, 1 - share) : 0;
  const auto game = [&](double luck) {
    return (luck < share - draws / 2 ? 1 : 0) + (luck < share + draws / 2 ? 1 : 0);
  };
  const double luck = rng.uniform();
  double second = rng.uniform();
  if ((coupling == Coupling::alike || coupling == Coupling::opposed) && rng.uniform() < 0.7) {
    second = coupling == Coupling::alike ? luck : 1 - luck;
  }
  return game(luck) + game(second);
}

}  // namespace agon::judge::test

// The settings of the searches for header games.
#pragma once

#include <agon/search/deadline.hpp>

#include <cstdint>

namespace agon {

/// A search stops at its deadline or after its samples, whichever comes first.
struct SearchOptions {
  Deadline deadline;
  std::int64_t samples = 1000;
  /// The random rounds that end a sample. With -1, a game that has estimate() gets few or none, and
  /// any other game is played out, for up to 1,000 rounds.
  int rounds = -1;
  double exploration = 0.7;  ///< Of the tree search, as a share of the range of the outcomes.
};

}  // namespace agon

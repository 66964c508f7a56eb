// An Elimination board that is not at rest, because it was given with runs on it. The contest's SDK
// allows that, and the next move removes the runs, whatever it is. The engine's fast path handles
// only boards at rest.
#pragma once

#include <agon/games/elimination/rules.hpp>

#include <memory>

namespace agon::python {

class UnsettledBoard {
 public:
  /// Null if the board holds no run.
  static std::shared_ptr<const UnsettledBoard> of(const Elimination::Options& options,
                                                  std::uint64_t seed,
                                                  const elimination::Board& board);

  UnsettledBoard(const Elimination::Options& options, std::uint64_t seed)
      : table_(options.size, options.colors, seed) {}

  /// As Elimination::apply().
  int apply(Elimination::State& state, const Elimination::Coords& swap) const;

 private:
  elimination::Table table_;
};

}  // namespace agon::python

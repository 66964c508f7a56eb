// Collects the best few of the swaps that an engine finds, for Elimination::top_swaps().
#pragma once

#include <limits>
#include <utility>
#include <vector>

namespace agon::elimination {

struct ScoredSwap {
  int action = 0;
  int reward = 0;

  bool operator==(const ScoredSwap&) const = default;
};

/// Which swaps to list. Only swaps that score are listed, and ties go to the lower action.
struct TopSwaps {
  int count = 30;
  /// The most swaps to list with the same reward. Such swaps often run the same waves, and leave
  /// boards that differ in one cell.
  int ties = std::numeric_limits<int>::max();
  /// The search may stop when it finds a reward this high. The list then starts with such a swap,
  /// but may lack better ones.
  int enough = std::numeric_limits<int>::max();
};

class Shortlist {
 public:
  /// Throws InputError unless `count` and `ties` are positive.
  explicit Shortlist(const TopSwaps& wanted);

  [[nodiscard]] bool wants(int reward) const { return reward >= floor_; }
  [[nodiscard]] bool satisfied() const { return satisfied_; }
  [[nodiscard]] int ties() const { return wanted_.ties; }
  void add(ScoredSwap swap);

  /// Best first.
  std::vector<ScoredSwap> take() { return std::move(swaps_); }

 private:
  TopSwaps wanted_;
  int floor_ = 1;
  bool satisfied_ = false;
  std::vector<ScoredSwap> swaps_;
};

}  // namespace agon::elimination

// How many matches run at once on a host that has failed. No I/O.
#pragma once

#include <algorithm>

namespace agon::judge {

/// Each failure of the host takes one job away, and a few results in a row give one back. If the
/// host then fails again, twice as many results are needed, so a host that is too small is seldom
/// overloaded.
class Throttle {
 public:
  explicit Throttle(int most_jobs) : most_(most_jobs), jobs_(most_jobs) {}

  [[nodiscard]] int jobs() const { return jobs_; }

  void note_failure() {
    if (was_raised_) {
      needed_ = std::min(2 * needed_, kMostResults);
    }
    jobs_ = std::max(1, jobs_ - 1);
    results_ = 0;
    was_raised_ = false;
  }

  void note_result() {
    if (++results_ < needed_) {
      return;
    }
    results_ = 0;
    was_raised_ = jobs_ < most_;
    jobs_ = std::min(most_, jobs_ + 1);
    needed_ = was_raised_ ? needed_ : kFewestResults;
  }

 private:
  static constexpr int kFewestResults = 2;
  static constexpr int kMostResults = 64;

  int most_;
  int jobs_;
  int results_ = 0;
  int needed_ = kFewestResults;
  bool was_raised_ = false;
};

}  // namespace agon::judge

// How far a series of matches has come: a bar on a terminal, a plain line now and then elsewhere.
#pragma once

#include "judge/host/event_loop.hpp"

#include <functional>
#include <string>

namespace agon::cli {

class ProgressBar {
 public:
  /// `done` of `total` were played before this run, and do not count towards its pace.
  ProgressBar(long done, long total) : first_(done), shown_done_(done), total_(total) {}

  /// `remark` is asked for only when something is shown.
  void update(long done, const std::function<std::string()>& remark);

 private:
  long first_;
  long shown_done_;
  long total_;
  Instant began_ = Clock::now();
  Instant shown_ = began_;
  double pause_ms_ = 0;
};

}  // namespace agon::cli

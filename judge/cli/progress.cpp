#include "judge/cli/progress.hpp"
#include "judge/host/report.hpp"

#include <agon/protocol/text.hpp>

namespace agon::cli {
namespace {

constexpr int kBarWidth = 16;

std::string duration_text(double ms) {
  const auto seconds = static_cast<long>(std::ceil(ms / 1000));
  if (seconds < 120) {
    return cat(seconds, " s");
  }
  return seconds < 7200 ? cat(seconds / 60, " min")
                        : cat(seconds / 3600, " h ", seconds % 3600 / 60, " min");
}

}  // namespace

void ProgressBar::update(long done, const std::function<std::string()>& remark) {
  const Instant now = Clock::now();
  if (done == shown_done_ || (done < total_ && ms_between(shown_, now) < pause_ms_)) {
    return;
  }
  const double left_ms = ms_between(began_, now) / static_cast<double>(done - first_) *
                         static_cast<double>(total_ - done);
  const std::string line =
      cat(done, '/', total_, " matches, ",
          done < total_ ? duration_text(left_ms) + " left" : "done", "; ", remark());
  if (report::is_live()) {
    std::string bar;
    for (int cell = 0; cell < kBarWidth; ++cell) {
      bar += cell * total_ < done * kBarWidth ? "█" : "░";
    }
    report::status(cat(bar, ' ', line));
  } else {
    report::info(line);
  }
  shown_done_ = done;
  shown_ = Clock::now();
  // In a large event the remark takes a while, and must not slow the matches down.
  pause_ms_ = std::max(report::is_live() ? 100.0 : 5000.0, 100 * ms_between(now, shown_));
}

}  // namespace agon::cli

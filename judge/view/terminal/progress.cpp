#include "judge/platform/report.hpp"
#include "judge/view/terminal/progress.hpp"

namespace agon::judge {
namespace {

constexpr int kBarWidth = 16;

std::string duration_text(double ms) {
  const auto seconds = static_cast<long>(std::ceil(ms / 1000));
  if (seconds < 120) {
    return fmt::format("{} s", seconds);
  }
  return seconds < 7200 ? fmt::format("{} min", seconds / 60)
                        : fmt::format("{} h {} min", seconds / 3600, seconds % 3600 / 60);
}

}  // namespace

void ProgressBar::update(long done, long total, const std::function<std::string()>& remark) {
  const Instant now = Clock::now();
  if (++played_; done < total && ms_between(shown_, now) < pause_ms_) {
    return;
  }
  const double left_ms =
      ms_between(began_, now) / static_cast<double>(played_) * static_cast<double>(total - done);
  const std::string more = remark();
  const std::string line = fmt::format("{}/{} {}, {}{}{}", done, total, unit_,
                                       done < total ? duration_text(left_ms) + " left" : "done",
                                       more.empty() ? "" : "; ", more);
  if (report::is_live()) {
    std::string bar;
    for (int cell = 0; cell < kBarWidth; ++cell) {
      bar += cell * total < done * kBarWidth ? "█" : "░";
    }
    report::status(fmt::format("{} {}", bar, line));
  } else {
    report::info(line);
  }

  shown_ = Clock::now();
  // In a large event the remark takes a while, and must not slow the matches down.
  pause_ms_ = std::max(report::is_live() ? 100.0 : 5000.0, 100 * ms_between(now, shown_));
}

}  // namespace agon::judge

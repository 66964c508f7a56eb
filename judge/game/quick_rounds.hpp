// Notices when a match's moves take less time than the judge's own work on them. Waking a process
// on another core, pausing it and measuring it then cost more than the moves. So while the rounds
// stay quick, the whole match runs on one core, and that work is done only every few milliseconds.
#pragma once

#include "judge/game/driver.hpp"
#include "judge/platform/locations.hpp"

namespace agon::judge {

class QuickRounds {
 public:
  /// A round that lasts longer ends the quick ones.
  static constexpr double kLongestMs = 2;

  QuickRounds(MatchContext& match, Referee& referee) : match_(&match), referee_(&referee) {}
  /// The programs may be gone by now, so this frees only the judge's thread.
  ~QuickRounds() {
    if (is_on_) {
      bind_to_core(0, std::nullopt);
    }
  }
  QuickRounds(const QuickRounds&) = delete;
  QuickRounds& operator=(const QuickRounds&) = delete;

  [[nodiscard]] bool is_on() const { return is_on_; }

  /// Call it before each round, with the number of seats that move in it.
  void begin_round(std::size_t seats) {
    const Instant now = match_->loop.now();
    const double last_ms = ms_between(std::exchange(began_, now), now);
    if (seats > 1 || last_ms > (is_on_ ? kLongestMs : kQuickMs)) {
      stop();
    } else if (!is_on_ && ++quick_in_a_row_ >= needed_ && is_allowed()) {
      needed_ = std::min(2 * needed_, kMostNeeded);  // Changing back and forth costs time too.
      if (const std::optional<int> core = current_core()) {
        set(core);
      }
    }
  }

  void stop() {
    quick_in_a_row_ = 0;
    if (is_on_) {
      set(std::nullopt);
    }
  }

 private:
  static constexpr double kQuickMs = 0.6;
  static constexpr int kMostNeeded = 64;

  [[nodiscard]] bool is_allowed() const {
    bool is_allowed = match_->watchers.empty();
    for (int seat = 0; seat < match_->seats(); ++seat) {
      is_allowed &= match_->header.limits_of(seat).cores == 1;
    }
    return is_allowed;
  }

  void set(std::optional<int> core) {
    is_on_ = core.has_value();
    bind_to_core(0, core);
    referee_->set_quick(core);
    for (Player& player : match_->players) {
      player.set_quick(core);
    }
    match_->log.flush();
  }

  MatchContext* match_;
  Referee* referee_;
  Instant began_;
  int quick_in_a_row_ = 0;
  int needed_ = 8;
  bool is_on_ = false;
};

}  // namespace agon::judge

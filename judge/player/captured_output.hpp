// What an agent printed, by turn, within a fixed budget: the start of it, and the end.
#pragma once

#include <agon/protocol/log_records.hpp>

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace agon::judge {

class CapturedOutput {
 public:
  explicit CapturedOutput(int seat) : seat_(seat) {}

  /// Text that is added from now on belongs to this turn.
  void set_turn(int turn) { turn_ = turn; }
  void add(std::string_view text);

  /// Records from the first half of the budget, which can be logged as the match goes.
  std::vector<OutputRecord> take_start() { return std::exchange(start_, {}); }

  /// The rest, which is known only when the match is over.
  std::vector<OutputRecord> take_end();

  /// For the detail of a verdict: the last lines, after the one that names the cause of a crash.
  [[nodiscard]] std::string last_lines() const;

  /// If set, it sees all text as it comes.
  std::function<void(std::string_view)> on_text;

 private:
  int seat_;
  int turn_ = kStartUpTurn;
  std::vector<OutputRecord> start_;
  std::size_t start_room_ = kMaxCapturedOutputBytes / 2;
  std::deque<OutputRecord> end_;
  std::size_t end_bytes_ = 0;
  std::size_t dropped_ = 0;
  std::string recent_;
  std::string headline_;  ///< The last line with which a runtime began a report of a crash.
  std::string summary_;   ///< The SUMMARY line of a sanitizer's report.
};

}  // namespace agon::judge

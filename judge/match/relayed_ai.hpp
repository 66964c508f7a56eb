// A Saiblo AI in a relayed match: its seat, its frames and its timer. It never waits.
//
// It runs only while the logic listens to it, in stretches that share the round's time. After an
// answer it runs on, for it may have more to say; but if the logic speaks first, that stretch costs
// only its CPU time, so a slow logic takes nothing from it.
#pragma once

#include "judge/match/conversation.hpp"
#include "judge/saiblo/frames.hpp"
#include "judge/saiblo/idle_watch.hpp"

namespace agon {

class RelayedAi {
 public:
  /// `seat` is null for one that could not be built.
  RelayedAi(std::unique_ptr<Seat> seat, int number, const Limits& limits, saiblo::Framing framing);

  KeptOutput& output() { return output_; }
  [[nodiscard]] bool is_present() const { return seat_ != nullptr; }
  [[nodiscard]] bool is_running() const { return clock_.has_value(); }
  [[nodiscard]] Instant next_poll() const {
    return clock_ ? clock_->next_reading() : Instant::max();
  }

  /// Whether it has answered, and since then run out of time or ended. That is a fault only if the
  /// logic wants more from it, which give_up() then reports.
  [[nodiscard]] bool is_spent() const { return spent_; }
  Response give_up();

  /// Gives it a round's time; none for no limit.
  void restart_timer(std::optional<double> limit_ms);
  [[nodiscard]] double used_ms() const { return used_ms_; }

  /// The bytes reach it when it next runs.
  void deliver(std::string_view bytes);

  /// Drops what it has said while no one listened.
  void skip_messages(std::size_t max_bytes);

  void run();
  void pause();

  /// While it runs: its next message with the time since the last, or its fault. Then it is paused.
  std::optional<Response> poll(int turn, std::size_t max_bytes);

  /// Lets it run with no timer, before or after the game; then is_settled() tells whether it has
  /// come to rest, and end_settling() pauses it and gives its fault, if it has ended.
  void begin_settling();
  bool is_settled(int turn);
  std::optional<Response> end_settling(int turn);

  void dismiss();

 private:
  Usage end_stretch();
  std::optional<saiblo::Frame> read_frame(std::size_t max_bytes, bool insist);
  std::optional<Response> conclude(std::optional<saiblo::Frame> frame, bool gone);
  void keep_errors(int turn, bool insist);
  [[nodiscard]] double budget_ms() const;
  [[nodiscard]] std::optional<Response> memory_fault(const Usage& usage) const;
  [[nodiscard]] Response lateness() const;

  std::unique_ptr<Seat> seat_;
  Limits limits_;
  KeptOutput output_;
  saiblo::FrameReader frames_;
  std::string pending_;
  std::optional<TurnClock> clock_;
  std::optional<saiblo::IdleWatch> settling_;
  std::optional<double> limit_ms_;
  double bank_ms_;
  double used_ms_ = 0;
  bool answered_ = false;  ///< Since it was last given bytes or time.
  bool spent_ = false;
};

}  // namespace agon

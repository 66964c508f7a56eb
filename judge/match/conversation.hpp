// JSON lines over a seat: one question at a time, under one deadline that covers writing it and
// reading the answer. It never waits; see await_all().
#pragma once

#include "judge/match/kept_output.hpp"
#include "judge/seat/clock.hpp"
#include "judge/seat/seat.hpp"

#include <agon/protocol/line_buffer.hpp>
#include <agon/protocol/verdict.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace agon {

/// A message line, or the reason why none came.
struct Response {
  Verdict verdict = Verdict::ok;
  std::string text;  ///< The line; or what the agent did, as in "exited with status 1".
  double ms = 0;     ///< The time charged.
};

class Conversation {
 public:
  struct Deadline {
    double limit_ms = 0;  ///< As the agent knows it, for the detail.
    double budget_ms = 0;
    double wall_cap_ms = 0;
  };

  Conversation(std::unique_ptr<Seat> seat, int number, const Limits& limits)
      : seat_(std::move(seat)), limits_(limits), output_(number) {}

  Seat& seat() { return *seat_; }
  KeptOutput& output() { return output_; }

  /// Sends `line` and starts the clock. Without a deadline it waits for ever.
  void ask(int turn, std::string_view line, const std::optional<Deadline>& deadline);

  /// Makes progress, and tells whether there is a response. Throws HostError if the host starved
  /// it.
  bool poll();
  [[nodiscard]] Instant next_poll() const { return clock_->next_reading(); }
  Response& response() { return *response_; }

  /// Sends the last line. Then linger() keeps what it prints, and tells whether it has gone.
  void say_goodbye(int turn, std::string_view line);
  bool linger();

  /// Whether a message came after the goodbye: one that was stuck in the agent's buffer.
  [[nodiscard]] bool spoke_late() const { return spoke_late_; }

  /// Ends the agent at once.
  void dismiss();
  [[nodiscard]] bool is_present() const { return seat_ != nullptr; }

 private:
  bool take_in(bool insist);
  void drain();
  void take_reading();
  void finish(Verdict verdict, std::string text);
  [[nodiscard]] std::string describe_lateness(const Usage& usage) const;
  [[nodiscard]] bool over_memory(const Usage& usage) const;

  std::unique_ptr<Seat> seat_;
  Limits limits_;
  KeptOutput output_;
  LineBuffer lines_;
  int turn_ = kStartUpTurn;
  std::optional<Deadline> deadline_;
  std::optional<TurnClock> clock_;
  std::optional<std::string> message_;
  bool overlong_ = false;
  bool spoke_late_ = false;
  std::optional<Response> response_;
};

/// Returns when each of them has a response.
void await_all(EventLoop& loop, std::span<Conversation* const> asked);

}  // namespace agon

#include "judge/match/relayed_ai.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <limits>

namespace agon {

RelayedAi::RelayedAi(std::unique_ptr<Seat> seat, int number, const Limits& limits,
                     saiblo::Framing framing)
    : seat_(std::move(seat)),
      limits_(limits),
      output_(number),
      frames_(framing),
      bank_ms_(limits.bank_ms) {}

double RelayedAi::budget_ms() const {
  return limit_ms_ ? *limit_ms_ + bank_ms_ + kGraceMs : std::numeric_limits<double>::infinity();
}

void RelayedAi::restart_timer(std::optional<double> limit_ms) {
  pause();
  bank_ms_ -= std::clamp(used_ms_ - limit_ms_.value_or(used_ms_), 0.0, bank_ms_);
  limit_ms_ = limit_ms;
  used_ms_ = 0;
  answered_ = spent_ = false;
}

void RelayedAi::deliver(std::string_view bytes) {
  if (seat_ && !bytes.empty()) {
    pause();
    pending_ += bytes;
    answered_ = spent_ = false;
  }
}

void RelayedAi::skip_messages(std::size_t max_bytes) {
  try {
    for (int reads = 0; seat_ && reads < kDrainReads && read_frame(max_bytes, true); ++reads) {
      while (frames_.next(max_bytes)) {
      }
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): poll() meets it again
  }
}

void RelayedAi::run() {
  if (seat_ && !clock_ && !spent_) {
    const double left = std::max(0.0, budget_ms() - used_ms_);
    clock_.emplace(TurnClock::Allowance{left, TimeAccount::wall_cap_for(left), limits_.cores});
    seat_->begin_turn(std::exchange(pending_, ""));
  }
}

Usage RelayedAi::end_stretch() {
  const Instant now = Clock::now();
  const Usage usage = seat_->end_turn();
  clock_->read(now, usage);
  return usage;
}

void RelayedAi::pause() {
  if (clock_) {
    const Usage usage = end_stretch();
    used_ms_ += answered_ ? usage.cpu_ms / limits_.cores : clock_->charged_ms();
    clock_.reset();
  }
}

void RelayedAi::keep_errors(int turn, bool insist) {
  for (int reads = 0; reads < (insist ? kDrainReads : 1); ++reads) {
    const std::string_view text = seat_->read_errors(insist);
    if (text.empty()) {
      return;
    }
    output_.add(turn, text);
  }
}

std::optional<saiblo::Frame> RelayedAi::read_frame(std::size_t max_bytes, bool insist) {
  std::optional<saiblo::Frame> frame = frames_.next(max_bytes);
  for (int reads = 0; !frame && reads < kDrainReads; ++reads) {
    const std::string_view bytes = seat_->read(insist);
    if (bytes.empty()) {
      break;
    }
    frames_.append(bytes);
    frame = frames_.next(max_bytes);
  }
  return frame;
}

std::optional<Response> RelayedAi::poll(int turn, std::size_t max_bytes) {
  keep_errors(turn, /*insist=*/false);
  seat_->flush();
  try {
    std::optional<saiblo::Frame> frame = read_frame(max_bytes, /*insist=*/false);
    const bool gone = !frame && seat_->hung_up();
    if (const Instant now = Clock::now(); !frame && !gone) {
      if (now < clock_->next_reading()) {
        return std::nullopt;
      }
      const Usage usage = seat_->usage();
      const TurnClock::Standing standing = clock_->read(now, usage);
      if (standing == TurnClock::Standing::starved) {
        throw HostError("the machine is overloaded: an agent got no core. Run less at once");
      }
      if (standing == TurnClock::Standing::in_time && !memory_fault(usage)) {
        return std::nullopt;
      }
    }
    std::optional<Response> response =
        conclude(frame ? std::move(frame) : read_frame(max_bytes, /*insist=*/true), gone);
    keep_errors(turn, /*insist=*/true);
    return response;
  } catch (const InputError& error) {
    pause();
    return Response{Verdict::output, error.what()};
  }
}

/// Ends a stretch that has given a frame, or in which the AI has gone or passed a limit.
std::optional<Response> RelayedAi::conclude(std::optional<saiblo::Frame> frame, bool gone) {
  // Before the pause, which would keep it from exiting.
  const std::string ending = gone && !frame && !answered_ ? seat_->describe_hang_up() : "";
  const Usage usage = end_stretch();
  const double ms = frame || !answered_ ? clock_->charged_ms() : usage.cpu_ms / limits_.cores;
  clock_.reset();
  used_ms_ += ms;
  if (auto fault = memory_fault(usage)) {
    return fault;
  }
  if (frame && used_ms_ <= budget_ms()) {
    answered_ = true;
    return Response{Verdict::ok, std::move(frame->body), ms};
  }
  if (answered_) {
    spent_ = true;
    return std::nullopt;
  }
  return ending.empty() ? lateness() : Response{Verdict::crash, ending};
}

Response RelayedAi::give_up() {
  spent_ = false;
  return seat_->hung_up() ? Response{Verdict::crash, seat_->describe_hang_up()} : lateness();
}

Response RelayedAi::lateness() const {
  const char* what = answered_ ? "sent no further message" : "gave no answer";
  return {Verdict::timeout,
          cat(frames_.is_midway() ? "left a message unfinished" : what, " within the limit of ",
              number_text(limit_ms_.value_or(0)), " ms")};
}

std::optional<Response> RelayedAi::memory_fault(const Usage& usage) const {
  if (usage.memory_bytes <= std::int64_t{limits_.memory_mb} << 20U) {
    return std::nullopt;
  }
  return Response{Verdict::memory,
                  cat("held ", usage.memory_bytes >> 20U, " MiB of memory, over the limit of ",
                      limits_.memory_mb, " MiB,")};
}

void RelayedAi::begin_settling() {
  pause();
  settling_.emplace();
  seat_->begin_turn(std::exchange(pending_, ""));
}

bool RelayedAi::is_settled(int turn) {
  keep_errors(turn, /*insist=*/false);
  seat_->flush();
  const Usage usage = seat_->usage();
  return settling_->is_idle(usage) || seat_->hung_up() || memory_fault(usage);
}

std::optional<Response> RelayedAi::end_settling(int turn) {
  const std::string ending = seat_->hung_up() ? seat_->describe_hang_up() : "";
  const Usage usage = seat_->end_turn();
  keep_errors(turn, /*insist=*/true);
  // One that has ended well fails only if it is asked for more than it has written.
  if (!ending.empty() && ending != describe_exit(0)) {
    return Response{Verdict::crash, ending};
  }
  return memory_fault(usage);
}

void RelayedAi::dismiss() {
  clock_.reset();
  spent_ = false;
  seat_.reset();
}

}  // namespace agon

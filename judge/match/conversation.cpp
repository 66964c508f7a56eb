#include "judge/match/conversation.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/text.hpp>

#include <limits>

namespace agon {
namespace {

std::string tenths(double value) { return number_text(std::round(value * 10) / 10); }

}  // namespace

void Conversation::ask(int turn, std::string_view line, const std::optional<Deadline>& deadline) {
  constexpr double kNever = std::numeric_limits<double>::infinity();
  turn_ = turn;
  deadline_ = deadline;
  message_.reset();
  response_.reset();
  clock_.emplace(TurnClock::Allowance{deadline ? deadline->budget_ms : kNever,
                                      deadline ? deadline->wall_cap_ms : kNever, limits_.cores});
  seat_->begin_turn(line);
}

/// Reads each stream once, and tells whether anything came. Past a message it reads no further, so
/// an agent that answers ahead of its turns fills its own pipe and not the judge's memory.
bool Conversation::take_in(bool insist) {
  const std::string_view errors = seat_->read_errors(insist);
  output_.add(turn_, errors);
  bool any = !errors.empty();
  for (bool has_read = false; !message_ && !overlong_;) {
    if (const auto line = lines_.next()) {
      overlong_ = line->size() > kMaxLineBytes;
      if (is_message(*line)) {
        message_ = *line;
      } else {
        output_.add(turn_, *line);
        output_.add(turn_, "\n");
      }
    } else if (lines_.rest().size() > kMaxLineBytes + 1) {
      overlong_ = true;
    } else if (std::exchange(has_read, true)) {
      break;
    } else {
      const std::string_view bytes = seat_->read(insist);
      any = any || !bytes.empty();
      lines_.append(bytes);
    }
  }
  return any;
}

void Conversation::drain() {
  for (int i = 0; i < kDrainReads && take_in(/*insist=*/true); ++i) {
  }
}

bool Conversation::poll() {
  if (response_) {
    return true;
  }
  take_in(/*insist=*/false);
  const bool sent = seat_->flush();
  const bool gone = !(message_ && sent) && seat_->hung_up();
  if (gone) {
    drain();
  }
  if (overlong_) {
    finish(Verdict::output,
           cat("wrote a line of more than ", kMaxLineBytes >> 20U, " MiB to its standard output"));
  } else if (!seat_->overflow().empty()) {
    finish(Verdict::output, std::string(seat_->overflow()));
  } else if (message_ && (sent || gone)) {
    finish(Verdict::ok, std::move(*message_));
  } else if (gone) {
    finish(Verdict::crash, "");
  } else if (Clock::now() >= clock_->next_reading()) {
    take_reading();
  }
  return response_.has_value();
}

void Conversation::take_reading() {
  const Instant now = Clock::now();
  const Usage usage = seat_->usage();
  const TurnClock::Standing standing = clock_->read(now, usage);
  if (standing == TurnClock::Standing::in_time && !over_memory(usage)) {
    return;
  }
  drain();
  if (message_ && !overlong_ && seat_->flush()) {
    finish(Verdict::ok, std::move(*message_));
  } else if (over_memory(usage)) {
    finish(Verdict::memory, "");
  } else if (standing == TurnClock::Standing::starved) {
    throw HostError(cat("the machine is overloaded: an agent got ", tenths(usage.cpu_ms),
                        " ms of a core in ", tenths(clock_->wall_ms()), " ms. Run less at once"));
  } else {
    finish(Verdict::timeout, describe_lateness(usage));
  }
}

void Conversation::finish(Verdict verdict, std::string text) {
  const Instant now = Clock::now();
  if (verdict == Verdict::crash) {
    text = seat_->describe_hang_up();  // Before the pause, which would keep it from exiting.
  }
  const Usage usage = seat_->end_turn();
  clock_->read(now, usage);
  if (verdict == Verdict::memory || (verdict == Verdict::ok && over_memory(usage))) {
    verdict = Verdict::memory;
    text = cat("held ", std::max<std::int64_t>(usage.memory_bytes >> 20U, limits_.memory_mb),
               " MiB of memory, over the limit of ", limits_.memory_mb, " MiB,");
  } else if (verdict == Verdict::ok && deadline_ && clock_->charged_ms() > deadline_->budget_ms) {
    verdict = Verdict::timeout;
    text = cat("answered after ", tenths(clock_->charged_ms()), " ms (", tenths(usage.cpu_ms),
               " ms of CPU time), over the limit of ", tenths(deadline_->limit_ms), " ms,");
  }
  drain();
  response_ = {verdict, std::move(text), clock_->charged_ms()};
}

std::string Conversation::describe_lateness(const Usage& usage) const {
  const double used =
      std::max(clock_->charged_ms(), std::min(clock_->wall_ms(), deadline_->budget_ms));
  std::string what = "gave no answer";
  if (!seat_->flush()) {
    what = "did not read its input";
  } else if (!lines_.rest().empty()) {
    what = cat("left the line ", excerpt(lines_.rest(), 60), " without its newline");
  }
  const std::string cpu =
      usage.cpu_is_complete ? cat(" (", tenths(usage.cpu_ms), " ms of CPU time)") : "";
  return cat(what, " in ", tenths(used), " ms", cpu, ", over the limit of ",
             tenths(deadline_->limit_ms), " ms,");
}

bool Conversation::over_memory(const Usage& usage) const {
  return usage.memory_bytes > std::int64_t{limits_.memory_mb} << 20U;
}

void Conversation::say_goodbye(int turn, std::string_view line) { ask(turn, line, std::nullopt); }

bool Conversation::linger() {
  const bool gone = seat_->close();
  gone ? drain() : void(take_in(/*insist=*/false));
  spoke_late_ = std::exchange(message_, std::nullopt).has_value() || spoke_late_;
  if (gone || overlong_ || Clock::now() < clock_->next_reading()) {
    return gone || overlong_;
  }
  const Usage usage = seat_->usage();
  clock_->read(Clock::now(), usage);
  return over_memory(usage);
}

void Conversation::dismiss() {
  output_.add(turn_, lines_.rest());
  lines_ = {};
  seat_.reset();
}

void await_all(EventLoop& loop, std::span<Conversation* const> asked) {
  while (true) {
    Instant next = Instant::max();
    for (Conversation* each : asked) {
      if (!each->poll()) {
        next = std::min(next, each->next_poll());
      }
    }
    if (next == Instant::max()) {
      return;
    }
    loop.wait_until(next);
  }
}

}  // namespace agon

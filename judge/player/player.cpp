#include "judge/player/player.hpp"

namespace agon::judge {
namespace {

/// An agent that cannot say "ready" and is never idle counts as ready after this share of its time.
constexpr double kSettlingShare = 0.8;

std::string tenths(double value) { return number_text(std::round(value * 10) / 10); }

}  // namespace

void Player::ask(int turn, const Request& request, const TimeLimit& limit) {
  set_limit(limit);
  if (send(request)) {
    resume(turn);
  } else {
    let_settle(turn, kSettlingShare * limit.ms);
  }
}

void Player::let_settle(int turn, double max_ms) {
  pause();
  idle_watch_ = {};
  settle_ms_ = max_ms;
  run(turn, Awaited::idleness, {});
}

void Player::say_goodbye(int turn, const Request& request, const TimeLimit& limit) {
  set_limit(limit);
  if (send(request)) {
    run(turn, Awaited::exit, limit_);
  }
}

void Player::set_limit(const TimeLimit& limit) {
  pause();
  limit_ = options_.clocked ? limit : TimeLimit();
  if (answered_ && !is_starting_) {
    doubtful_bank_ms_ += std::clamp(used_ms_ - options_.limits.move_ms, 0.0, doubtful_ms_);
  }
  used_ms_ = doubtful_ms_ = 0;
  answered_ = false;
}

bool Player::send(const Request& request) {
  const std::optional<std::string> bytes = codec_->encode(request);
  if (bytes && channel_) {
    pause();
    unsent_ += *bytes;
    answered_ = false;
  }
  return bytes.has_value();
}

void Player::resume(int turn) {
  run(turn, Awaited::answer, {limit_.ms - used_ms_, limit_.wall_cap_ms});
}

void Player::run(int turn, Awaited awaited, const TimeLimit& limit) {
  if (channel_ && !clock_) {
    output_.set_turn(turn);
    awaited_ = awaited;
    clock_.emplace(loop_->now(), limit, options_.limits.cores, read_again_ms_);
    is_starting_ = turn == kStartUpTurn;
    channel_->begin_turn(std::exchange(unsent_, ""));
  }
}

void Player::pause() {
  if (clock_) {
    finish(loop_->now(), {.verdict = Verdict::timeout});
  }
}

/// Reads each stream once, and returns whether anything came. It reads no further than the next
/// message, so an agent that answers ahead of its turns fills its own pipe, not the judge's memory.
bool Player::receive() {
  const std::string errors = channel_->read_errors();
  output_.add(errors);
  if (awaited_ != Awaited::idleness && !message_) {
    message_ = codec_->decode("", output_);
  }
  if (awaited_ == Awaited::idleness || message_) {
    return !errors.empty();
  }
  const std::string bytes = channel_->read();
  if (!bytes.empty()) {
    message_ = codec_->decode(bytes, output_);
  }
  return !errors.empty() || !bytes.empty();
}

/// Takes in what the agent has written up to this moment, even if the loop has not seen it yet.
void Player::drain() {
  int reads = 0;
  do {
    loop_->poll();
  } while (receive() && ++reads < kDrainReads);
}

void Player::discard_answers() {
  awaited_ = Awaited::answer;
  for (int reads = 0; channel_ && reads < kDrainReads; ++reads) {
    drain();
    if (!message_ || message_->verdict != Verdict::ok) {
      return;
    }
    do {
      message_ = codec_->decode("", output_);
    } while (message_ && message_->verdict == Verdict::ok);
  }
}

std::optional<Response> Player::poll() {
  if (!clock_) {
    return std::nullopt;
  }
  const Instant now = loop_->now();
  receive();
  // An answer counts only when the whole request has been written, or can no longer be.
  const bool is_answered = message_ && channel_->is_flushed() && awaited_ == Awaited::answer;
  const bool has_hung_up =
      !is_answered && (awaited_ == Awaited::exit ? channel_->close() : channel_->hung_up());
  if (has_hung_up) {
    drain();
  }
  if (message_ && (message_->verdict == Verdict::output || is_answered ||
                   (has_hung_up && awaited_ == Awaited::answer))) {
    return finish(now, *std::exchange(message_, std::nullopt));
  }
  if (awaited_ == Awaited::exit) {
    spoke_late_ |= std::exchange(message_, std::nullopt).has_value();
    if (has_hung_up) {
      return finish(now, {});
    }
  } else if (auto ending = has_hung_up ? channel_->ending() : std::nullopt) {
    return finish(
        now, {.verdict = Verdict::crash, .text = ending->text, .ended_cleanly = ending->is_clean});
  }
  return now < clock_->next_reading() ? std::nullopt : read_clock(now, has_hung_up);
}

std::optional<Response> Player::read_clock(Instant now, bool has_hung_up) {
  const Usage usage = channel_->usage();
  const TurnClock::State state = clock_->read(now, usage);
  if (auto fault = memory_fault(usage)) {
    return finish(now, std::move(*fault));
  }
  if (has_hung_up) {
    return std::nullopt;  // Its verdict is `crash`, as soon as the channel knows how it ended.
  }
  if (awaited_ == Awaited::idleness &&
      (idle_watch_.is_idle(now, usage) || clock_->watched_ms() >= settle_ms_)) {
    return finish(now, {});
  }
  if (state == TurnClock::State::in_time) {
    return std::nullopt;
  }
  drain();
  if (message_ && channel_->is_flushed()) {
    return finish(now, *std::exchange(message_, std::nullopt));
  }
  if (state == TurnClock::State::starved) {
    throw HostError(fmt::format(
        "the machine is overloaded: an agent got {} ms of a core in {} ms. Run less at once",
        tenths(usage.cpu_ms), tenths(clock_->wall_ms())));
  }
  Response late = finish(now, lateness(usage));
  if (used_ms_ > limit_.budget_ms() && doubtful_bank_ms_ > 0) {
    require_sure_timeout();
  }
  return late;
}

/// Pauses the agent and charges it. A message that came too late, or with too much memory held,
/// becomes that fault.
Response Player::finish(Instant now, Response response) {
  const Usage usage = channel_->end_turn();
  clock_->read(now, usage);
  const bool is_message = awaited_ == Awaited::answer && (response.verdict == Verdict::ok ||
                                                          response.verdict == Verdict::protocol);
  has_replied_ = is_message;
  const double ms =
      answered_ && !is_message ? usage.cpu_ms / options_.limits.cores : clock_->charged_ms();
  doubtful_ms_ += clock_->charged_ms() - clock_->least_ms();
  read_again_ms_ = usage.read_again_ms;
  clock_.reset();
  used_ms_ += awaited_ == Awaited::idleness ? 0 : ms;
  if (auto fault = memory_fault(usage); fault && (is_message || response.verdict == Verdict::ok)) {
    response = std::move(*fault);
  } else if (is_message && used_ms_ > limit_.budget_ms()) {
    require_sure_timeout();
    response = {Verdict::timeout,
                fmt::format("answered after {} ms ({} ms of CPU time), over the limit of {} ms,",
                            tenths(used_ms_), tenths(usage.cpu_ms), tenths(limit_.ms))};
  }
  answered_ |= is_message && response.verdict == Verdict::ok;
  response.ms = ms;
  // Only standard error is drained here, since a further message belongs to the next turn.
  awaited_ = Awaited::idleness;
  drain();
  return response;
}

/// Throws TimingDoubt if waiting for a core may explain the timeout. On an idle host, an agent can
/// have waited only for its own processes, so the timeout stands.
void Player::require_sure_timeout() {
  if (used_ms_ - doubtful_ms_ - doubtful_bank_ms_ <= limit_.budget_ms() &&
      channel_->is_machine_busy()) {
    throw TimingDoubt(
        fmt::format("the judge cannot tell whether the agent in seat {} was late: it starts "
                    "processes, the machine is busy, and perf counters are forbidden",
                    options_.seat));
  }
}

Response Player::lateness(const Usage& usage) const {
  std::string what =
      channel_->is_flushed() ? codec_->describe_unfinished() : "did not read its input";
  if (what.empty()) {
    what = answered_ ? "sent no further message" : "gave no answer";
  }
  const double used =
      std::max(used_ms_ + clock_->charged_ms(), std::min(clock_->wall_ms(), limit_.budget_ms()));
  const std::string cpu =
      usage.cpu_is_complete ? fmt::format(" ({} ms of CPU time)", tenths(usage.cpu_ms)) : "";
  return {Verdict::timeout, fmt::format("{} in {} ms{}, over the limit of {} ms,", what,
                                        tenths(used), cpu, tenths(limit_.ms))};
}

std::optional<Response> Player::memory_fault(const Usage& usage) const {
  if (usage.memory_bytes <= std::int64_t{options_.limits.memory_mb} << 20U) {
    return std::nullopt;
  }
  return Response{Verdict::memory,
                  fmt::format("held {} MiB of memory, over the limit of {} MiB,",
                              usage.memory_bytes >> 20U, options_.limits.memory_mb)};
}

void Player::dismiss() {
  codec_->finish(output_);
  clock_.reset();
  channel_.reset();
}

std::unique_ptr<Channel> Player::release() {
  codec_->finish(output_);
  return std::move(channel_);
}

std::vector<Response> await_all(EventLoop& loop, std::span<Player* const> players,
                                Instant give_up) {
  std::vector<Response> responses(players.size(), {.verdict = Verdict::timeout});
  while (true) {
    Instant next = Instant::max();
    for (std::size_t i = 0; i < players.size(); ++i) {
      if (auto response = players[i]->poll()) {
        responses[i] = std::move(*response);
      }
      next = std::min(next, players[i]->next_poll());
    }
    if (next == Instant::max() || loop.now() >= give_up) {
      return responses;
    }
    loop.wait_until(std::min(next, give_up));
  }
}

}  // namespace agon::judge

// The driver of a Saiblo game. The game's logic holds the rules and decides which AIs are heard.
// The relay passes messages on and reports faults. docs/saiblo.md says what it does where the
// platform's manual is silent.
//
// An AI runs only while the logic listens to it. After an answer it runs on, because the logic may
// want a further message from it in the same round.
#include "judge/game/driver.hpp"
#include "judge/game/external/program.hpp"
#include "judge/game/saiblo/game.hpp"
#include "judge/log/exchange.hpp"
#include "judge/platform/locations.hpp"

#include <map>
#include <ranges>

namespace agon::judge::saiblo {
namespace {

constexpr double kDefaultTimeMs = 3000;
constexpr double kLastMessagesMs = 500;
/// A logic that has been silent and idle for this long may be waiting for an AI.
constexpr double kWaitingMs = 1000;
constexpr double kReplayWaitMs = 3000;
constexpr double kReplayPollMs = 5;

class Relay final : public GameDriver {
 public:
  Relay(MatchContext& match, const ExternalGame& game, std::unique_ptr<Dialect> dialect)
      : match_(match),
        log_(match.log),
        manifest_(game.manifest()),
        card_(manifest_.info, match.header),
        dialect_(std::move(dialect)),
        traits_(dialect_->traits()),
        logic_(match.loop, game, "the logic of " + match.header.game),
        from_logic_(traits_.logic) {
    if (game.is_confined()) {
      throw InputError(
          "the logic of a Saiblo game writes its replay, so it cannot play in the sandbox. If you "
          "trust this event's folder, add --trust");
    }
    if (!log_.path().empty() && !log_.overwrites() && fs::exists(replay_file_of(log_.path()))) {
      throw_file_error("create", replay_file_of(log_.path()), EEXIST);
    }
    logic_.write("");  // The logic starts up while the AIs do.
  }

  ResultRecord play() override {
    int start_ms = 0;
    for (int number = 0; number < match_.seats(); ++number) {
      Seat& seat = seats_.emplace_back(
          Seat{match_.players[number], number, TimeAccount(match_.header.limits_of(number))});
      if (!seat.player.is_present()) {
        seat.last_verdict = seat.forfeit.emplace(match_.absence(number)).verdict;
      }
      start_ms = std::max(start_ms, match_.header.limits_of(number).start_ms);
    }
    settle(kStartUpTurn, start_ms, /*count_faults=*/true);
    greet();
    while (!over_) {
      const bool has_read = read_logic();
      // No AI is read until the logic has taken all that it was sent.
      if (!over_ && !(logic_.process().is_flushed() && read_players()) && !has_read) {
        wait();
      }
    }
    end_players(/*count_faults=*/false);
    await_replay();
    return make_result();
  }

 private:
  /// The logic calls its rounds "states", and numbers them from 1.
  struct Seat {
    Player& player;
    int number;
    TimeAccount account;
    bool listened = false;
    int timed_state = 0;    ///< The state whose time it is using.
    int faulted_state = 0;  ///< The last state in which the logic was told of its fault.
    /// It answered, and then ran out of time or ended. That is a fault only if the logic turns out
    /// to be waiting for another message.
    std::optional<Response> held_fault;
    std::optional<ForfeitRecord> forfeit;  ///< Its first fault.
    int forfeit_state = 0;
    Verdict last_verdict = Verdict::crash;
  };

  void greet() {
    if (fs::is_regular_file(log_.path())) {
      fs::remove(replay_ = fs::absolute(replay_file_of(log_.path())));
    }
    const std::vector<bool> started = list_of(match_.players, &Player::is_present);
    Json config = manifest_.as_spelled(match_.header.options);
    config.emplace("random_seed", parse_number<std::uint64_t>(match_.header.seed).value());
    send_to_logic(dialect_->greeting(started, config, replay_.empty() ? kNullDevice : replay_));
  }

  /// Lets all AIs run, at no cost, until they are idle.
  void settle(int turn, double max_ms, bool count_faults) {
    for (Seat& seat : seats_) {
      seat.player.let_settle(turn, max_ms);
    }
    const std::vector<Response> responses = await_all(match_.loop, match_.all_players());
    for (Seat& seat : seats_) {
      // An AI that has exited normally fails only if it is asked for more than it has written.
      const Response& response = responses[seat.number];
      if (count_faults && seat.player.is_present() && response.verdict != Verdict::ok &&
          response.text != ExitStatus().text()) {
        note_fault(seat, turn, response);
      }
    }
  }

  void send_to_logic(const std::string& body) {
    if (!body.empty()) {
      log_.add(ExchangeRecord{ExchangeRecord::kJudge, ExchangeRecord::kLogic, body});
      logic_.write(framed(body, traits_.logic).substr(std::exchange(sent_ahead_, 0)));
      silence_ = {};
      logic_idle_ = {};
    }
  }

  /// Acts on all that the logic has said, and returns whether there was anything.
  bool read_logic() {
    const std::string bytes = logic_.read();
    from_logic_.append(bytes);
    while (!over_) {
      std::optional<Frame> frame;
      LogicMessage message;
      try {
        if (frame = from_logic_.next(kMaxProgramMessageBytes); !frame) {
          break;
        }
        message = dialect_->read(*frame);
      } catch (const InputError& error) {
        fail(frame ? fmt::format("sent {}: {}", excerpt(frame->body, 300), error.what())
                   : error.what());
      }
      if (++messages_ > manifest_.max_turns) {
        log_.flush();
        logic_.fail_as_endless(manifest_.max_turns, "messages");
      }
      log_.add(ExchangeRecord{ExchangeRecord::kLogic, frame->target, std::move(frame->body)});
      silence_ = {};
      std::visit([this](const auto& each) { handle(each); }, message);
    }
    if (!over_ && logic_.is_gone()) {
      fail(logic_.process().await_ending() + " before the game was over");
    }
    return !bytes.empty();
  }

  void handle(const Watch& /*update*/) {}
  void handle(const GameOver& over) { over_ = over; }

  void handle(const MessageToSeat& delivery) {
    if (!delivery.bytes.empty()) {
      seats_[delivery.seat].player.send(RawMessage{delivery.bytes});
      seats_[delivery.seat].held_fault.reset();
    }
  }

  void handle(const NewLimits& limits) {
    time_ms_ = limits.time_ms.value_or(time_ms_);
    traits_.length = limits.length.value_or(traits_.length);
    for (Seat& seat : seats_) {
      seat.player.codec().set_max_message_bytes(traits_.length);
    }
  }

  void handle(const Round& round) {
    state_ = std::max(state_, round.state);
    for (Seat& seat : seats_) {
      const bool was_listened =
          std::exchange(seat.listened, std::ranges::count(round.listen, seat.number) > 0);
      if (seat.listened && !was_listened && seat.timed_state > 0) {
        seat.player.discard_answers();
      }
      if (!seat.listened) {
        seat.player.pause();
      } else if (std::exchange(seat.timed_state, state_) != state_) {
        seat.player.pause();
        seat.account.charge(seat.player.used_ms());
        const int own_ms = match_.header.limits_of(seat.number).move_ms;
        seat.account.set_move_ms(own_ms > 0 ? own_ms : time_ms_);
        seat.player.set_limit(seat.account.limit());
        seat.held_fault.reset();
      }
    }
    for (const MessageToSeat& delivery : round.deliveries) {
      log_.add(ExchangeRecord{ExchangeRecord::kJudge, delivery.seat, delivery.bytes});
      handle(delivery);
    }
  }

  void handle(const EndStateRequest& /*request*/) {
    end_players(/*count_faults=*/true);
    const auto verdict = [](const Seat& seat) {
      return seat.forfeit ? seat.forfeit->verdict : Verdict::ok;
    };
    send_to_logic(end_state_report(list_of(seats_, verdict)));
  }

  /// Takes at most one message or fault from each AI, and returns whether there was any.
  bool read_players() {
    bool any = false;
    for (Seat& seat : seats_) {
      if (!seat.listened || seat.faulted_state == state_ || seat.held_fault) {
        continue;
      }
      seat.player.resume(card_.turn());
      const std::optional<Response> response =
          seat.player.is_present() ? seat.player.poll() : Response{seat.last_verdict, "had ended"};
      if (!response) {
        continue;
      }
      any = true;
      if (response->verdict == Verdict::ok) {
        forward_to_logic(seat, *response);
      } else if (seat.player.is_present() && seat.player.has_answered() &&
                 (response->verdict == Verdict::timeout || response->verdict == Verdict::crash)) {
        seat.held_fault = response;
      } else {
        report_fault(seat, *response);
      }
    }
    return any;
  }

  void forward_to_logic(Seat& seat, const Response& message) {
    log_.add(ExchangeRecord{seat.number, ExchangeRecord::kJudge, message.text, message.ms});
    try {
      send_to_logic(dialect_->on_message(seat.number, message.text, seat.player.used_ms()));
    } catch (const InputError& error) {
      report_fault(seat, {Verdict::protocol,
                          fmt::format("sent {} ({})", excerpt(message.text), error.what())});
      return;
    }
    card_.count({MoveRecord{.turn = card_.turn(), .seat = seat.number, .ms = message.ms}});
    seat.listened = !traits_.in_step;
    if (match_.hooks.after_round && !match_.hooks.after_round(card_.turn(), {})) {
      over_ = {std::vector<double>(seats_.size())};
    }
  }

  void report_fault(Seat& seat, const Response& fault) {
    note_fault(seat, card_.turn(), fault);
    seat.faulted_state = state_;
    send_to_logic(dialect_->on_fault(seat.number, state_, fault.verdict));
  }

  /// An AI that was only late keeps running, since the logic may listen to it in a later state.
  void note_fault(Seat& seat, int turn, const Response& fault) {
    if (!seat.forfeit) {
      seat.forfeit = match_.forfeit(turn, seat.number, fault);
      seat.forfeit_state = state_;
    }
    seat.last_verdict = fault.verdict;
    if (fault.verdict != Verdict::timeout || traits_.in_step) {
      seat.player.dismiss();
    }
  }

  /// An idle logic may be waiting for input, or only asleep. Every frame starts with a zero byte,
  /// so the relay sends that byte ahead of time and looks whether it is read.
  bool is_logic_waiting() {
    if (!logic_idle_.is_idle(Clock::now(), logic_.process().usage()) ||
        silence_.waited_ms() < kWaitingMs) {
      return false;
    }
    if (std::exchange(sent_ahead_, 1) == 0) {
      logic_.write(std::string(1, '\0'));
    }
    return logic_.process().has_read_all();
  }

  void wait() {
    match_.log_output();
    log_.flush();
    const Instant next =
        std::ranges::min_element(match_.players, {}, &Player::next_poll)->next_poll();
    const bool is_logics_move = next == Instant::max() || !logic_.process().is_flushed();
    const auto is_held = [](const Seat& seat) { return seat.listened && seat.held_fault; };
    if (is_logics_move && std::ranges::any_of(seats_, is_held) && is_logic_waiting()) {
      for (Seat& seat : seats_ | std::views::filter(is_held)) {
        report_fault(seat, *std::exchange(seat.held_fault, std::nullopt));
      }
    }
    if (const double limit = std::max<double>(manifest_.referee_ms, 2 * kWaitingMs);
        is_logics_move && silence_.waited_ms() > limit) {
      fail(fmt::format("was silent for {} ms (referee_ms) with no AI to wait for", limit));
    }
    silence_.wait(match_.loop, is_logics_move ? Instant::max() : next);
  }

  /// Ends the AIs, after they have had time to read their last messages.
  void end_players(bool count_faults) {
    settle(card_.turn(), kLastMessagesMs, count_faults);
    for (Seat& seat : seats_) {
      seat.listened = false;
      seat.player.dismiss();
    }
  }

  /// Against the platform's manual, some logics close their replay only after the game is over.
  void await_replay() {
    for (WaitTimer timer; !replay_.empty() && !traits_.in_step && !is_closed_by_writers(replay_) &&
                          !logic_.process().close() && timer.waited_ms() < kReplayWaitMs;) {
      logic_.read();
      timer.wait(match_.loop, after_ms(Clock::now(), kReplayPollMs));
    }
  }

  ResultRecord make_result() {
    // The logic's end states decide who has forfeited, but the judge knows better what a fault was.
    for (std::size_t number = 0; number < over_->end_states.size(); ++number) {
      const std::string& state = over_->end_states[number];
      if (verdict_of(state) != Verdict::ok) {
        note_fault(seats_[number], card_.turn(),
                   {verdict_of(state), fmt::format("got the end state {} from the logic", state)});
      } else if (match_.agents[number].failure.empty()) {
        seats_[number].forfeit.reset();
      }
    }
    std::map<int, std::vector<Play>> forfeits;
    for (const Seat& seat : seats_) {
      if (seat.forfeit) {
        forfeits[seat.forfeit_state].emplace_back(*seat.forfeit);
        log_.add(*seat.forfeit);
      }
    }
    for (const auto& [state, round] : forfeits) {
      card_.count(round);
    }
    return card_.result({over_->scores});
  }

  [[noreturn]] void fail(const std::string& what) {
    log_.flush();
    logic_.fail(what, messages_ == 0 && !traits_.in_step
                          ? R"(If it reads and writes JSON lines, use protocol = "saiblo-uniform".)"
                          : "");
  }

  MatchContext& match_;
  LogWriter& log_;
  const GameManifest& manifest_;
  Scorecard card_;
  std::unique_ptr<Dialect> dialect_;
  Dialect::Traits traits_;
  GameProgram logic_;
  FrameReader from_logic_;
  std::deque<Seat> seats_;
  fs::path replay_;  ///< Empty if no log is stored.

  double time_ms_ = kDefaultTimeMs;
  int state_ = 0;
  int messages_ = 0;
  std::size_t sent_ahead_ = 0;  ///< Bytes of the next frame that have been sent already.
  WaitTimer silence_;           ///< Since the logic last spoke or was spoken to.
  IdleWatch logic_idle_;
  std::optional<GameOver> over_;
};

}  // namespace

std::unique_ptr<GameDriver> make_relay(MatchContext& match, const ExternalGame& game,
                                       std::unique_ptr<Dialect> dialect) {
  return std::make_unique<Relay>(match, game, std::move(dialect));
}

}  // namespace agon::judge::saiblo

#include "judge/match/exchange.hpp"
#include "judge/match/relay.hpp"
#include "judge/match/relayed_ai.hpp"
#include "judge/match/seating.hpp"
#include "judge/referee/external/game.hpp"
#include "judge/referee/external/program.hpp"
#include "judge/saiblo/dialect.hpp"

#include <agon/protocol/text.hpp>

#include <deque>

namespace agon {
namespace {

using namespace saiblo;

constexpr double kDefaultTimeMs = 3000;
constexpr double kSettlePollMs = 5;
constexpr double kLastWordsMs = 500;
/// A logic that has been silent and at rest for so long may be waiting for an AI.
constexpr double kWaitingMs = 1000;
constexpr double kReplayWaitMs = 3000;

class Relay {
 public:
  Relay(const MatchSettings& settings, LogWriter& log)
      : settings_(settings),
        log_(log),
        manifest_(settings.game->external()->manifest()),
        header_(header_of(settings)),
        card_(manifest_.info, header_),
        dialect_(make_dialect(manifest_.protocol == GameManifest::Protocol::saiblo_uniform,
                              static_cast<int>(settings.agents.size()))),
        traits_(dialect_->traits()),
        logic_(loop_, settings.game->external()->prepare().launch, "the logic of " + header_.game),
        from_logic_(traits_.logic) {}

  ResultRecord play() {
    logic_.write("");  // It starts up beside the AIs.
    take_seats();
    open_files();
    settle(kStartUpTurn, settings_.limits.start_ms);
    greet();
    while (!over_) {
      const bool spoke = hear_logic();
      // While the logic is behind with its reading, no AI is heard.
      if (!over_ && !(logic_.flush() && hear_players()) && !spoke) {
        wait();
      }
    }
    end_players(/*with_faults=*/false);
    await_replay();
    return conclude();
  }

 private:
  struct Player {
    RelayedAi ai;
    int seat = 0;
    bool listened = false;
    int timed_state = 0;    ///< The round whose time it has.
    int faulted_state = 0;  ///< The last round in which the logic was told of its fault.
    std::optional<ForfeitRecord> fault;  ///< Its first.
    int first_faulted_state = 0;
    Verdict last_verdict = Verdict::crash;
  };

  void take_seats() {
    std::vector<Seat*> seats;
    std::vector<std::unique_ptr<Seat>> owned;
    for (const Agent* agent : settings_.agents) {
      if (agent->kind == Agent::Kind::human) {
        throw InputError("a person cannot play a Saiblo game here: that needs its own web player");
      }
      owned.push_back(agent->failure.empty()
                          ? open_seat(loop_, *agent, settings_.hosting, settings_.limits)
                          : nullptr);
      seats.push_back(owned.back().get());
    }
    await_arrival(loop_, seats, settings_.agents, settings_.hosting.connect_ms);
    for (int seat = 0; std::cmp_less(seat, seats.size()); ++seat) {
      const bool is_absent = seats[seat] != nullptr && !seats[seat]->arrived();
      Player& player = players_.emplace_back(
          Player{{std::move(owned[seat]), seat, settings_.limits, traits_.ai}, seat});
      if (is_absent) {
        player.ai.dismiss();
        note_fault(player, kStartUpTurn, {Verdict::timeout, "did not connect"});
      } else if (seats[seat] == nullptr) {
        player.fault = {kStartUpTurn, seat, Verdict::build, settings_.agents[seat]->failure};
      }
    }
  }

  void open_files() {
    if (!log_.path().empty() && !log_.overwrites() && fs::exists(replay_file_of(log_.path()))) {
      throw_file_error("create", replay_file_of(log_.path()), EEXIST);
    }
    log_.add(header_);
    log_.flush();
    if (fs::is_regular_file(log_.path())) {
      replay_ = fs::absolute(replay_file_of(log_.path()));
      fs::remove(replay_);
    }
  }

  void greet() {
    std::vector<bool> started(players_.size());
    for (const Player& player : players_) {
      started[player.seat] = player.ai.is_present();
    }
    Json config = manifest_.as_spelled(settings_.options);
    config.emplace("random_seed", parse_number<std::uint64_t>(settings_.seed).value());
    tell(dialect_->greeting(started, config, replay_.empty() ? "/dev/null" : replay_));
  }

  /// Lets all AIs run until they come to rest. Those that end meanwhile are at fault.
  void settle(int turn, double limit_ms, bool with_faults = true) {
    std::vector<Player*> restless;
    for (Player& player : players_) {
      if (player.ai.is_present()) {
        player.ai.begin_settling();
        restless.push_back(&player);
      }
    }
    for (Patience patience; !restless.empty();) {
      patience.wait(loop_, after_ms(Clock::now(), kSettlePollMs));
      std::erase_if(restless, [&](Player* player) {
        if (!player->ai.is_settled(turn) && patience.waited_ms() < limit_ms) {
          return false;
        }
        if (const auto fault = player->ai.end_settling(turn); fault && with_faults) {
          note_fault(*player, turn, *fault);
        }
        return true;
      });
    }
  }

  void tell(const std::string& body) {
    if (!body.empty()) {
      log_.add(ExchangeRecord{ExchangeRecord::kJudge, ExchangeRecord::kLogic, body});
      logic_.write(framed(body, traits_.logic).substr(std::exchange(sent_ahead_, 0)));
      silence_ = {};
      logic_rest_ = {};
    }
  }

  /// Acts on all that the logic has said, and tells whether there was anything.
  bool hear_logic() {
    const std::string_view bytes = logic_.read();
    const bool any = !bytes.empty();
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
        fail(frame ? cat("sent ", excerpt(frame->body, 300), ": ", error.what()) : error.what());
      }
      if (++messages_ > manifest_.max_turns) {
        fail(cat("has not ended the game after ", manifest_.max_turns, " messages (max_turns)"));
      }
      log_.add(ExchangeRecord{ExchangeRecord::kLogic, frame->target, std::move(frame->body)});
      silence_ = {};
      std::visit([this](const auto& each) { obey(each); }, message);
    }
    if (!over_ && logic_.is_gone()) {
      fail(logic_.describe_end() + " before the game was over");
    }
    return any;
  }

  void obey(const Watch& /*update*/) {}
  void obey(const GameOver& over) { over_ = over; }
  void obey(const Delivery& delivery) { players_[delivery.seat].ai.deliver(delivery.bytes); }

  void obey(const NewLimits& limits) {
    time_ms_ = limits.time_ms.value_or(time_ms_);
    traits_.length = limits.length.value_or(traits_.length);
  }

  void obey(const Round& round) {
    state_ = std::max(state_, round.state);
    for (Player& player : players_) {
      const bool was_listened =
          std::exchange(player.listened, std::ranges::count(round.listen, player.seat) > 0);
      if (!player.listened) {
        player.ai.pause();
        continue;
      }
      if (!was_listened && player.timed_state > 0) {
        player.ai.skip_messages(traits_.length);
      }
      if (std::exchange(player.timed_state, state_) != state_) {
        const double limit = settings_.limits.move_ms > 0 ? settings_.limits.move_ms : time_ms_;
        player.ai.restart_timer(settings_.hosting.clock ? std::optional(limit) : std::nullopt);
      }
    }
    for (const Delivery& delivery : round.deliveries) {
      log_.add(ExchangeRecord{ExchangeRecord::kJudge, delivery.seat, delivery.bytes});
      obey(delivery);
    }
  }

  void obey(const EndStateRequest& /*request*/) {
    end_players(/*with_faults=*/true);
    std::vector<Verdict> verdicts(players_.size());
    for (const Player& player : players_) {
      verdicts[player.seat] = player.fault ? player.fault->verdict : Verdict::ok;
    }
    tell(end_state_report(verdicts));
  }

  /// Takes at most one message or fault from each AI, and tells whether there was any.
  bool hear_players() {
    bool any = false;
    for (Player& player : players_) {
      if (!player.listened || player.faulted_state == state_) {
        continue;
      }
      player.ai.run();
      std::optional<Response> response;
      if (!player.ai.is_present()) {
        response = {player.last_verdict, "had ended"};
      } else if (player.ai.is_running()) {
        response = player.ai.poll(card_.turn(), traits_.length);
      }
      if (response) {
        response->verdict == Verdict::ok ? pass_on(player, *response) : report(player, *response);
        any = true;
      }
    }
    return any;
  }

  void pass_on(Player& player, const Response& message) {
    log_.add(ExchangeRecord{player.seat, ExchangeRecord::kJudge, message.text, message.ms});
    try {
      tell(dialect_->on_message(player.seat, message.text, player.ai.used_ms()));
    } catch (const InputError& error) {
      report(player,
             {Verdict::protocol, cat("sent ", excerpt(message.text), " (", error.what(), ')')});
      return;
    }
    card_.count({MoveRecord{.turn = card_.turn(), .seat = player.seat, .ms = message.ms}});
    player.listened = !traits_.in_step;
  }

  void report(Player& player, const Response& fault) {
    note_fault(player, card_.turn(), fault);
    player.faulted_state = state_;
    tell(dialect_->on_fault(player.seat, state_, fault.verdict));
  }

  /// One that was only late may be heard again in a later round.
  void note_fault(Player& player, int turn, const Response& fault) {
    if (!player.fault) {
      player.fault = forfeit_of(*settings_.agents[player.seat], {turn, player.seat, fault.verdict},
                                fault.text, "", player.ai.output().last_lines());
      player.first_faulted_state = state_;
    }
    player.last_verdict = fault.verdict;
    if (fault.verdict != Verdict::timeout || traits_.in_step) {
      player.ai.dismiss();
    }
  }

  /// A logic at rest may only be asleep. Every frame starts with a zero byte, so one is sent ahead,
  /// to see whether it is read.
  bool is_logic_waiting() {
    if (!logic_rest_.is_idle(logic_.usage()) || silence_.waited_ms() < kWaitingMs) {
      return false;
    }
    if (std::exchange(sent_ahead_, 1) == 0) {
      logic_.write(std::string(1, '\0'));
    }
    return logic_.has_read_all();
  }

  void wait() {
    Instant next = Instant::max();
    for (Player& player : players_) {
      next = std::min(next, player.ai.next_poll());
      keep(player.ai.output().take_start());
    }
    log_.flush();
    const bool is_logics_move = next == Instant::max() || !logic_.flush();
    const auto is_spent = [](const Player& each) { return each.listened && each.ai.is_spent(); };
    if (is_logics_move && std::ranges::any_of(players_, is_spent) && is_logic_waiting()) {
      for (Player& player : players_) {
        if (is_spent(player)) {
          report(player, player.ai.give_up());
        }
      }
    }
    if (const double limit = std::max<double>(manifest_.referee_ms, 2 * kWaitingMs);
        is_logics_move && silence_.waited_ms() > limit) {
      fail(cat("was silent for ", limit, " ms (referee_ms) with no AI to wait for"));
    }
    silence_.wait(loop_, is_logics_move ? Instant::max() : next);
  }

  /// They first get to read what is still on its way to them.
  void end_players(bool with_faults) {
    settle(card_.turn(), kLastWordsMs, with_faults);
    for (Player& player : players_) {
      player.listened = false;
      player.ai.dismiss();
    }
  }

  /// Against the manual, some logics close their replay only after the game is over.
  void await_replay() {
    for (Patience patience; !replay_.empty() && !traits_.in_step && !is_finished(replay_) &&
                            !logic_.close() && patience.waited_ms() < kReplayWaitMs;) {
      patience.wait(loop_, after_ms(Clock::now(), kSettlePollMs));
    }
  }

  /// The logic's end states override the judge's, but that knows better what a fault was.
  void apply_end_states() {
    for (std::size_t seat = 0; seat < over_->end_states.size(); ++seat) {
      Player& player = players_[seat];
      const Verdict verdict = verdict_of(over_->end_states[seat]);
      if (verdict == Verdict::ok && settings_.agents[seat]->failure.empty()) {
        player.fault.reset();
      } else if (verdict != Verdict::ok && !player.fault) {
        note_fault(
            player, card_.turn(),
            {verdict, cat("got the end state ", over_->end_states[seat], " from the logic")});
      }
    }
  }

  ResultRecord conclude() {
    apply_end_states();
    std::map<int, std::vector<Play>> forfeits;
    for (Player& player : players_) {
      keep(player.ai.output().take_start());
      keep(player.ai.output().take_end());
      if (player.fault) {
        forfeits[player.first_faulted_state].emplace_back(*player.fault);
        log_.add(*player.fault);
      }
    }
    for (const auto& [state, round] : forfeits) {
      card_.count(round);
    }
    ResultRecord result = card_.result({over_->scores});
    log_.add(result);
    log_.flush();
    return result;
  }

  void keep(const std::vector<OutputRecord>& records) {
    std::ranges::for_each(records, [&](const OutputRecord& record) { log_.add(record); });
  }

  [[noreturn]] void fail(const std::string& deed) {
    log_.flush();
    logic_.fail(deed, messages_ == 0 && !traits_.in_step
                          ? R"(If it reads and writes JSON lines, use protocol = "saiblo-uniform".)"
                          : "");
  }

  const MatchSettings& settings_;
  LogWriter& log_;
  const GameManifest& manifest_;
  HeaderRecord header_;
  Scorecard card_;
  std::unique_ptr<Dialect> dialect_;
  Dialect::Traits traits_;
  EventLoop loop_;
  GameProgram logic_;
  FrameReader from_logic_;
  std::deque<Player> players_;
  fs::path replay_;  ///< Empty if no log is kept.
  double time_ms_ = kDefaultTimeMs;
  int state_ = 0;
  int messages_ = 0;
  std::size_t sent_ahead_ = 0;  ///< Bytes of the next frame.
  Patience silence_;            ///< Since the logic last spoke or was spoken to.
  IdleWatch logic_rest_;
  std::optional<GameOver> over_;
};

}  // namespace

ResultRecord relay_match(const MatchSettings& settings, LogWriter& log) {
  return Relay(settings, log).play();
}

}  // namespace agon

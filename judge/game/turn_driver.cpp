// The driver of a game that has a Referee. In each round the referee names a set of seats, so solo,
// alternating and simultaneous games are all one loop.
#include "judge/game/quick_rounds.hpp"
#include "judge/game/seat_view.hpp"
#include "judge/log/referee_error.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge {
namespace {

constexpr double kGoodbyeMs = 500;
constexpr double kLateAnswerMs = 3000;

class TurnDriver final : public GameDriver {
 public:
  explicit TurnDriver(MatchContext& match)
      : match_(match),
        game_(match.game->start(match.setup())),
        card_(match.game->info(), match.header),
        note_room_(match.seats(), kMaxCapturedNotesBytes) {
    for (int seat = 0; seat < match.seats(); ++seat) {
      views_.emplace_back(match.game->info(), match.header, seat, match.agents[seat].time_factor);
    }
  }

  ResultRecord play() override {
    match_.log.add_all(game_.referee->take_exchanges());
    start_up();
    report::debug(
        fmt::format("the seats were ready after {:.1f} ms", ms_between(created_, Clock::now())));
    Referee& referee = *game_.referee;
    for (auto seats = referee.to_move(); !seats.empty(); seats = referee.to_move()) {
      play_round(seats);
      if (match_.hooks.after_round &&
          !match_.hooks.after_round(card_.turn(), referee.outcome().scores)) {
        break;
      }
    }
    quick_.stop();
    ResultRecord result = card_.result(referee.outcome());
    await_late_answers(result);
    say_goodbye(result);
    return result;
  }

 private:
  void start_up() {
    for (int seat = 0; seat < match_.seats(); ++seat) {
      StartMessage start = views_[seat].start_message();
      start.keep_alive = match_.hooks.process_pool != nullptr && match_.agents[seat].is_process();
      match_.players[seat].ask(kStartUpTurn, start, {1.0 * start.limits.start_ms});
    }
    const std::vector<Response> responses = await_all(match_.loop, match_.all_players());
    std::vector<Play> forfeits;
    for (int seat = 0; seat < match_.seats(); ++seat) {
      agreed_to_stay_.push_back(responses[seat].keep_alive);
      if (!match_.players[seat].is_present()) {
        forfeits.emplace_back(match_.absence(seat));
      } else if (responses[seat].verdict != Verdict::ok) {
        forfeits.emplace_back(forfeit(kStartUpTurn, seat, responses[seat]));
      }
    }
    if (!forfeits.empty()) {
      advance_and_log(forfeits);
    }
    match_.log_output();
    match_.log.flush();
  }

  /// Sends each seat its turn, waits until all have answered or failed, and plays their moves.
  void play_round(const std::vector<int>& seats) {
    quick_.begin_round(seats.size());
    std::vector<Player*> asked;
    for (int turn = card_.turn(); const int seat : seats) {
      Player& player = *asked.emplace_back(&match_.players.at(seat));
      if (!player.is_present()) {
        throw GameError(fmt::format("the referee asks seat {}, which has forfeited", seat));
      }
      const Request message = views_[seat].turn_message(turn, *game_.referee);
      player.ask(turn, message, views_[seat].account().limit(bonus_ms(seat, turn)));
      ++turn;
    }
    std::vector<Play> round;
    for (const Response& response : await_answers(asked)) {
      round.push_back(check(card_.turn() + static_cast<int>(round.size()), seats[round.size()],
                            response, /*is_alone=*/seats.size() == 1));
    }
    advance_and_log(round);
  }

  std::vector<Response> await_answers(const std::vector<Player*>& asked) {
    if (quick_.is_on()) {  // Then only one seat is asked.
      const Instant give_up = after_ms(match_.loop.now(), QuickRounds::kLongestMs);
      std::vector<Response> responses = await_all(match_.loop, asked, give_up);
      if (asked[0]->next_poll() == Instant::max()) {
        return responses;
      }
      quick_.stop();
    }
    return await_all(match_.loop, asked);
  }

  double bonus_ms(int seat, int turn) { return match_.players[seat].codec().bonus_ms(turn); }

  /// Turns a response into a legal move or a forfeit.
  Play check(int turn, int seat, const Response& response, bool is_alone) {
    if (response.verdict != Verdict::ok) {
      return forfeit(turn, seat, response);
    }
    const Reply& reply = response.reply;
    const std::string_view note = head(reply.note, std::min(kMaxNoteBytes, note_room_[seat]));
    note_room_[seat] -= note.size();
    const std::size_t numbers_bytes = numbers_json(reply.numbers).size();
    const bool numbers_fit = numbers_bytes <= note_room_[seat];
    note_room_[seat] -= numbers_fit ? numbers_bytes : 0;
    // The time is rounded as the log has it, so that a replay arrives at the same bank.
    const double ms = std::round(response.ms * 1000) / 1000;
    try {
      return MoveRecord{turn,
                        seat,
                        is_alone ? game_.referee->check_next_move(seat, reply.action)
                                 : game_.referee->check(seat, reply.action),
                        0,
                        ms,
                        std::string(note),
                        numbers_fit ? reply.numbers : MoveNumbers()};
    } catch (const InputError& error) {
      if (const auto* failure = dynamic_cast<const UncheckableAction*>(&error)) {
        const RefereeErrorRecord record{turn, {seat}, failure->trace};
        match_.log.add(record);
        report::warning_once(unchecked_action_text(record));
      }
      return forfeit(turn, seat,
                     {Verdict::illegal, "played " + excerpt(dump(reply.action)), error.what()});
    }
  }

  ForfeitRecord forfeit(int turn, int seat, const Response& fault) {
    // After an illegal or malformed reply the process is still running, so it gets `end` too.
    if (fault.reason.empty() &&
        (fault.verdict != Verdict::timeout || !match_.hooks.on_late_answer)) {
      match_.players[seat].dismiss();
    }
    return match_.forfeit(turn, seat, fault);
  }

  /// If the referee fails, the error and the log say whose moves it was playing.
  std::vector<Effect> advance(const std::vector<Play>& round) {
    try {
      return card_.advance(*game_.referee, round);
    } catch (GameError& error) {
      std::ranges::transform(round, std::back_inserter(error.movers), seat_of);
      match_.log.add(RefereeErrorRecord{turn_of(round.front()), error.movers, error.what()});
      match_.log.flush();
      throw;
    }
  }

  /// Plays a round on the referee, and logs it.
  void advance_and_log(std::vector<Play>& round) {
    const std::vector<Effect> effects = advance(round);
    match_.log.add_all(game_.referee->take_exchanges());
    match_.log_output();
    for (std::size_t i = 0; i < round.size(); ++i) {
      if (auto* move = std::get_if<MoveRecord>(&round[i])) {
        move->reward = effects.at(i).reward;
        for (SeatView& view : views_) {
          view.note(*move, effects[i], bonus_ms(move->seat, move->turn));
        }
      }
      std::visit([&](const auto& record) { match_.log.add(record); }, round[i]);
    }
    constexpr int kQuickRoundsPerWrite = 32;
    if (!quick_.is_on() || card_.turn() % kQuickRoundsPerWrite == 0) {
      match_.log.flush();
    }
    for (const auto& watcher : match_.watchers) {
      watcher->on_round(round);
    }
  }

  void await_late_answers(const ResultRecord& result) {
    for (int seat = 0; match_.hooks.on_late_answer && seat < match_.seats(); ++seat) {
      Player& player = match_.players[seat];
      if (result.seats[seat].verdict != Verdict::timeout || !player.is_present()) {
        continue;
      }
      double ms = player.used_ms();
      if (!player.has_replied()) {
        player.set_limit({kLateAnswerMs});
        player.resume(card_.turn());
        await_all(match_.loop, std::array{&player});
        ms += player.used_ms();
      }
      if (player.has_replied()) {
        match_.hooks.on_late_answer(seat, ms);
      }
    }
  }

  void say_goodbye(const ResultRecord& result) {
    EndMessage end{list_of(result.seats, &SeatResult::score),
                   list_of(result.seats, &SeatResult::verdict)};
    for (int seat = 0; seat < match_.seats(); ++seat) {
      end.keep_alive = agreed_to_stay_[seat] && end.verdicts[seat] == Verdict::ok;
      if (end.keep_alive) {
        match_.players[seat].ask(card_.turn(), end, {});
      } else {
        match_.players[seat].say_goodbye(card_.turn(), end);
      }
    }
    const std::vector<Response> responses =
        await_all(match_.loop, match_.all_players(), after_ms(match_.loop.now(), kGoodbyeMs));
    for (int seat = 0; seat < match_.seats(); ++seat) {
      if (responses[seat].keep_alive) {
        match_.staying.push_back(seat);
      }
      if (match_.hooks.on_late_answer && end.verdicts[seat] == Verdict::timeout &&
          match_.players[seat].spoke_late()) {
        match_.hooks.on_late_answer(seat, std::nullopt);
      }
    }
  }

  MatchContext& match_;
  Instant created_ = Clock::now();
  RunningGame game_;
  QuickRounds quick_{match_, *game_.referee};
  Scorecard card_;
  std::vector<SeatView> views_;
  std::vector<bool> agreed_to_stay_;    ///< By seat.
  std::vector<std::size_t> note_room_;  ///< By seat: the bytes of notes that may still be logged.
};

}  // namespace

std::unique_ptr<GameDriver> GameType::driver(MatchContext& match) const {
  return std::make_unique<TurnDriver>(match);
}

}  // namespace agon::judge

#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/match/briefing.hpp"
#include "judge/match/conversation.hpp"
#include "judge/match/match.hpp"
#include "judge/match/relay.hpp"
#include "judge/match/scorecard.hpp"
#include "judge/match/seating.hpp"
#include "judge/referee/external/game.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <deque>

namespace agon {
namespace {

constexpr double kGoodbyeMs = 500;

class Match {
 public:
  Match(const MatchSettings& settings, LogWriter& log, const MatchHooks& hooks)
      : settings_(settings),
        log_(log),
        hooks_(hooks),
        header_(header_of(settings)),
        referee_(settings.game->start(settings.options, settings.seed,
                                      static_cast<int>(settings.agents.size()))),
        card_(settings.game->info(), header_) {}

  ResultRecord play() {
    const Instant launched = Clock::now();
    take_seats();
    log_.add(header_);
    log_.flush();
    start_up();
    report::debug(cat("the seats were ready after ", ms_between(launched, Clock::now()), " ms"));
    for (auto seats = referee_->to_move(); !seats.empty(); seats = referee_->to_move()) {
      play_round(seats);
      if (hooks_.after_round && !hooks_.after_round(card_.turn(), *referee_)) {
        break;
      }
    }
    ResultRecord result = card_.result(referee_->outcome());
    say_goodbye(result);
    log_.add(result);
    log_.flush();
    for (const auto& watcher : watchers_) {
      watcher->on_result(result);
    }
    return result;
  }

 private:
  struct Player {
    Conversation talk;
    Briefing briefing;
    std::size_t note_room = kMaxKeptNotesBytes;
  };

  void take_seats() {
    std::vector<Seat*> seats;
    for (const Agent* agent : settings_.agents) {
      const auto number = static_cast<int>(players_.size());
      std::unique_ptr<Seat> seat;
      if (agent->kind == Agent::Kind::human && hooks_.open_human) {
        seat = hooks_.open_human(loop_, settings_, number, watchers_);
      } else if (agent->failure.empty()) {
        require_protocol(*agent, *settings_.game, settings_.options);
        seat = open_json_seat(loop_, *agent, settings_.hosting, settings_.limits);
      }
      seats.push_back(seat.get());
      players_.push_back(
          {{std::move(seat), number, settings_.limits}, {settings_.game->info(), header_, number}});
    }
    await_arrival(loop_, seats, settings_.agents, settings_.hosting.connect_ms);
  }

  void start_up() {
    const double limit = settings_.limits.start_ms;
    std::vector<Conversation*> asked;
    for (Player& player : players_) {
      if (player.talk.is_present() && player.talk.seat().arrived()) {
        ask(player, kStartUpTurn, player.briefing.start_line(),
            {limit, limit + kGraceMs, TimeAccount::wall_cap_for(limit)});
        asked.push_back(&player.talk);
      }
    }
    await_all(loop_, asked);
    std::vector<Play> forfeits;
    for (int seat = 0; std::cmp_less(seat, players_.size()); ++seat) {
      Conversation& talk = players_[seat].talk;
      if (!talk.is_present()) {
        forfeits.emplace_back(
            ForfeitRecord{kStartUpTurn, seat, Verdict::build, settings_.agents[seat]->failure});
      } else if (std::ranges::count(asked, &talk) == 0) {
        talk.dismiss();
        const std::string detail =
            cat("Did not connect within ", settings_.hosting.connect_ms, " ms.");
        forfeits.emplace_back(ForfeitRecord{kStartUpTurn, seat, Verdict::timeout, detail});
      } else if (const auto fault = read_ready_of(seat)) {
        forfeits.emplace_back(*fault);
      }
    }
    conclude(forfeits);
  }

  void play_round(const std::vector<int>& seats) {
    std::vector<Conversation*> asked;
    int turn = card_.turn();
    for (const int seat : seats) {
      Player& player = players_.at(seat);
      if (!player.talk.is_present()) {
        throw HostError(cat("the referee asks seat ", seat, ", which has forfeited"));
      }
      const TimeAccount& account = player.briefing.account();
      // Saiblo gives the match's first move twice the time, and its AIs may count on that.
      const int extra =
          turn == 0 && settings_.agents[seat]->speaks_saiblo ? settings_.limits.move_ms : 0;
      const double budget = account.budget_ms() + extra;
      ask(player, turn, player.briefing.turn_line(turn, *referee_),
          {budget - kGraceMs, budget, account.wall_cap_ms() + 3 * extra});
      asked.push_back(&player.talk);
      ++turn;
    }
    await_all(loop_, asked);
    std::vector<Play> round;
    round.reserve(seats.size());
    for (const int seat : seats) {
      round.push_back(read_play(card_.turn() + static_cast<int>(round.size()), seat));
    }
    conclude(round);
  }

  void ask(Player& player, int turn, const std::string& line,
           const Conversation::Deadline& deadline) const {
    player.talk.ask(turn, line,
                    player.briefing.is_clocked() ? std::optional(deadline) : std::nullopt);
  }

  std::optional<ForfeitRecord> read_ready_of(int seat) {
    const Response& response = players_[seat].talk.response();
    if (response.verdict != Verdict::ok) {
      return forfeit(kStartUpTurn, seat, response.verdict, response.text);
    }
    try {
      read_ready(response.text);
      return std::nullopt;
    } catch (const InputError& error) {
      return forfeit(kStartUpTurn, seat, Verdict::protocol, "sent " + excerpt(response.text),
                     error.what());
    }
  }

  Play read_play(int turn, int seat) {
    Player& player = players_[seat];
    const Response& response = player.talk.response();
    if (response.verdict != Verdict::ok) {
      return forfeit(turn, seat, response.verdict, response.text);
    }
    std::optional<Reply> reply;
    try {
      reply = read_reply(response.text, turn);
      const std::string_view note = head(reply->note, std::min(kMaxNoteBytes, player.note_room));
      player.note_room -= note.size();
      // Rounded as the log has it, so that a replay arrives at the same bank.
      const double ms = std::round(response.ms * 1000) / 1000;
      return MoveRecord{turn, seat, referee_->check(seat, reply->action), 0, ms, std::string(note)};
    } catch (const InputError& error) {
      return reply ? forfeit(turn, seat, Verdict::illegal, "played " + excerpt(dump(reply->action)),
                             error.what())
                   : forfeit(turn, seat, Verdict::protocol, "sent " + excerpt(response.text),
                             error.what());
    }
  }

  ForfeitRecord forfeit(int turn, int seat, Verdict verdict, const std::string& deed,
                        const std::string& reason = "") {
    Conversation& talk = players_[seat].talk;
    // One that only said something wrong is still well, and hears the end like the others.
    if (reason.empty() && (verdict != Verdict::timeout || !hooks_.on_unflushed)) {
      talk.dismiss();
    }
    return forfeit_of(*settings_.agents[seat], {turn, seat, verdict}, deed, reason,
                      talk.output().last_lines());
  }

  /// Plays a round and logs it.
  void conclude(std::vector<Play>& round) {
    const std::vector<Effect> effects =
        round.empty() ? std::vector<Effect>{} : card_.advance(*referee_, round);
    for (Player& player : players_) {
      add_to_log(player.talk.output().take_start());
    }
    for (std::size_t i = 0; i < round.size(); ++i) {
      if (auto* move = std::get_if<MoveRecord>(&round[i])) {
        move->reward = effects.at(i).reward;
        for (Player& player : players_) {
          player.briefing.note(*move, effects[i]);
        }
      }
      std::visit([&](const auto& record) { log_.add(record); }, round[i]);
    }
    log_.flush();
    for (const auto& watcher : watchers_) {
      if (!round.empty()) {
        watcher->on_round(round);
      }
    }
  }

  void say_goodbye(const ResultRecord& result) {
    std::vector<Conversation*> leaving;
    for (Player& player : players_) {
      if (player.talk.is_present()) {
        player.talk.say_goodbye(card_.turn(), end_line(result));
        leaving.push_back(&player.talk);
      }
    }
    for (const Instant enough = after_ms(Clock::now(), kGoodbyeMs);;
         loop_.wait_until(after_ms(Clock::now(), 10))) {
      std::erase_if(leaving, std::mem_fn(&Conversation::linger));
      if (leaving.empty() || Clock::now() >= enough) {
        break;
      }
    }
    for (int seat = 0; std::cmp_less(seat, players_.size()); ++seat) {
      Conversation& talk = players_[seat].talk;
      if (hooks_.on_unflushed && result.seats[seat].verdict == Verdict::timeout &&
          talk.spoke_late()) {
        hooks_.on_unflushed(seat);
      }
      talk.dismiss();
      add_to_log(talk.output().take_start());
      add_to_log(talk.output().take_end());
    }
  }

  void add_to_log(const std::vector<OutputRecord>& records) {
    for (const OutputRecord& record : records) {
      log_.add(record);
    }
  }

  const MatchSettings& settings_;
  LogWriter& log_;
  const MatchHooks& hooks_;
  HeaderRecord header_;
  std::unique_ptr<Referee> referee_;
  Scorecard card_;
  MatchWatchers watchers_;
  EventLoop loop_;
  std::deque<Player> players_;
};

}  // namespace

HeaderRecord header_of(const MatchSettings& settings) {
  HeaderRecord header{settings.game->info().name,
                      settings.seed,
                      settings.options,
                      settings.limits,
                      {},
                      utc_now(),
                      settings.context};
  if (const ExternalGame* external = settings.game->external()) {
    header.context["external"] = external->record();
  }
  for (const Agent* agent : settings.agents) {
    header.agents.push_back(
        {.name = agent->name,
         .spec = agent->spec,
         .hash = agent->hash,
         .sandboxed = agent->is_process() && settings.hosting.sandbox,
         .clocked = settings.hosting.clock &&
                    (agent->kind != Agent::Kind::human || settings.hosting.clock_humans),
         .remote = !agent->is_process()});
  }
  return header;
}

ResultRecord play_match(const MatchSettings& settings, LogWriter& log, const MatchHooks& hooks) {
  return settings.game->is_relayed() ? relay_match(settings, log)
                                     : Match(settings, log, hooks).play();
}

std::string derived_seed(const GameInfo& game, const std::string& seed,
                         const std::string& purpose) {
  return game.secret_seed ? derive_text(seed, purpose)
                          : std::to_string(derive_number(seed, purpose));
}

std::string derived_seed(const GameType& game, const std::string& seed,
                         const std::string& purpose) {
  // A Saiblo logic gets its seed as a JSON number, which many languages read as a double.
  return game.is_relayed() ? std::to_string(derive_number(seed, purpose) >> 16U)
                           : derived_seed(game.info(), seed, purpose);
}

std::string random_seed(const GameType& game) {
  return derived_seed(game, random_token(), "match");
}

}  // namespace agon

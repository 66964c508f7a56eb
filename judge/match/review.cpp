#include "judge/game/seat_view.hpp"
#include "judge/match/play.hpp"
#include "judge/match/review.hpp"

#include <agon/threads/parallel.hpp>

#include <atomic>
#include <climits>
#include <set>

namespace agon::judge {
namespace {

constexpr int kAheadToTheEnd = 1000;

/// The reviewer failed on one question. The review goes on with a new process.
struct ReviewerFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The reviewer's processes: one for each seat that it is asked about.
class Reviewer {
 public:
  explicit Reviewer(const ReviewSettings& settings) : settings_(&settings) {}

  /// Its reply in the referee's position, with the action checked.
  Reply ask(SeatView& view, int turn, Referee& referee) {
    const int seat = view.start_message().seat;
    // A review is no contest, so the limit only stops an agent that hangs.
    const TimeLimit limit{TimeLimit::wall_cap_for(settings_->limits.move_ms)};
    Player& player = player_for(view.start_message());
    player.ask(turn, view.turn_message(turn, referee), limit);
    Response response = await_all(loop_, std::array{&player})[0];
    if (response.verdict != Verdict::ok) {
      throw ReviewerFault(dismiss(seat, response));
    }
    try {
      response.reply.action = referee.check(seat, response.reply.action);
    } catch (const InputError& error) {
      throw ReviewerFault(dismiss(
          seat,
          {Verdict::illegal, "played " + excerpt(dump(response.reply.action)), error.what()}));
    }
    return response.reply;
  }

 private:
  Player& player_for(const StartMessage& start) {
    if (const auto found = players_.find(start.seat); found != players_.end()) {
      return found->second;
    }
    const Agent& agent = settings_->reviewer;
    Player& player = players_
                         .try_emplace(start.seat, loop_,
                                      open_channel(loop_, agent, settings_->hosting, start.limits),
                                      settings_->game->codec(kDefaultProtocol, start.options),
                                      Player::Options{start.seat, start.limits})
                         .first->second;
    await_arrival(loop_, std::array{&player}, {&agent, 1}, settings_->hosting.connect_ms);
    player.ask(kStartUpTurn, start, {1.0 * start.limits.start_ms});
    if (const Response ready = await_all(loop_, std::array{&player})[0];
        ready.verdict != Verdict::ok) {
      throw InputError(
          fmt::format("{} cannot start: it {}", agent.name, dismiss(start.seat, ready)));
    }
    return player;
  }

  /// Ends the seat's process, and returns its fault in words.
  std::string dismiss(int seat, const Response& fault) {
    const std::string printed = players_.at(seat).output().last_lines();
    players_.erase(seat);
    return fmt::format("{}{}{}{}{}", fault.text.substr(0, fault.text.find_last_not_of(',') + 1),
                       fault.reason.empty() ? "" : ": ", fault.reason, printed.empty() ? "" : "\n",
                       printed);
  }

  const ReviewSettings* settings_;
  EventLoop loop_;
  std::map<int, Player> players_;
};

/// One thread's pass through the log.
class ReviewPass {
 public:
  explicit ReviewPass(const ReviewSettings& settings)
      : settings_(&settings), replay_(settings.log, settings.game), reviewer_(settings) {
    HeaderRecord header = replay_.header();
    header.limits = settings.limits;
    for (AgentRecord& agent : header.agents) {
      agent = {.clocked = true};
    }
    for (int seat = 0; seat < std::ssize(header.agents); ++seat) {
      views_.emplace_back(settings.game->info(), header, seat);
    }
  }

  /// Reviews the moves that `claim` grants. It is asked with each move's number among those to
  /// review.
  void run(const std::function<bool(int)>& claim, const std::function<void(Opinion)>& report) {
    for (int number = 0; !replay_.next_round().empty();) {
      const std::vector<Play> plays = replay_.next_round();
      const std::vector<Answer> round = list_of(plays, to_answer);
      for (std::size_t i = 0; i < round.size(); ++i) {
        if (round[i].action && settings_->seat.value_or(round[i].seat) == round[i].seat &&
            claim(number++)) {
          report(opinion_of(round, i, turn_of(plays[i])));
        }
      }
      for (const Answer& answer : round) {
        views_[answer.seat].forget_history();
      }
      rounds_.push_back(round);
      replay_.advance([&](const MoveRecord& move, const Effect& effect) {
        note_move(views_, {move.seat, move.action}, effect);
      });
    }
  }

 private:
  static void note_move(std::vector<SeatView>& views, const Answer& answer, const Effect& effect) {
    for (SeatView& view : views) {
      view.note({.seat = answer.seat, .action = answer.action.value_or(Json())}, effect);
    }
  }

  Opinion opinion_of(std::vector<Answer> round, std::size_t index, int turn) {
    const int seat = round[index].seat;
    Opinion opinion{.turn = turn, .seat = seat, .played = round[index].action.value_or(Json())};
    opinion.played_text = replay_.presenter().describe(seat, opinion.played);
    try {
      SeatView view = views_[seat];
      Reply reply = reviewer_.ask(view, turn, replay_.referee());
      opinion.preferred_text = replay_.presenter().describe(seat, reply.action);
      if (reply.action != opinion.played) {
        const double played = lead_after(round, seat);
        round[index].action = reply.action;
        opinion.loss = lead_after(round, seat) - played;
      }
      opinion.preferred = std::move(reply.action);
      opinion.note = head(reply.note, kMaxNoteBytes);
      opinion.numbers = std::move(reply.numbers);
    } catch (const ReviewerFault& fault) {
      opinion.fault = fault.what();
    }
    return opinion;
  }

  /// A game of its own, in the position before the log's next round.
  std::unique_ptr<Referee> branch() {
    if (std::unique_ptr<Referee> copy = replay_.referee().clone()) {
      return copy;
    }
    std::unique_ptr<Referee> referee = settings_->game->start(setup_of(replay_.header())).referee;
    for (const std::vector<Answer>& round : rounds_) {
      referee->to_move();
      for (const Answer& answer : round) {
        if (answer.action) {
          referee->check(answer.seat, *answer.action);
        }
      }
      referee->advance(round);
    }
    referee->to_move();
    return referee;
  }

  /// How far `seat` is ahead of the best other seat; in a solo game, its score. More is better.
  [[nodiscard]] double lead_of(std::vector<double> scores, int seat) const {
    const double sign = settings_->game->info().higher_is_better ? 1 : -1;
    std::ranges::transform(scores, scores.begin(), [&](double score) { return sign * score; });
    const double own = scores.at(seat);
    scores.erase(scores.begin() + seat);
    return scores.empty() ? own : own - std::ranges::max(scores);
  }

  /// The seat's lead once `round` is played and the reviewer has played on. The line ends early if
  /// the reviewer says what a position is worth.
  double lead_after(std::vector<Answer> round, int seat) {
    const std::unique_ptr<Referee> referee = branch();
    std::vector<SeatView> views = views_;
    for (const Answer& answer : round) {
      views[answer.seat].forget_history();
    }
    int turn = replay_.turn();
    for (int ahead = 0;;) {
      turn += static_cast<int>(round.size());
      const std::vector<Effect> effects = referee->advance(round);
      for (std::size_t i = 0; i < round.size(); ++i) {
        if (round[i].action) {
          note_move(views, round[i], effects.at(i));
        }
      }
      const std::vector<int> seats = referee->to_move();
      const double lead = lead_of(referee->outcome().scores, seat);
      if (seats.empty() || ahead >= settings_->ahead) {
        return lead;
      }
      round.clear();
      for (const int mover : seats) {
        Reply reply = reviewer_.ask(views[mover], turn + static_cast<int>(round.size()), *referee);
        if (reply.numbers.contains("value") && views.size() <= 2) {
          return lead + (mover == seat ? 1 : -1) * reply.numbers["value"];
        }
        round.push_back({mover, std::move(reply.action)});
        ++ahead;
      }
    }
  }

  const ReviewSettings* settings_;
  Replay replay_;
  Reviewer reviewer_;
  std::vector<SeatView> views_;
  std::vector<std::vector<Answer>> rounds_;  ///< Those played so far.
};

}  // namespace

LogSurvey survey_log(const fs::path& log, const GamePtr& game, std::optional<int> seat) {
  Replay replay(log, game);
  LogSurvey survey;
  std::set<double> rewards;
  std::optional<double> last;
  replay.seek(INT_MAX, [&](const MoveRecord& move, const Effect& effect) {
    survey.moves += seat.value_or(move.seat) == move.seat ? 1 : 0;
    if (last) {
      rewards.insert(*last);
    }
    last = effect.reward;
  });
  const auto others = static_cast<int>(replay.header().agents.size()) - 1;
  survey.usual_ahead = rewards.size() > 1 ? std::max(1, others) : kAheadToTheEnd;
  return survey;
}

std::vector<Opinion> review_match(const ReviewSettings& settings,
                                  const std::function<void(long done)>& on_progress) {
  std::mutex mutex;
  std::vector<Opinion> opinions;
  std::atomic<int> unclaimed = 0;
  const auto claim = [&](int number) {
    return unclaimed.compare_exchange_strong(number, number + 1);
  };
  const auto report = [&](Opinion opinion) {
    const std::scoped_lock lock(mutex);
    opinions.push_back(std::move(opinion));
    on_progress(std::ssize(opinions));
  };
  parallel_for(settings.jobs, settings.jobs,
               [&](int /*job*/) { ReviewPass(settings).run(claim, report); });
  std::ranges::sort(opinions, {}, &Opinion::turn);
  return opinions;
}

}  // namespace agon::judge

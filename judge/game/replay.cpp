#include "judge/game/replay.hpp"
#include "judge/log/audience.hpp"

#include <limits>

namespace agon::judge {

Replay::Replay(const fs::path& path, GamePtr game)
    : Playback(path), game_(std::move(game)), card_(game_->info(), header()) {
  with_error_prefix(reader_.where(), [&] {
    const auto seats = static_cast<int>(header().agents.size());
    require_range("the number of agents", seats, game_->info().min_seats, game_->info().max_seats);
    GameSetup setup = setup_of(header());
    setup.options = game_->resolve_options(to_assignments(header().options));
    setup.log = path;
    running_ = game_->start(setup);
  });
}

void Replay::mismatch(int turn, const std::string& what) const {
  throw LogMismatch(fmt::format("{}: turn {}: {}{}", reader_.where(), turn, what, hint()));
}

std::string Replay::hint() const {
  if (header().context.contains(kOptionsWithheld)) {
    return ". The organiser set hidden options, which this copy of the log leaves out";
  }
  return game_->is_built_in()
             ? ""
             : ". If the log is as it was written, the referee has changed, or depends on more "
               "than the seed, the options and the moves";
}

const Play* Replay::peek() {
  while (!ahead_) {
    std::optional<LogReader::Record> record = reader_.next();
    if (!record) {
      return nullptr;
    }
    if (const auto* output = std::get_if<OutputRecord>(&*record)) {
      if (on_output) {
        on_output(*output);
      }
    } else if (logged_) {
      mismatch(turn(), "the log goes on after its result");
    } else if (auto* result = std::get_if<ResultRecord>(&*record)) {
      logged_ = std::move(*result);
    } else if (auto* move = std::get_if<MoveRecord>(&*record)) {
      ahead_ = std::move(*move);
    } else if (auto* forfeit = std::get_if<ForfeitRecord>(&*record)) {
      ahead_ = std::move(*forfeit);
    }
  }
  return &*ahead_;
}

void Replay::check(Play& play, int turn, int seat) {
  if (turn_of(play) != turn || seat_of(play) != seat) {
    mismatch(turn, fmt::format("seat {} is to move, and the log has turn {} of seat {}", seat,
                               turn_of(play), seat_of(play)));
  }
  if (auto* move = std::get_if<MoveRecord>(&play)) {
    try {
      move->action = header().context.contains("imported")
                         ? referee().check_imported(seat, move->action)
                         : referee().check(seat, move->action);
    } catch (const InputError& error) {
      mismatch(turn, fmt::format("the rules refuse the action {}: {}", excerpt(dump(move->action)),
                                 error.what()));
    }
  }
}

const std::vector<Play>& Replay::next_round() {
  if (!round_.empty()) {
    return round_;
  }
  if (peek() == nullptr) {
    compare_result();
    return round_;
  }
  while (!started_ && peek() != nullptr && std::holds_alternative<ForfeitRecord>(*ahead_) &&
         turn_of(*ahead_) == kStartUpTurn) {
    round_.push_back(*std::exchange(ahead_, std::nullopt));
  }
  if (!std::exchange(started_, true) && !round_.empty()) {
    return round_;
  }
  const std::vector<int> seats = referee().to_move();
  if (seats.empty()) {
    mismatch(turn(), "the game is over, and the log goes on");
  }
  for (const int seat : seats) {
    if (peek() == nullptr) {
      round_.clear();
      compare_result();
      break;
    }
    check(*ahead_, turn() + static_cast<int>(round_.size()), seat);
    round_.push_back(*std::exchange(ahead_, std::nullopt));
  }
  return round_;
}

void Replay::advance(const MoveWatcher& each_move) {
  const std::vector<Play> round = std::exchange(round_, {});
  const std::vector<Effect> effects = card_.advance(referee(), round);
  for (std::size_t i = 0; i < round.size(); ++i) {
    const auto* move = std::get_if<MoveRecord>(&round[i]);
    if (move != nullptr && move->reward != effects[i].reward) {
      mismatch(move->turn, fmt::format("the log has reward {} and the rules give {}",
                                       number_text(move->reward), number_text(effects[i].reward)));
    }
    if (move != nullptr && each_move) {
      each_move(*move, effects[i]);
    }
  }
}

ResultRecord Replay::verify() {
  seek(std::numeric_limits<int>::max());
  if (!logged_) {
    throw LogMismatch(fmt::format("{}: turn {}: the log is cut off here: it has no result record",
                                  reader_.where(), turn()));
  }
  require_game_over();
  return *logged_;
}

void Replay::require_game_over() {
  // An imported record may stop early; a judged match may not.
  if (!referee().to_move().empty() && !header().context.contains("imported")) {
    mismatch(turn(), "the log has its result here, and the game is not over");
  }
}

void Replay::compare_result() {
  if (!logged_) {
    return;
  }
  const ResultRecord computed = computed_result();
  if (logged_->turns > computed.turns) {
    require_game_over();
  }
  const auto compare = [&](const std::string& what, const auto& logged, const auto& expected) {
    if (logged != expected) {
      throw LogMismatch(fmt::format("{}: the result has {} {} and the replay gives {}{}",
                                    reader_.where(), what, logged, expected, hint()));
    }
  };
  compare("game", logged_->game, computed.game);
  compare("seed", logged_->seed, computed.seed);
  compare("turns", logged_->turns, computed.turns);
  compare("seats", logged_->seats.size(), computed.seats.size());
  for (std::size_t seat = 0; seat < computed.seats.size(); ++seat) {
    const SeatResult& logged = logged_->seats[seat];
    const SeatResult& expected = computed.seats[seat];
    const std::string whose = fmt::format("for seat {} the ", seat);
    compare(whose + "agent", logged.agent, expected.agent);
    compare(whose + "score", logged.score, expected.score);
    compare(whose + "verdict", to_string(logged.verdict), to_string(expected.verdict));
    compare(whose + "rank", logged.rank, expected.rank);
  }
}

std::string Replay::observations() {
  std::string text;
  while (!next_round().empty()) {
    std::vector<OrderedJson> lines;
    for (const Play& play : round_) {
      if (const auto* move = std::get_if<MoveRecord>(&play)) {
        lines.push_back({{"turn", move->turn},
                         {"seat", move->seat},
                         {"before", referee().observe(move->seat)}});
      }
    }
    advance(nullptr);
    for (OrderedJson& line : lines) {
      line["after"] = referee().observe(line["seat"].get<int>());
      text += json_line(line);
    }
  }
  return text;
}

}  // namespace agon::judge

#include "judge/match/replay.hpp"
#include "judge/referee/external/game.hpp"

#include <agon/protocol/text.hpp>

#include <limits>

namespace agon {

GamePtr game_of(const LogReader& reader, const std::optional<std::string>& folder) {
  try {
    return recall_game(reader.header().game, reader.header().context, {.folder = folder});
  } catch (const InputError& error) {
    throw InputError(cat(reader.where(), ": ", error.what()));
  }
}

int turn_of(const Play& play) {
  return std::visit([](const auto& record) { return record.turn; }, play);
}

int seat_of(const Play& play) {
  return std::visit([](const auto& record) { return record.seat; }, play);
}

Replay::Replay(const fs::path& path, GamePtr game)
    : reader_(path),
      game_(game ? std::move(game) : game_of(reader_)),
      card_(game_->info(), header()) {
  try {
    const auto seats = static_cast<int>(header().agents.size());
    require_range("the number of agents", seats, game_->info().min_seats, game_->info().max_seats);
    referee_ = game_->start(game_->resolve_options(to_assignments(header().options)), header().seed,
                            seats);
  } catch (const InputError& error) {
    throw InputError(cat(reader_.where(), ": ", error.what()));
  }
}

void Replay::mismatch(int turn, const std::string& what) const {
  throw LogMismatch(cat(reader_.where(), ": turn ", turn, ": ", what, hint()));
}

std::string Replay::hint() const {
  return game_->external() == nullptr ? ""
                                      : ". If the log is as it was written, the referee has "
                                        "changed, or depends on more than "
                                        "the seed, the options and the moves";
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
    } else {
      ahead_ = std::get<ForfeitRecord>(std::move(*record));
    }
  }
  return &*ahead_;
}

void Replay::check(Play& play, int turn, int seat) {
  if (turn_of(play) != turn || seat_of(play) != seat) {
    mismatch(turn, cat("seat ", seat, " is to move, and the log has turn ", turn_of(play),
                       " of seat ", seat_of(play)));
  }
  if (auto* move = std::get_if<MoveRecord>(&play)) {
    try {
      move->action = header().context.contains("imported")
                         ? referee_->check_imported(seat, move->action)
                         : referee_->check(seat, move->action);
    } catch (const InputError& error) {
      mismatch(turn, cat("the rules refuse the action ", excerpt(dump(move->action)), ": ",
                         error.what()));
    }
  }
}

const std::vector<Play>& Replay::next_round() {
  if (!round_.empty() || peek() == nullptr) {
    return round_;
  }
  while (!started_ && peek() != nullptr && std::holds_alternative<ForfeitRecord>(*ahead_) &&
         turn_of(*ahead_) == kStartUpTurn) {
    round_.push_back(*std::exchange(ahead_, std::nullopt));
  }
  if (!std::exchange(started_, true) && !round_.empty()) {
    return round_;
  }
  const std::vector<int> seats = referee_->to_move();
  if (seats.empty()) {
    mismatch(turn(), "the game is over, and the log goes on");
  }
  for (const int seat : seats) {
    if (peek() == nullptr) {
      round_.clear();
      break;
    }
    check(*ahead_, turn() + static_cast<int>(round_.size()), seat);
    round_.push_back(*std::exchange(ahead_, std::nullopt));
  }
  return round_;
}

void Replay::advance(const MoveWatcher& each_move) {
  const std::vector<Play> round = std::exchange(round_, {});
  const std::vector<Effect> effects = card_.advance(*referee_, round);
  for (std::size_t i = 0; each_move && i < round.size(); ++i) {
    if (const auto* move = std::get_if<MoveRecord>(&round[i])) {
      each_move(*move, effects[i]);
    }
  }
}

void Replay::seek(int turn, const MoveWatcher& each_move) {
  while (!next_round().empty() && turn_of(round_.back()) < turn) {
    advance(each_move);
  }
}

ResultRecord Replay::verify() {
  seek(std::numeric_limits<int>::max(), [&](const MoveRecord& move, const Effect& effect) {
    if (move.reward != effect.reward) {
      mismatch(move.turn, cat("the log has reward ", number_text(move.reward),
                              " and the rules give ", number_text(effect.reward)));
    }
  });
  if (!logged_) {
    throw LogMismatch(cat(reader_.where(), ": turn ", turn(),
                          ": the log is cut off here: it has no result record"));
  }
  // An imported record may stop early; a judged match may not.
  if (!referee_->to_move().empty() && !header().context.contains("imported")) {
    mismatch(turn(), "the log has its result here, and the game is not over");
  }
  const ResultRecord computed = computed_result();
  const auto compare = [&](const std::string& what, const std::string& logged,
                           const std::string& expected) {
    if (logged != expected) {
      throw LogMismatch(cat(reader_.where(), ": the result has ", what, ' ', logged,
                            " and the replay gives ", expected, hint()));
    }
  };
  compare("game", logged_->game, computed.game);
  compare("seed", logged_->seed, computed.seed);
  compare("turns", cat(logged_->turns), cat(computed.turns));
  compare("seats", cat(logged_->seats.size()), cat(computed.seats.size()));
  for (std::size_t seat = 0; seat < computed.seats.size(); ++seat) {
    const SeatResult& logged = logged_->seats[seat];
    const SeatResult& expected = computed.seats[seat];
    const std::string whose = cat("for seat ", seat, " the ");
    compare(whose + "agent", logged.agent, expected.agent);
    compare(whose + "score", number_text(logged.score), number_text(expected.score));
    compare(whose + "verdict", cat(to_string(logged.verdict)), cat(to_string(expected.verdict)));
    compare(whose + "rank", cat(logged.rank), cat(expected.rank));
  }
  return *logged_;
}

}  // namespace agon

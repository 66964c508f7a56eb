#include <agon/play.hpp>
#include <agon/protocol/log_records.hpp>
#include <agon/protocol/text.hpp>

#include <cerrno>
#include <cstdio>
#include <ctime>

namespace agon::detail {
namespace {

std::string utc_time() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
#ifdef _WIN32
  ::gmtime_s(&parts, &now);
#else
  ::gmtime_r(&now, &parts);
#endif
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts);
  return text.data();
}

}  // namespace

MatchBase::MatchBase(const GameInfo& info, const Assignments& options)
    : MatchBase(info, resolve(info.options, options, "option"), Json{{"in_process", true}}) {}

MatchBase::MatchBase(GameInfo info, const Json& options, const Json& context)
    : info_(std::move(info)),
      options_(std::make_shared<const Json>(options)),
      context_(std::make_shared<const Json>(context)) {
  limits = {.move_ms = info_.move_ms};
}

struct PlayLog::State {
  const MatchBase* match = nullptr;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{nullptr, &std::fclose};
  std::string text;
  ResultRecord result;

  void write(const std::string& line) {
    if (match->keep_log) {
      text += line;
    }
    if (file && std::fwrite(line.data(), 1, line.size(), file.get()) != line.size()) {
      throw HostError("cannot write " + printable(match->log), errno);
    }
  }
};

PlayLog::PlayLog(const MatchBase& match, int seats)
    : state_(std::make_unique<State>(State{&match})) {
  HeaderRecord header{.game = match.info().name,
                      .seed = std::to_string(match.seed),
                      .options = match.options_json(),
                      .limits = match.limits,
                      .started = utc_time(),
                      .context = match.context()};
  state_->result = {header.game, header.seed};
  for (int seat = 0; seat < seats; ++seat) {
    const std::string name =
        seat < std::ssize(match.names) ? match.names[seat] : cat("seat ", seat);
    header.agents.push_back({.name = name, .spec = name, .timing = "wall"});
    state_->result.seats.push_back({.agent = name});
  }
  if (!match.log.empty()) {
    state_->file.reset(std::fopen(match.log.c_str(), match.force ? "we" : "wxe"));
    if (const int error = errno; !state_->file) {
      throw InputError(cat("cannot create ", printable(match.log), ": ",
                           std::generic_category().message(error),
                           error == EEXIST ? ". Choose another name, or set `force`" : ""));
    }
  }
  state_->write(to_line(header));
}

PlayLog::~PlayLog() = default;

void PlayLog::add_move(const Turn& turn, const std::function<void(Json&)>& write_action,
                       double reward) {
  const std::chrono::duration<double, std::milli> used = Deadline::Clock::now() - turn.received;
  MoveRecord move{.turn = turn.number,
                  .seat = turn.seat,
                  .reward = reward,
                  .ms = used.count(),
                  .note = std::string(head(turn.note, kMaxNoteBytes)),
                  .numbers = turn.numbers};
  write_action(move.action);
  SeatResult& seat = state_->result.seats.at(turn.seat);
  seat.think_ms += move.ms;
  seat.max_move_ms = std::max(seat.max_move_ms, move.ms);
  state_->write(to_line(move));
}

void PlayLog::finish(PlayResult& result) {
  ResultRecord& record = state_->result;
  record.turns = result.turns;
  for (std::size_t seat = 0; seat < record.seats.size(); ++seat) {
    record.seats[seat].score = result.scores[seat];
    record.seats[seat].rank = result.ranks[seat];
  }
  if (const std::optional<int> seat = result.forfeited) {
    record.seats[*seat].verdict = Verdict::illegal;
    record.seats[*seat].detail = result.detail;
    state_->write(to_line(ForfeitRecord{result.turns, *seat, Verdict::illegal, result.detail}));
  }
  state_->write(to_line(record));
  if (state_->file && std::fflush(state_->file.get()) != 0) {
    throw HostError("cannot write " + printable(state_->match->log), errno);
  }
  result.log = std::move(state_->text);
}

Deadline::Clock::time_point coarse_now() {
#ifdef CLOCK_MONOTONIC_COARSE
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return Deadline::Clock::time_point(std::chrono::seconds(now.tv_sec) +
                                     std::chrono::nanoseconds(now.tv_nsec));
#else
  return Deadline::Clock::now();
#endif
}

void rank_seats(PlayResult& result, bool higher_is_better, std::optional<int> tie_winner) {
  const auto merit = [&](int seat) {
    return std::tuple(result.forfeited != seat,
                      higher_is_better ? result.scores[seat] : -result.scores[seat],
                      tie_winner == seat);
  };
  result.ranks.assign(result.scores.size(), 1);
  for (int seat = 0; seat < std::ssize(result.scores); ++seat) {
    for (int other = 0; other < std::ssize(result.scores); ++other) {
      result.ranks[seat] += merit(other) > merit(seat) ? 1 : 0;
    }
  }
}

}  // namespace agon::detail

#include "judge/game/saiblo/dialect.hpp"

#include <agon/protocol/limits.hpp>
#include <agon/settings.hpp>

namespace agon::judge::saiblo {
namespace {

constexpr double kMaxSeconds = 86'400;
constexpr double kMaxScore = 1e15;

/// Several end states may have one verdict. The judger then reports the first of them.
constexpr std::array<std::pair<std::string_view, Verdict>, 10> kEndStates{{
    {"OK", Verdict::ok},
    {"RE", Verdict::crash},
    {"TLE", Verdict::timeout},
    {"OLE", Verdict::output},
    {"MLE", Verdict::memory},
    {"IA", Verdict::illegal},
    {"EXIT", Verdict::crash},
    {"STLE", Verdict::timeout},
    {"UE", Verdict::crash},
    {"CANCEL", Verdict::crash},
}};

int checked_seat(std::int64_t seat, int seats) {
  require_range("a seat", seat, 0, seats - 1);
  return static_cast<int>(seat);
}

std::vector<int> seats_field(const Json& json, const char* key, int seats) {
  std::vector<int> numbers = ints_field(json, key);
  for (const int seat : numbers) {
    checked_seat(seat, seats);
  }
  return numbers;
}

double score_field(const Json& json, const std::string& key) {
  const double score = number_field(json, key);
  if (std::abs(score) > kMaxScore) {
    throw InputError("a score must be from -1e15 to 1e15");
  }
  return score;
}

/// The protocol puts JSON inside strings. A value that is not inside a string is accepted too.
Json inner_json(const Json& json, const char* key) {
  const Json& value = field(json, key);
  return value.is_string() ? parse_json(value.get_ref<const std::string&>()) : value;
}

NewLimits read_limits(const Json& json) {
  NewLimits limits;
  if (has_field(json, "time")) {
    const double seconds = number_field(json, "time");
    if (seconds <= 0) {
      throw InputError("\"time\" must be above 0");
    }
    limits.time_ms = std::min(seconds, kMaxSeconds) * 1000;
  }
  if (has_field(json, "length")) {
    limits.length = static_cast<std::size_t>(
        std::clamp(number_field(json, "length"), 0.0, static_cast<double>(kMaxLineBytes)));
  }
  return limits;
}

Round read_round(const Json& json, int seats) {
  Round round{int_field(json, "state"), seats_field(json, "listen", seats)};
  const std::vector<int> players = seats_field(json, "player", seats);
  std::vector<std::string> contents = strings_field(json, "content");
  if (players.size() != contents.size()) {
    throw InputError(R"("player" and "content" differ in length)");
  }
  for (std::size_t i = 0; i < players.size(); ++i) {
    round.deliveries.push_back({players[i], std::move(contents[i])});
  }
  return round;
}

GameOver read_game_over(const Json& json, int seats) {
  GameOver over;
  const Json scores = inner_json(json, "end_info");
  for (int seat = 0; seat < seats; ++seat) {
    over.scores.push_back(score_field(scores, std::to_string(seat)));
  }
  if (has_field(json, "end_state")) {
    over.end_states = strings_field({{"end_state", inner_json(json, "end_state")}}, "end_state");
    require_range("the number of end states", std::ssize(over.end_states), seats, seats);
    std::ranges::for_each(over.end_states, verdict_of);
  }
  return over;
}

class FramedDialect final : public Dialect {
 public:
  explicit FramedDialect(int seats) : seats_(seats) {}

  [[nodiscard]] Traits traits() const override { return {}; }

  std::string greeting(const std::vector<bool>& started, const Json& config,
                       const std::string& replay) override {
    // With a newline, so that a logic that reads lines fails at once instead of waiting.
    return json_line(
        {{"player_list", json_list(started, [](bool is_there) { return int{is_there}; })},
         {"player_num", seats_},
         {"config", config},
         {"replay", replay}});
  }

  LogicMessage read(const Frame& frame) override { return read_logic_message(frame, seats_); }

  std::string on_message(int seat, const std::string& body, double ms) override {
    return json_text({{"player", seat}, {"content", body}, {"time", std::llround(ms)}});
  }

  std::string on_fault(int seat, int state, Verdict verdict) override {
    constexpr std::array kNames{"runError", "timeOutError", "outputLimitError"};
    const int code = int{verdict == Verdict::timeout} + 2 * int{verdict == Verdict::output};
    const std::string fault = json_text(
        {{"player", seat}, {"state", state}, {"error", code}, {"error_log", kNames.at(code)}});
    return json_text({{"player", kJudger}, {"content", fault}});
  }

 private:
  int seats_;
};

/// JSON lines, in which the logic gets all answers to a request at once.
class UniformDialect final : public Dialect {
 public:
  explicit UniformDialect(int seats) : seats_(seats), responses_(seats) {}

  [[nodiscard]] Traits traits() const override {
    return {Framing::lines, Framing::lines, kMaxLineBytes, /*in_step=*/true};
  }

  std::string greeting(const std::vector<bool>& /*started*/, const Json& config,
                       const std::string& /*replay*/) override {
    return json_text({{"initdata", config}});
  }

  LogicMessage read(const Frame& frame) override {
    LogicMessage message = read_uniform_message(frame.body, seats_);
    if (auto* round = std::get_if<Round>(&message)) {
      round->state = ++rounds_;
      awaited_ = round->listen.size();
      answers_ = Json::object();
    }
    return message;
  }

  std::string on_message(int seat, const std::string& body, double /*ms*/) override {
    responses_[seat] = field(parse_json(body, kMaxReplyDepth), "response");
    return note(seat, Verdict::ok);
  }

  std::string on_fault(int seat, int /*state*/, Verdict verdict) override {
    return note(seat, verdict);
  }

 private:
  /// A failed AI's last response is repeated, since typed logics cannot read a null there.
  std::string note(int seat, Verdict verdict) {
    answers_[std::to_string(seat)] = {{"verdict", end_state_of(verdict)},
                                      {"response", responses_[seat]}};
    return answers_.size() == awaited_ ? json_text({{"log", answers_}}) : "";
  }

  int seats_;
  std::vector<Json> responses_;
  int rounds_ = 0;
  std::size_t awaited_ = 0;
  Json answers_ = Json::object();
};

}  // namespace

LogicMessage read_logic_message(const Frame& frame, int seats) {
  if (frame.target != kJudger) {
    return MessageToSeat{checked_seat(frame.target, seats), frame.body};
  }
  const Json json = parse_json(frame.body);
  if (!json.contains("state") && json.contains("watch")) {
    return Watch{};
  }
  if (!json.contains("state") && json.contains("action")) {
    if (json["action"] != "request_end_state") {
      throw InputError("the only action is request_end_state");
    }
    return EndStateRequest{};
  }
  const int state = int_field(json, "state");
  if (state < -1) {
    throw InputError("\"state\" must be -1 or more");
  }
  if (state == -1) {
    return read_game_over(json, seats);
  }
  return state == 0 ? LogicMessage(read_limits(json)) : read_round(json, seats);
}

LogicMessage read_uniform_message(std::string_view line, int seats) {
  const Json json = parse_json(line);
  const std::string& command = string_field(json, "command");
  const Json& content = field(json, "content");
  if (command == "finish") {
    GameOver over;
    for (int seat = 0; seat < seats; ++seat) {
      const Json& result = field(content, std::to_string(seat));
      over.scores.push_back(score_field(result, "score"));
      over.end_states.emplace_back(string_field(result, "state") == "OK" ? "OK" : "IA");
    }
    return over;
  }
  Round round;
  for (int seat = 0; seat < seats; ++seat) {
    if (const auto request = content.find(std::to_string(seat)); request != content.end()) {
      round.listen.push_back(seat);
      round.deliveries.push_back({seat, dump(*request) + '\n'});
    }
  }
  if (command != "request" || round.listen.empty() || round.listen.size() != content.size()) {
    throw InputError(
        fmt::format(R"(expected "finish", or a "request" for seats from "0" to "{}")", seats - 1));
  }
  return round;
}

std::string_view end_state_of(Verdict verdict) {
  const auto* found =
      std::ranges::find(kEndStates, verdict, &decltype(kEndStates)::value_type::second);
  return found != kEndStates.end() ? found->first : "RE";
}

Verdict verdict_of(std::string_view end_state) {
  const auto* found =
      std::ranges::find(kEndStates, end_state, &decltype(kEndStates)::value_type::first);
  if (found == kEndStates.end()) {
    throw InputError("unknown end state " + excerpt(end_state));
  }
  return found->second;
}

std::string end_state_report(const std::vector<Verdict>& verdicts) {
  return json_text({{"end_state", json_text(json_list(verdicts, end_state_of))}});
}

std::unique_ptr<Dialect> make_dialect(bool uniform, int seats) {
  if (uniform) {
    return std::make_unique<UniformDialect>(seats);
  }
  return std::make_unique<FramedDialect>(seats);
}

}  // namespace agon::judge::saiblo

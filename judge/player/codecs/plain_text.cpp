// Agents that speak lines of plain text: those of a game with `agent_protocols = ["text"]`, and
// engines for chess (UCI) and Go (GTP). For an engine, an observation has `moves`, the whole game
// in the engine's notation, and an action is {"uci": MOVE} or {"gtp": MOVE}.
#include "judge/player/codecs/line_codec.hpp"

#include <sstream>

namespace agon::judge {
namespace {

/// The share of its time that an engine is told to use, since engines overrun a little.
constexpr double kEngineShare = 0.7;

class PlainTextCodec : public LineCodec {
 public:
  std::optional<std::string> encode(const Request& request) final {
    taken_bytes_ = 0;
    if (const auto* turn = std::get_if<TurnMessage>(&request)) {
      try {
        return ask(*turn);
      } catch (const InputError& error) {
        throw GameError(fmt::format("the observation does not suit an agent that speaks text: {}",
                                    error.what()));
      }
    }
    const auto* start = std::get_if<StartMessage>(&request);
    return start != nullptr ? greet(*start) : std::nullopt;
  }

  std::optional<Response> decode(std::string_view bytes, CapturedOutput& output) final {
    lines_.append(bytes);
    while (const auto line = lines_.next()) {
      if (auto response = take(*line, output)) {
        return taken_bytes_ > kMaxLineBytes ? too_long() : response;
      }
    }
    return taken_bytes_ + lines_.rest().size() > kMaxLineBytes ? too_long() : std::nullopt;
  }

  [[nodiscard]] std::string advice(Verdict /*verdict*/) const final {
    return "It must keep running, and answer each turn in time, in whole lines on standard output "
           "that it flushes. Other text belongs on standard error.";
  }

 protected:
  virtual std::optional<std::string> greet(const StartMessage& start) = 0;
  virtual std::string ask(const TurnMessage& turn) = 0;
  /// Gives the response, if this line completes it.
  virtual std::optional<Response> take(std::string_view line, CapturedOutput& output) = 0;

  /// A line that becomes part of the action, with bytes that are not UTF-8 replaced.
  Json checked_line(std::string_view line) {
    taken_bytes_ += line.size() + 1;
    return parse_json(dump(Json(line)));
  }

 private:
  static std::optional<Response> too_long() {
    return Response{Verdict::output,
                    fmt::format("wrote an answer of more than {} MiB", kMaxLineBytes >> 20U)};
  }

  std::size_t taken_bytes_ = 0;
};

/// An observation is {"input": TEXT, "lines": N}, and the action is the agent's next N lines.
class TextCodec final : public PlainTextCodec {
 protected:
  std::optional<std::string> greet(const StartMessage& /*start*/) override { return std::nullopt; }

  std::string ask(const TurnMessage& turn) override {
    wanted_ = field_or(turn.observation, "lines", int_field, 1);
    marker_ = trim(field_or(turn.observation, "until", string_field, std::string()));
    return string_field(turn.observation, "input");
  }

  std::optional<Response> take(std::string_view line, CapturedOutput& /*output*/) override {
    const bool is_marker = !marker_.empty() && trim(line) == marker_;
    if (!is_marker) {
      answer_.push_back(checked_line(line));
    }
    if (marker_.empty() ? std::ssize(answer_) < wanted_ : !is_marker) {
      return std::nullopt;
    }
    return Response{.reply = {.action = std::exchange(answer_, Json::array())}};
  }

 private:
  int wanted_ = 1;
  std::string marker_;  ///< The line that ends an answer. If it is empty, lines are counted.
  Json answer_ = Json::array();
};

class UciCodec final : public PlainTextCodec {
 protected:
  std::optional<std::string> greet(const StartMessage& start) override {
    return fmt::format("uci\nsetoption name Threads value {}\nucinewgame\nisready\n",
                       start.limits.cores);
  }

  std::string ask(const TurnMessage& turn) override {
    is_playing_ = true;
    const std::string moves = join(strings_field(turn.observation, "moves"), " ");
    return fmt::format("position startpos{}{}\ngo movetime {}\n", moves.empty() ? "" : " moves ",
                       moves, std::max(1, static_cast<int>(kEngineShare * turn.time_ms)));
  }

  std::optional<Response> take(std::string_view line, CapturedOutput& output) override {
    std::array<std::string, 2> words;
    std::istringstream(std::string(line)) >> words[0] >> words[1];
    if (!is_playing_ && words[0] == "readyok") {
      return Response();
    }
    if (is_playing_ && words[0] == "bestmove" && !words[1].empty()) {
      return Response{.reply = {.action = {{"uci", checked_line(words[1])}},
                                .note = std::exchange(analysis_, "")}};
    }
    if (words[0] != "info") {
      output.add(fmt::format("{}\n", line));
    } else if (line.find(" score ") != std::string_view::npos) {
      analysis_ = printable(head(line.substr(0, line.find(" pv ")), kMaxNoteBytes));
    }
    return std::nullopt;
  }

 private:
  bool is_playing_ = false;
  std::string analysis_;
};

/// Commands are sent several at once, and each gets one answer that starts with "=" or "?".
class GtpCodec final : public PlainTextCodec {
 protected:
  std::optional<std::string> greet(const StartMessage& start) override {
    // GTP has only whole seconds. So a shorter time is given as one second for several stones.
    const double seconds = kEngineShare * start.limits.move_ms / 1000;
    time_ = fmt::format("{} {}", std::max(1, static_cast<int>(seconds)),
                        static_cast<int>(std::ceil(1 / seconds)));
    return queue({fmt::format("boardsize {}", int_field(start.options, "board_size")),
                  "clear_board", fmt::format("komi {}", number_field(start.options, "komi")),
                  "time_settings 0 " + time_});
  }

  std::string ask(const TurnMessage& turn) override {
    const auto colour = [](std::size_t move) { return move % 2 == 0 ? "black" : "white"; };
    const std::vector<std::string> moves = strings_field(turn.observation, "moves");
    std::vector<std::string> commands;
    for (; known_moves_ < moves.size(); ++known_moves_) {
      commands.push_back(fmt::format("play {} {}", colour(known_moves_), moves[known_moves_]));
    }
    commands.push_back(fmt::format("time_left {} {}", colour(known_moves_), time_));
    commands.push_back(fmt::format("genmove {}", colour(known_moves_++)));
    return queue(std::move(commands));
  }

  std::string queue(std::vector<std::string> commands) {
    answered_ = 0;
    commands_ = std::move(commands);
    return join(commands_, "\n") + '\n';
  }

  std::optional<Response> take(std::string_view line, CapturedOutput& output) override {
    if (answered_ == commands_.size() || !(line.starts_with('=') || line.starts_with('?'))) {
      output.add(trim(line).empty() ? "" : fmt::format("{}\n", line));
      return std::nullopt;
    }
    const std::string& command = commands_[answered_++];
    // An engine need not know the commands about time.
    if (line.starts_with('?') && !command.starts_with("time_")) {
      return Response{Verdict::protocol, "answered " + excerpt(line),
                      "it must accept " + excerpt(command)};
    }
    if (answered_ < commands_.size()) {
      return std::nullopt;
    }
    return Response{.reply = {.action = {{"gtp", checked_line(lower_case(trim(line.substr(1))))}}}};
  }

 private:
  std::string time_;  ///< Seconds, and the number of stones to play in them.
  std::vector<std::string> commands_;
  std::size_t answered_ = 0;
  std::size_t known_moves_ = 0;
};

}  // namespace

std::unique_ptr<Codec> make_plain_text_codec(const std::string& protocol, const Json& options) {
  if (protocol == "text") {
    return std::make_unique<TextCodec>();
  }
  if (protocol == "uci") {
    if (field_or(options, "chess960", bool_field, false)) {
      throw InputError("a UCI engine plays from the usual position; leave out chess960");
    }
    return std::make_unique<UciCodec>();
  }
  if (field_or(options, "handicap", int_field, 0) != 0) {
    throw InputError("a GTP engine plays from the empty board; leave out handicap");
  }
  return std::make_unique<GtpCodec>();
}

}  // namespace agon::judge

#include "judge/player/codecs/line_codec.hpp"
#include "judge/player/codecs/plain_text.hpp"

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

class TextCodec final : public PlainTextCodec {
 protected:
  std::optional<std::string> greet(const StartMessage& /*start*/) override { return std::nullopt; }

  std::string ask(const TurnMessage& turn) override {
    wanted_ = field_or(turn.observation, "lines", int_field, 1);
    return string_field(turn.observation, "input");
  }

  std::optional<Response> take(std::string_view line, CapturedOutput& /*output*/) override {
    answer_.push_back(checked_line(line));
    if (std::ssize(answer_) < wanted_) {
      return std::nullopt;
    }
    return Response{.reply = {.action = std::exchange(answer_, {})}};
  }

 private:
  int wanted_ = 1;
  Json answer_;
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
    const auto words = split(trim(line), ' ');
    if (!is_playing_ && words[0] == "readyok") {
      return Response();
    }
    if (is_playing_ && words[0] == "bestmove" && words.size() > 1) {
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
    // The time is in whole seconds, for one stone. An engine need not know that command.
    return queue(
        {fmt::format("boardsize {}", int_field(start.options, "board_size")), "clear_board",
         fmt::format("komi {}", number_field(start.options, "komi")),
         fmt::format("time_settings 0 {} 1",
                     std::max(1, static_cast<int>(kEngineShare * start.limits.move_ms) / 1000))});
  }

  std::string ask(const TurnMessage& turn) override {
    const auto colour = [](std::size_t move) { return move % 2 == 0 ? "black" : "white"; };
    const std::vector<std::string> moves = strings_field(turn.observation, "moves");
    std::vector<std::string> commands;
    for (; known_moves_ < moves.size(); ++known_moves_) {
      commands.push_back(fmt::format("play {} {}", colour(known_moves_), moves[known_moves_]));
    }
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
    if (line.starts_with('?') && !command.starts_with("time_settings")) {
      return Response{Verdict::protocol, "answered " + excerpt(line),
                      "it must accept " + excerpt(command)};
    }
    if (answered_ < commands_.size()) {
      return std::nullopt;
    }
    return Response{.reply = {.action = {{"gtp", checked_line(lower_case(trim(line.substr(1))))}}}};
  }

 private:
  std::vector<std::string> commands_;
  std::size_t answered_ = 0;
  std::size_t known_moves_ = 0;
};

}  // namespace

std::unique_ptr<Codec> make_text_codec() { return std::make_unique<TextCodec>(); }

std::unique_ptr<Codec> make_uci_codec(const Json& options) {
  if (field_or(options, "chess960", bool_field, false)) {
    throw InputError("a UCI engine plays from the usual position; leave out chess960");
  }
  return std::make_unique<UciCodec>();
}

std::unique_ptr<Codec> make_gtp_codec(const Json& options) {
  if (field_or(options, "handicap", int_field, 0) != 0) {
    throw InputError("a GTP engine plays from the empty board; leave out handicap");
  }
  return std::make_unique<GtpCodec>();
}

}  // namespace agon::judge

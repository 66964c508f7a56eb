#include "judge/player/codecs/line_codec.hpp"

namespace agon::judge {
namespace {

class JsonLinesCodec final : public LineCodec {
 public:
  std::optional<std::string> encode(const Request& request) override {
    if (const auto* turn = std::get_if<TurnMessage>(&request)) {
      turn_ = turn->turn;
      return to_line(*turn);
    }
    const auto* start = std::get_if<StartMessage>(&request);
    is_offered_ = start != nullptr ? start->keep_alive : std::get<EndMessage>(request).keep_alive;
    turn_ = is_offered_ ? kStartUpTurn : turn_;  // The answer is "ready" again.
    return start != nullptr ? to_line(*start) : to_line(std::get<EndMessage>(request));
  }

  std::optional<Response> decode(std::string_view bytes, CapturedOutput& output) override {
    lines_.append(bytes);
    std::optional<std::string_view> line;
    while ((line = lines_.next()) && !is_message(*line) && line->size() <= kMaxLineBytes) {
      output.add(fmt::format("{}\n", *line));
    }
    // An unfinished line may hold one byte more: the CR of its line end.
    if (line ? line->size() > kMaxLineBytes : lines_.rest().size() > kMaxLineBytes + 1) {
      return Response{Verdict::output,
                      fmt::format("wrote a line of more than {} MiB to its standard output",
                                  kMaxLineBytes >> 20U)};
    }
    return line ? std::optional(read(*line)) : std::nullopt;
  }

  [[nodiscard]] std::string advice(Verdict verdict) const override {
    switch (verdict) {
      case Verdict::timeout:
        return "Answer `start` with {\"ready\":true} and each `turn` within its time_ms: one line "
               "that starts with \"{\" and ends with a newline, on standard output, followed by a "
               "flush. If it used much CPU time, think less, and do slow set-up before `ready`.";
      case Verdict::crash:
        return "An agent must keep running, and keep its input and output open, until the `end` "
               "message. `agon debug` puts it in a logged position again.";
      case Verdict::output:
        return "End every line with a newline, and send long texts to standard error.";
      case Verdict::protocol:
        return "A line that starts with \"{\" must be the expected message: {\"ready\":true} "
               "first, then {\"turn\":N,\"action\":...} with the N of the question, once. Write it "
               "with a JSON library, and print anything else that starts with \"{\" to standard "
               "error.";
      default: return "";
    }
  }

 private:
  [[nodiscard]] Response read(std::string_view line) const {
    try {
      if (turn_ != kStartUpTurn) {
        return {.reply = read_reply(line, turn_)};
      }
      read_ready(line);
      return {.keep_alive = is_offered_ && says_keep_alive(parse_json(line))};
    } catch (const InputError& error) {
      return {Verdict::protocol, "sent " + excerpt(line), error.what()};
    }
  }

  int turn_ = kStartUpTurn;
  bool is_offered_ = false;  ///< Whether the last start or end message offered keep-alive.
};

}  // namespace

std::unique_ptr<Codec> make_json_lines_codec() { return std::make_unique<JsonLinesCodec>(); }

}  // namespace agon::judge

// The protocol of an AI that was written for Saiblo's Elimination contest, for the built-in game.
#include "judge/player/codecs/saiblo_frames.hpp"

namespace agon::judge::saiblo {
namespace {

// The contest's settings, which its protocol does not send.
constexpr int kSize = 20;
constexpr int kColors = 5;
constexpr std::size_t kMaxMessageBytes = 1024;

class EliminationCodec final : public FrameCodec {
 public:
  EliminationCodec() : FrameCodec(Framing::sized, kMaxMessageBytes) {}

  std::optional<std::string> encode(const Request& request) override {
    if (const auto* start = std::get_if<StartMessage>(&request)) {
      start_ = *start;
    }
    const auto* turn = std::get_if<TurnMessage>(&request);
    if (turn == nullptr) {
      return std::nullopt;
    }
    std::string text;
    if (!std::exchange(greeted_, true)) {
      text = fmt::format("{} {}\n", string_field(turn->observation, "seed"), start_.seat);
    }
    for (const PublicMove& move : turn->history) {
      if (const int swap = move.action.get<int>(); move.seat != start_.seat) {
        text += fmt::format("{} {} {} {}\n", swap / (kSize * kSize * kSize),
                            swap / (kSize * kSize) % kSize, swap / kSize % kSize, swap % kSize);
      }
    }
    return text;
  }

  std::optional<Response> decode(std::string_view bytes, CapturedOutput& output) override {
    std::optional<Response> response = FrameCodec::decode(bytes, output);
    if (response && response->verdict == Verdict::ok) {
      response->reply.action = read_swap(response->text);
    }
    return response;
  }

  /// The platform gives the match's first move twice the time, and its AIs may count on that.
  [[nodiscard]] double bonus_ms(int turn) const override {
    return turn == 0 ? start_.limits.move_ms : 0;
  }

 private:
  StartMessage start_;
  bool greeted_ = false;
};

}  // namespace

std::unique_ptr<Codec> make_elimination_codec(const std::string& game, const Json& options) {
  if (game != "elimination") {
    throw InputError(
        R"(with protocol = "saiblo" it can play only the built-in elimination and Saiblo games)");
  }
  if (field(options, "size") != kSize || field(options, "colors") != kColors) {
    throw InputError(
        fmt::format("Saiblo's protocol cannot tell it of any board but the contest's. Play with "
                    "size={} and colors={}",
                    kSize, kColors));
  }
  return std::make_unique<EliminationCodec>();
}

Json read_swap(std::string_view body) {
  Json coords = Json::array();
  for (const std::string_view word : split(trim(body), ' ')) {
    const auto number = parse_number<int>(word);
    if (!number) {
      return body;
    }
    coords.push_back(*number);
  }
  return coords;
}

}  // namespace agon::judge::saiblo

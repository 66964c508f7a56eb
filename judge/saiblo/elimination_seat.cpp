#include "judge/saiblo/elimination_seat.hpp"
#include "judge/saiblo/frames.hpp"
#include "judge/saiblo/idle_watch.hpp"

#include <agon/protocol/messages.hpp>
#include <agon/protocol/text.hpp>

namespace agon::saiblo {
namespace {

// The contest's settings, which its protocol leaves unsaid.
constexpr int kSize = 20;
constexpr int kColors = 5;
constexpr std::size_t kMaxMessageBytes = 1024;

/// One that never comes to rest is declared ready while there is still time.
constexpr double kWarmUpShare = 0.8;

class EliminationSeat final : public Seat {
 public:
  explicit EliminationSeat(std::unique_ptr<Seat> ai) : ai_(std::move(ai)) {}

  bool arrived() override { return ai_->arrived(); }
  Usage usage() override { return ai_->usage(); }
  Usage end_turn() override { return ai_->end_turn(); }
  bool flush() override { return ai_->flush(); }
  std::string_view read_errors(bool insist) override { return ai_->read_errors(insist); }
  [[nodiscard]] std::string_view overflow() const override { return overflow_; }
  bool hung_up() override { return ai_->hung_up(); }
  std::string describe_hang_up() override { return ai_->describe_hang_up(); }
  /// The platform sends no end message, and never closes an AI's input.
  bool close() override { return true; }

  void begin_turn(std::string_view bytes) override {
    Json message = parse_json(bytes);
    turn_.reset();
    if (message["type"] == "start") {
      const StartMessage start = read_start(message);
      seat_ = start.seat;
      ready_by_ = after_ms(Clock::now(), kWarmUpShare * start.limits.start_ms);
      warming_up_.emplace();
      ai_->begin_turn("");
    } else if (message["type"] == "turn") {
      ai_->begin_turn(news_of(read_turn(std::move(message))));
    }
  }

  std::string_view read(bool insist) override {
    if (warming_up_ && (warming_up_->is_idle(ai_->usage()) || Clock::now() >= ready_by_)) {
      warming_up_.reset();
      return kReadyLine;
    }
    if (!turn_) {
      return {};
    }
    try {
      std::optional<Frame> frame = frames_.next(kMaxMessageBytes);
      if (!frame) {
        frames_.append(ai_->read(insist));
        frame = frames_.next(kMaxMessageBytes);
      }
      reply_ = frame ? to_line(Reply{*std::exchange(turn_, {}), read_swap(frame->body)}) : "";
      return reply_;
    } catch (const InputError& error) {
      overflow_ = error.what();
      turn_.reset();
      return {};
    }
  }

 private:
  std::string news_of(const TurnMessage& message) {
    turn_ = message.turn;
    std::string text;
    if (!std::exchange(greeted_, true)) {
      text = cat(string_field(message.observation, "seed"), ' ', seat_, '\n');
    }
    for (const PublicMove& move : message.history) {
      if (const int swap = move.action.get<int>(); move.seat != seat_) {
        text += cat(swap / (kSize * kSize * kSize), ' ', swap / (kSize * kSize) % kSize, ' ',
                    swap / kSize % kSize, ' ', swap % kSize, '\n');
      }
    }
    return text;
  }

  std::unique_ptr<Seat> ai_;
  FrameReader frames_{Framing::sized};
  int seat_ = 0;
  std::optional<IdleWatch> warming_up_;
  Instant ready_by_;
  bool greeted_ = false;
  std::optional<int> turn_;  ///< While an answer is awaited.
  std::string reply_;
  std::string overflow_;
};

}  // namespace

std::unique_ptr<Seat> as_elimination_agent(std::unique_ptr<Seat> ai) {
  return std::make_unique<EliminationSeat>(std::move(ai));
}

std::string elimination_objection(const std::string& game, const Json& options) {
  if (game != "elimination") {
    return R"(with protocol = "saiblo" it can play only the built-in elimination and Saiblo games)";
  }
  if (field(options, "size") != kSize || field(options, "colors") != kColors) {
    return cat("Saiblo's protocol cannot tell it of any board but the contest's. Play with size=",
               kSize, " and colors=", kColors);
  }
  return "";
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

}  // namespace agon::saiblo

// What a Saiblo logic and the judger say to each other, in the platform's two protocols. No I/O.
#pragma once

#include "judge/player/codecs/saiblo_frames.hpp"

#include <agon/protocol/verdict.hpp>

#include <memory>
#include <variant>
#include <vector>

namespace agon::judge::saiblo {

struct MessageToSeat {
  int seat = 0;
  std::string bytes;
};

struct NewLimits {
  std::optional<double> time_ms;
  std::optional<std::size_t> length;
};

struct Round {
  int state = 0;
  std::vector<int> listen;
  std::vector<MessageToSeat> deliveries;
};

struct Watch {};
struct EndStateRequest {};

struct GameOver {
  std::vector<double> scores;
  std::vector<std::string> end_states;  ///< Empty if the judger's verdicts stand.
};

using LogicMessage =
    std::variant<MessageToSeat, NewLimits, Round, Watch, EndStateRequest, GameOver>;

// Both throw an InputError that says what is wrong.
LogicMessage read_logic_message(const Frame& frame, int seats);
LogicMessage read_uniform_message(std::string_view line, int seats);

/// "OK", "TLE" and so on, and back.
std::string_view end_state_of(Verdict verdict);
Verdict verdict_of(std::string_view end_state);

std::string end_state_report(const std::vector<Verdict>& verdicts);

/// The judger's side of one match. What it returns are bodies for the logic; empty for none.
class Dialect {
 public:
  struct Traits {
    Framing logic = Framing::targeted;
    Framing ai = Framing::sized;
    std::size_t length = 2048;  ///< Of an AI's message, unless the logic sets another.
    bool in_step = false;       ///< An AI answers each round once, so a late one cannot go on.
  };

  virtual ~Dialect() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  virtual std::string greeting(const std::vector<bool>& started, const Json& config,
                               const std::string& replay) = 0;
  virtual LogicMessage read(const Frame& frame) = 0;

  /// Throws InputError if the protocol does not allow that message.
  virtual std::string on_message(int seat, const std::string& body, double ms) = 0;
  virtual std::string on_fault(int seat, int state, Verdict verdict) = 0;
};

std::unique_ptr<Dialect> make_dialect(bool uniform, int seats);

}  // namespace agon::judge::saiblo

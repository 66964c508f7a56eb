// How one agent protocol frames and words its messages. The protocols are in codecs/.
#pragma once

#include "judge/platform/text.hpp"
#include "judge/player/captured_output.hpp"

#include <agon/protocol/messages.hpp>

#include <memory>
#include <optional>
#include <variant>

namespace agon::judge {

/// Bytes that a game's own program has written for an agent, to be passed on as they are.
struct RawMessage {
  std::string bytes;
};

/// What the judge can say to an agent.
using Request = std::variant<StartMessage, TurnMessage, EndMessage, RawMessage>;

/// An agent's answer, or its fault.
struct Response {
  Verdict verdict = Verdict::ok;
  /// For a fault: what the agent did, as in "exited with status 1". For the answer to a
  /// RawMessage: its bytes.
  std::string text;
  /// Why the message was refused. It is set only if the agent is still running.
  std::string reason;
  Reply reply;                 ///< The answer to a TurnMessage.
  double ms = 0;               ///< The time charged.
  bool keep_alive = false;     ///< The agent was offered further matches, and agrees.
  bool ended_cleanly = false;  ///< For a crash: the agent stopped without reporting an error.
};

/// One object serves one agent for one match. It does no I/O and reads no clock.
class Codec {
 public:
  virtual ~Codec() = default;

  /// The bytes that say `request`, or nothing if the protocol has no such message. With no start
  /// message, an agent is ready when it stops using the CPU. With no end message, it is just ended.
  virtual std::optional<std::string> encode(const Request& request) = 0;

  /// Adds `bytes` to what the agent has written, and takes the next message off the front, if it is
  /// whole. A bad message gives a `protocol` or `output` fault. Whatever is not meant for the judge
  /// goes to `output`.
  virtual std::optional<Response> decode(std::string_view bytes, CapturedOutput& output) = 0;

  /// If part of a message has come, says so, as in "left a message unfinished". Otherwise empty.
  [[nodiscard]] virtual std::string describe_unfinished() const { return {}; }
  /// Called when the agent has ended, to pass on what it printed last.
  virtual void finish(CapturedOutput& /*output*/) {}

  /// For a game that sets the longest message that an agent may send.
  virtual void set_max_message_bytes(std::size_t /*bytes*/) {}

  /// Time that the protocol's platform grants for a turn beyond the limit.
  [[nodiscard]] virtual double bonus_ms(int /*turn*/) const { return 0; }

  /// What an author should check after such a fault; empty if the protocol has no advice on it.
  [[nodiscard]] virtual std::string advice(Verdict /*verdict*/) const { return {}; }
};

/// The protocol of an agent that names none.
inline constexpr const char* kDefaultProtocol = "json";

/// The values that `protocol` may have in an agent.toml.
std::vector<std::string> protocol_names();

/// The codec for one of those, in a game that is played by turns. `game` is the name of a built-in
/// game, or empty. Throws an InputError that says why, if the protocol cannot carry this game.
std::unique_ptr<Codec> make_codec(const std::string& protocol, const std::string& game,
                                  const Json& options);

}  // namespace agon::judge

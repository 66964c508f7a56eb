// A byte channel to an agent, with what is needed to clock it. Framing sits above this.
// No call waits for the agent unless it says so: the caller waits on the EventLoop, and asks again.
#pragma once

#include "judge/sandbox/meter.hpp"

#include <string>
#include <string_view>

namespace agon {

/// Reads that empty the largest pipe. An agent that is still writing cannot hold the judge longer.
inline constexpr int kDrainReads = 17;

class Seat {
 public:
  virtual ~Seat() = default;

  /// Whether the agent is there: its sandbox is set up, or it has connected. Its time has not
  /// begun.
  virtual bool arrived() = 0;

  /// Sends bytes and lets the agent run.
  virtual void begin_turn(std::string_view bytes) = 0;

  /// What it has used in this turn so far.
  virtual Usage usage() { return {}; }

  /// Pauses the agent, and gives the turn's usage.
  virtual Usage end_turn() { return {}; }

  /// Whether all that was sent has left the judge.
  virtual bool flush() = 0;

  // What has come on its protocol channel and on its standard error. A view lasts until the next
  // read on any seat. `insist` looks again even if the loop has had no news.
  virtual std::string_view read(bool insist) = 0;
  virtual std::string_view read_errors(bool /*insist*/) { return {}; }

  /// If the seat frames messages itself and one was too long: what the agent did. Else empty.
  [[nodiscard]] virtual std::string_view overflow() const { return {}; }

  /// Whether it has exited, or closed a channel. Some of its bytes may still be unread.
  virtual bool hung_up() = 0;

  /// How it hung up, as in "exited with status 1". May wait a moment to find out. Throws HostError
  /// if the host was the cause.
  virtual std::string describe_hang_up() = 0;

  /// Ends the agent's input, and tells whether it has finished. May be called again and again.
  virtual bool close() = 0;
};

}  // namespace agon

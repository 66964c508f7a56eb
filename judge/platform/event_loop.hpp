// Pipes, sockets and waiting, on Boost.Asio.
//
// Asio reads and writes in the background, and its handlers only store what happened. The owner of
// a stream looks at it, waits on the EventLoop, and looks again. So the logic of a match is plain
// loops with no callbacks, and does not include Asio's heavy headers.
#pragma once

#include "judge/platform/files.hpp"

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>

namespace agon::judge {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

inline double ms_between(Instant from, Instant to) {
  return std::chrono::duration<double, std::milli>(to - from).count();
}

inline Instant after_ms(Instant from, double ms) {
  return from +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double, std::milli>(ms));
}

/// Thrown by EventLoop::wait_until() once a stop has been requested.
struct Cancelled : std::exception {};

/// One loop belongs to one thread, and must outlive all that uses it. Tests override the two
/// virtual functions to get a clock that only they move.
class EventLoop {
 public:
  explicit EventLoop(std::stop_token stop = {});
  virtual ~EventLoop();

  [[nodiscard]] virtual Instant now() const { return Clock::now(); }

  /// Returns when some I/O has completed since the last call, or at `deadline`.
  virtual void wait_until(Instant deadline);

  /// Completes the I/O that is ready, without waiting.
  void poll();

  /// Completes I/O until `done()` is true, and returns false if `deadline` comes first. It cannot
  /// be cancelled, so it is only for short waits on Agon's own programs.
  bool run_until(const std::function<bool()>& done, Instant deadline = Instant::max());

  /// Asio's side of the loop, which platform/asio.hpp defines.
  struct Context;
  Context& context() { return *context_; }

 private:
  std::unique_ptr<Context> context_;
};

/// One end of a pipe or socket. No call waits.
class Stream {
 public:
  virtual ~Stream() = default;

  /// Takes the bytes that have arrived, at most 64 KiB, and starts the next read. Nothing more is
  /// read until they are taken, so a program that writes without end only fills its own pipe.
  virtual std::string read() = 0;
  /// Whether the other side has closed, and all its bytes have been taken.
  [[nodiscard]] virtual bool at_end() const = 0;

  /// Queues bytes, which are written in the background.
  virtual void write(std::string_view bytes) = 0;
  /// Whether no queued bytes are left, because they were written or the reader has gone.
  [[nodiscard]] virtual bool is_flushed() const = 0;
  /// Whether a write has failed.
  [[nodiscard]] virtual bool is_broken() const = 0;
  /// Makes the other side read the end of its input.
  virtual void end_output() = 0;
};

std::unique_ptr<Stream> open_stream(EventLoop& loop, Fd fd);

/// A listening TCP socket.
class Listener {
 public:
  /// Port 0 takes a free one. Throws InputError if the address is not available.
  Listener(EventLoop& loop, const std::string& host, int port);
  ~Listener();

  /// HOST:PORT.
  [[nodiscard]] std::string address() const;

  /// A new connection, or null if there is none yet. Throws HostError if the judge is out of
  /// descriptors; it may be called again after that.
  std::unique_ptr<Stream> accept();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace agon::judge

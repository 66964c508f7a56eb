// Non-blocking I/O on Boost.Asio, which stays inside event_loop.cpp.
//
// There are no callbacks. A stream that has nothing to give arranges to wake the loop when it has,
// and its owner asks again after EventLoop::wait_until(). One loop belongs to one thread.
#pragma once

#include "judge/host/fd.hpp"

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

namespace agon {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

inline double ms_between(Instant from, Instant to) {
  return std::chrono::duration<double, std::milli>(to - from).count();
}

inline Instant after_ms(Instant from, double ms) {
  return from +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double, std::milli>(ms));
}

class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  /// Returns when a stream has news, or at `deadline`.
  void wait_until(Instant deadline);

 private:
  friend class Stream;
  struct Context;
  std::unique_ptr<Context> context_;
};

/// A pipe, socket or listening socket.
class Stream {
 public:
  Stream(EventLoop& loop, Fd fd);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  [[nodiscard]] int fd() const;

  /// Whether reading may give something. If so, the caller should read: the stream now waits for
  /// what comes next.
  bool has_news();

  /// Up to 64 KiB that have arrived, valid until the next read on this loop. It asks the kernel
  /// only if has_news(), or if `insist`.
  std::string_view read(bool insist = false);
  [[nodiscard]] bool at_end() const { return at_end_; }

  /// Queues bytes, and writes what fits.
  void write(std::string_view bytes);
  /// Writes more of the queue. True if none is left, or if the reader has gone.
  bool flush();
  [[nodiscard]] bool is_broken() const { return broken_; }

 private:
  struct Watch;
  EventLoop* loop_;
  std::shared_ptr<Watch> watch_;
  std::string queue_;
  bool at_end_ = false;
  bool broken_ = false;
};

struct Listener {
  Fd socket;
  std::string address;  ///< HOST:PORT.
};

/// Port 0 takes a free one. Throws InputError if the address cannot be had.
Listener listen_tcp(const std::string& host, int port);

}  // namespace agon

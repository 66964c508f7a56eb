// A seat for an agent that connects over TCP and proves itself with a token.
//
// Until then any number of callers may connect. None can take or block the seat: each is read
// without waiting, a wrong or over-long first line closes it, and the oldest make room for new
// ones.
#pragma once

#include "judge/seat/seat.hpp"

#include <list>
#include <memory>
#include <optional>
#include <string>

namespace agon {

class TcpSeat final : public Seat {
 public:
  TcpSeat(EventLoop& loop, Listener listener, std::string token);

  bool arrived() override;
  void begin_turn(std::string_view bytes) override { stream_->write(bytes); }
  bool flush() override { return stream_->flush(); }
  std::string_view read(bool insist) override;
  bool hung_up() override { return stream_->at_end() || stream_->is_broken(); }
  std::string describe_hang_up() override { return "disconnected"; }
  bool close() override;

 private:
  struct Caller {
    std::unique_ptr<Stream> stream;
    std::string said;
  };

  void accept_callers();
  /// False if the caller is done with, having been turned away or seated.
  bool hear(Caller& caller);

  EventLoop* loop_;
  std::string token_;
  std::optional<Stream> listener_;
  std::list<Caller> callers_;
  std::unique_ptr<Stream> stream_;
  std::string early_;  ///< What came with the token's line.
  bool early_read_ = false;
};

}  // namespace agon

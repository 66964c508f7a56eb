#include "judge/host/secrets.hpp"
#include "judge/seat/tcp_seat.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/messages.hpp>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace agon {
namespace {

constexpr std::size_t kMaxCallers = 128;
constexpr std::size_t kMaxGreetingBytes = 4096;

void tune(int socket) {
  const auto set = [&](int level, int option, int value) {
    ::setsockopt(socket, level, option, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  // A machine that vanishes is noticed within about a minute, even with no clock.
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
  set(IPPROTO_TCP, TCP_KEEPCNT, 3);
}

bool holds_token(std::string_view line, const std::string& token) {
  try {
    return same_token(read_token(line), token);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

TcpSeat::TcpSeat(EventLoop& loop, Listener listener, std::string token)
    : loop_(&loop), token_(std::move(token)) {
  listener_.emplace(loop, std::move(listener.socket));
}

void TcpSeat::accept_callers() {
  // A few at a time, so that each is heard before newer ones can push it out.
  for (std::size_t taken = 0; taken < kMaxCallers / 8; ++taken) {
    Fd socket(::accept4(listener_->fd(), nullptr, nullptr, SOCK_CLOEXEC));
    const int error = socket ? 0 : errno;
    const bool no_room = error == EMFILE || error == ENFILE;
    if (no_room && callers_.empty()) {
      throw HostError("cannot accept a connection", error);
    }
    if (no_room || (socket && callers_.size() == kMaxCallers)) {
      callers_.pop_front();
    }
    if (!socket) {
      return;
    }
    callers_.push_back({std::make_unique<Stream>(*loop_, std::move(socket))});
  }
}

bool TcpSeat::hear(Caller& caller) {
  caller.said += caller.stream->read();
  const std::size_t end = caller.said.find('\n');
  if (end == std::string::npos) {
    return !caller.stream->at_end() && caller.said.size() <= kMaxGreetingBytes;
  }
  if (!stream_ && holds_token(std::string_view(caller.said).substr(0, end), token_)) {
    stream_ = std::move(caller.stream);
    early_ = caller.said.substr(end + 1);
    tune(stream_->fd());
  }
  return false;
}

bool TcpSeat::arrived() {
  if (listener_ && listener_->has_news()) {
    accept_callers();
  }
  callers_.remove_if([this](Caller& caller) { return !hear(caller); });
  if (stream_) {
    callers_.clear();
    listener_.reset();
  }
  return stream_ != nullptr;
}

std::string_view TcpSeat::read(bool insist) {
  return !std::exchange(early_read_, true) && !early_.empty() ? early_ : stream_->read(insist);
}

bool TcpSeat::close() {
  if (flush()) {
    ::shutdown(stream_->fd(), SHUT_WR);
  }
  return hung_up();
}

}  // namespace agon

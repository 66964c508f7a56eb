#include "judge/platform/asio_stream.hpp"
#include "judge/platform/event_loop.hpp"

#include <boost/lexical_cast.hpp>

namespace agon::judge {
namespace {

using asio::ip::tcp;

void set_options(tcp::socket& socket) {
  const auto set = [&](int level, int option, int value) {
    ::setsockopt(socket.native_handle(), level, option, reinterpret_cast<const char*>(&value),
                 sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  // A machine that vanishes is noticed within about a minute, even with no clock.
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
#ifdef TCP_KEEPIDLE
  set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
  set(IPPROTO_TCP, TCP_KEEPCNT, 3);
#endif
}

}  // namespace

EventLoop::EventLoop(std::stop_token stop) : context_(new Context{std::move(stop)}) {}
EventLoop::~EventLoop() = default;

void EventLoop::wait_until(Instant deadline) {
  if (!std::exchange(context_->has_news, false) && context_->io.run_one_until(deadline) == 0) {
    context_->io.poll();
  }
  if (context_->stop.stop_requested()) {
    throw Cancelled();
  }
}

void EventLoop::poll() { context_->has_news |= context_->io.poll() > 0; }

bool EventLoop::run_until(const std::function<bool()>& done, Instant deadline) {
  while (!done()) {
    if (context_->io.run_one_until(deadline) == 0 && context_->io.poll() == 0) {
      return false;
    }
    context_->has_news = true;
  }
  return true;
}

tcp::acceptor listen_tcp(asio::io_context& io, const std::string& host, int port) {
  try {
    return {io, *tcp::resolver(io).resolve(host, std::to_string(port)).begin()};
  } catch (const boost::system::system_error& error) {
    const std::string what =
        fmt::format("cannot listen on {}:{}: {}", host, port, error.code().message());
    if (error.code().category() == boost::system::system_category() &&
        is_exhaustion(error.code().value())) {
      throw HostError(what);
    }
    throw InputError(what + ". Choose another address or port");
  }
}

std::string address_of(const tcp::acceptor& acceptor) {
  return boost::lexical_cast<std::string>(acceptor.local_endpoint());
}

struct Listener::State {
  tcp::acceptor acceptor;
  bool accepting = false;
  int error = 0;
  std::unique_ptr<Stream> accepted;
};

Listener::Listener(EventLoop& loop, const std::string& host, int port)
    : state_(std::make_shared<State>(State{listen_tcp(loop.context().io, host, port)})) {}

Listener::~Listener() {
  error_code ignored;
  ignored = state_->acceptor.close(ignored);
}

std::string Listener::address() const { return address_of(state_->acceptor); }

std::unique_ptr<Stream> Listener::accept() {
  if (const int error = std::exchange(state_->error, 0); is_exhaustion(error)) {
    throw HostError("cannot accept a connection", error);
  }
  if (!std::exchange(state_->accepting, true)) {
    state_->acceptor.async_accept([state = state_](error_code error, tcp::socket socket) {
      state->accepting = false;
      state->error = error.value();
      if (!error) {
        set_options(socket);
        state->accepted = std::make_unique<AsioStream<tcp::socket>>(std::move(socket));
      }
    });
  }
  return std::move(state_->accepted);
}

}  // namespace agon::judge

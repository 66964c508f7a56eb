#include "judge/platform/asio.hpp"
#include "judge/platform/event_loop.hpp"

#include <boost/asio/write.hpp>
#include <boost/lexical_cast.hpp>

#ifdef _WIN32
#include "judge/platform/windows/handles.hpp"

#include <boost/asio/windows/stream_handle.hpp>
#else
#include <boost/asio/posix/stream_descriptor.hpp>
#endif

namespace agon::judge {
namespace {

using asio::ip::tcp;

template <class Socket>
class AsioStream final : public Stream {
 public:
  explicit AsioStream(Socket socket) : state_(std::make_shared<State>(std::move(socket))) {
    if constexpr (kWritesAtOnce) {
      state_->socket.non_blocking(true);
    }
  }
  ~AsioStream() override { close(); }

  std::string read() override {
    State& state = *state_;
    std::string bytes(state.buffer.data(), std::exchange(state.received, 0));
    if (!state.ended && !std::exchange(state.reading, true)) {
      state.socket.async_read_some(asio::buffer(state.buffer),
                                   [state = state_](error_code error, std::size_t size) {
                                     state->reading = false;
                                     state->received = size;
                                     state->ended = error.failed();
                                   });
    }
    return bytes;
  }

  void write(std::string_view bytes) override {
    // Nearly every message fits into the pipe at once, which saves a trip through the loop.
    if (error_code ignored; kWritesAtOnce && state_->sending.empty()) {
      bytes.remove_prefix(state_->socket.write_some(asio::buffer(bytes), ignored));
    }
    state_->queued += bytes;
    send_queued(state_);
  }

  [[nodiscard]] bool at_end() const override { return state_->ended; }
  [[nodiscard]] bool is_flushed() const override { return state_->sending.empty(); }
  [[nodiscard]] bool is_broken() const override { return state_->broken; }

  void end_output() override {
    if constexpr (std::is_same_v<Socket, tcp::socket>) {
      error_code ignored;
      ignored = state_->socket.shutdown(tcp::socket::shutdown_send, ignored);
    } else {
      close();
    }
  }

 private:
  /// A pipe of Windows has no mode in which a write fails instead of waiting.
  static constexpr bool kWritesAtOnce = requires(Socket socket) { socket.non_blocking(true); };

  /// Shared with the handlers, which may run after the stream has gone.
  struct State {
    // NOLINTNEXTLINE(*-member-init): reads fill the buffer
    explicit State(Socket opened) : socket(std::move(opened)) {}

    Socket socket;
    std::array<char, 65536> buffer;
    std::size_t received = 0;
    std::string sending;
    std::string queued;
    bool reading = false;
    bool ended = false;
    bool broken = false;
  };

  static void send_queued(const std::shared_ptr<State>& state) {
    if (state->sending.empty() && !state->queued.empty()) {
      state->sending.swap(state->queued);
      asio::async_write(state->socket, asio::buffer(state->sending),
                        [state](error_code error, std::size_t /*size*/) {
                          state->sending.clear();
                          state->broken = error.failed();
                          send_queued(state);
                        });
    }
  }

  void close() {
    error_code ignored;
    ignored = state_->socket.close(ignored);
  }

  std::shared_ptr<State> state_;
};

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

std::unique_ptr<Stream> open_stream(EventLoop& loop, Fd fd) {
  try {
#ifdef _WIN32
    asio::windows::stream_handle end(loop.context().io, copy_handle(fd.get()).release());
#else
    asio::posix::stream_descriptor end(loop.context().io, fd.get());
    fd.release();
#endif
    return std::make_unique<AsioStream<decltype(end)>>(std::move(end));
  } catch (const boost::system::system_error& error) {
    throw HostError("cannot watch a descriptor", error.code().value());
  }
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

#include "judge/host/event_loop.hpp"
#include "judge/host/files.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

namespace agon {

namespace asio = boost::asio;

struct EventLoop::Context {
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_waiting =
      asio::make_work_guard(io);
  std::array<char, 65536> buffer{};
};

EventLoop::EventLoop() : context_(std::make_unique<Context>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::wait_until(Instant deadline) {
  if (context_->io.run_one_until(deadline) == 0) {
    context_->io.poll();
  }
}

struct Stream::Watch {
  explicit Watch(asio::io_context& io) : descriptor(io) {}

  asio::posix::stream_descriptor descriptor;
  bool awaits_input = false;
  bool awaits_room = false;
};

Stream::Stream(EventLoop& loop, Fd fd) : loop_(&loop) {
  try {
    watch_ = std::make_shared<Watch>(loop.context_->io);
    watch_->descriptor.assign(fd.get());
    fd.release();
    watch_->descriptor.non_blocking(true);
  } catch (const boost::system::system_error& error) {
    throw HostError("cannot watch a descriptor", error.code().value());
  }
}

Stream::~Stream() {
  boost::system::error_code ignored;
  ignored = watch_->descriptor.close(ignored);
}

int Stream::fd() const { return watch_->descriptor.native_handle(); }

bool Stream::has_news() {
  if (watch_->awaits_input) {
    return false;
  }
  watch_->awaits_input = true;
  watch_->descriptor.async_wait(asio::posix::descriptor_base::wait_read,
                                [watch = watch_](auto /*error*/) { watch->awaits_input = false; });
  return true;
}

std::string_view Stream::read(bool insist) {
  if (at_end_ || (watch_->awaits_input && !insist)) {
    return {};
  }
  auto& buffer = loop_->context_->buffer;
  boost::system::error_code error;
  const std::size_t count = watch_->descriptor.read_some(asio::buffer(buffer), error);
  at_end_ = error && error != asio::error::would_block;
  if (!at_end_) {
    has_news();
  }
  return {buffer.data(), count};
}

void Stream::write(std::string_view bytes) {
  queue_ += bytes;
  flush();
}

bool Stream::flush() {
  while (!queue_.empty() && !broken_ && !watch_->awaits_room) {
    boost::system::error_code error;
    queue_.erase(0, watch_->descriptor.write_some(asio::buffer(queue_), error));
    if (error == asio::error::would_block) {
      watch_->awaits_room = true;
      watch_->descriptor.async_wait(
          asio::posix::descriptor_base::wait_write,
          [watch = watch_](auto /*error*/) { watch->awaits_room = false; });
    } else if (error) {
      broken_ = true;
    }
  }
  return queue_.empty() || broken_;
}

Listener listen_tcp(const std::string& host, int port) {
  using asio::ip::tcp;
  try {
    asio::io_context io;
    const tcp::endpoint wanted = *tcp::resolver(io).resolve(host, std::to_string(port)).begin();
    tcp::acceptor acceptor(io, wanted);
    std::string address = cat(acceptor.local_endpoint());
    return {Fd(acceptor.release()), std::move(address)};
  } catch (const boost::system::system_error& error) {
    const std::string what =
        cat("cannot listen on ", host, ':', port, ": ", error.code().message());
    if (error.code().category() == boost::system::system_category() &&
        is_exhaustion(error.code().value())) {
      throw HostError(what);
    }
    throw InputError(what + ". Choose another address or port");
  }
}

}  // namespace agon

#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/player/tcp_channel.hpp"

#include <agon/protocol/messages.hpp>

#include <list>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxConnections = 128;
constexpr std::size_t kMaxGreetingBytes = 4096;

bool holds_token(std::string_view line, const std::string& token) {
  try {
    return same_token(read_token(line), token);
  } catch (const InputError&) {
    return false;
  }
}

class TcpChannel final : public Channel {
 public:
  TcpChannel(EventLoop& loop, const std::string& host, int port, const std::string& name)
      : listener_(std::in_place, loop, host, port) {
    report::info(fmt::format("Waiting for {}. Start the agent with: --connect {} --token {}", name,
                             listener_->address(), token_));
  }

  bool arrived() override {
    if (listener_) {
      accept_connection();
    }
    connections_.remove_if([this](Connection& connection) { return !read_greeting(connection); });
    if (stream_) {
      connections_.clear();
      listener_.reset();
    }
    return stream_ != nullptr;
  }

  void begin_turn(std::string_view bytes) override { stream_->write(bytes); }
  bool is_flushed() override { return stream_->is_flushed(); }
  std::string read() override { return std::exchange(early_, "") + stream_->read(); }
  bool hung_up() override { return stream_->at_end() || stream_->is_broken(); }

  bool close() override {
    if (is_flushed()) {
      stream_->end_output();
    }
    return hung_up();
  }

 private:
  struct Connection {
    std::unique_ptr<Stream> stream;
    std::string received;
  };

  void accept_connection() {
    try {
      if (auto stream = listener_->accept()) {
        connections_.push_back({std::move(stream)});
      }
    } catch (const HostError&) {
      if (connections_.empty()) {
        throw;
      }
      connections_.pop_front();  // This frees a descriptor.
    }
    if (connections_.size() > kMaxConnections) {
      connections_.pop_front();
    }
  }

  /// Returns false once the connection has been refused or has taken the seat.
  bool read_greeting(Connection& connection) {
    connection.received += connection.stream->read();
    const std::size_t end = connection.received.find('\n');
    if (end == std::string::npos) {
      return !connection.stream->at_end() && connection.received.size() <= kMaxGreetingBytes;
    }
    if (!stream_ && holds_token(std::string_view(connection.received).substr(0, end), token_)) {
      stream_ = std::move(connection.stream);
      early_ = connection.received.substr(end + 1);
    }
    return false;
  }

  std::string token_ = random_token();
  std::optional<Listener> listener_;
  std::list<Connection> connections_;
  std::unique_ptr<Stream> stream_;
  std::string early_;  ///< What came right after the token's line.
};

}  // namespace

std::unique_ptr<Channel> open_tcp_channel(EventLoop& loop, const std::string& host, int port,
                                          const std::string& name) {
  return std::make_unique<TcpChannel>(loop, host, port, name);
}

}  // namespace agon::judge

#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/player/tcp_channel.hpp"

#include <agon/protocol/messages.hpp>

#include <list>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxCallers = 128;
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
      accept_caller();
    }
    callers_.remove_if([this](Caller& caller) { return !read_greeting(caller); });
    if (stream_) {
      callers_.clear();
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
  struct Caller {
    std::unique_ptr<Stream> stream;
    std::string said;
  };

  void accept_caller() {
    try {
      if (auto stream = listener_->accept()) {
        callers_.push_back({std::move(stream)});
      }
    } catch (const HostError&) {
      if (callers_.empty()) {
        throw;
      }
      callers_.pop_front();  // This frees a descriptor.
    }
    if (callers_.size() > kMaxCallers) {
      callers_.pop_front();
    }
  }

  /// Returns false once the caller has been turned away or has taken the seat.
  bool read_greeting(Caller& caller) {
    caller.said += caller.stream->read();
    const std::size_t end = caller.said.find('\n');
    if (end == std::string::npos) {
      return !caller.stream->at_end() && caller.said.size() <= kMaxGreetingBytes;
    }
    if (!stream_ && holds_token(std::string_view(caller.said).substr(0, end), token_)) {
      stream_ = std::move(caller.stream);
      early_ = caller.said.substr(end + 1);
    }
    return false;
  }

  std::string token_ = random_token();
  std::optional<Listener> listener_;
  std::list<Caller> callers_;
  std::unique_ptr<Stream> stream_;
  std::string early_;  ///< What came right after the token's line.
};

}  // namespace

std::unique_ptr<Channel> open_tcp_channel(EventLoop& loop, const std::string& host, int port,
                                          const std::string& name) {
  return std::make_unique<TcpChannel>(loop, host, port, name);
}

}  // namespace agon::judge

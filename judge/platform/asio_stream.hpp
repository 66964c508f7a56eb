// The Stream over one of Asio's sockets or pipes, for the files of this folder that open one.
#pragma once

#include "judge/platform/asio.hpp"

#include <boost/asio/write.hpp>

#include <array>

namespace agon::judge {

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
    if constexpr (std::is_same_v<Socket, asio::ip::tcp::socket>) {
      error_code ignored;
      ignored = state_->socket.shutdown(asio::ip::tcp::socket::shutdown_send, ignored);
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

}  // namespace agon::judge

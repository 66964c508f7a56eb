// An agent's blocking line channel to the judge.
#pragma once

#include <agon/protocol/line_buffer.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace agon {

class Connection {
 public:
  /// Keeps standard input and output for the protocol, and points descriptor 1 at standard error,
  /// so that whatever the program prints is harmless.
  Connection();
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Talks to HOST:PORT from now on. Throws InputError if that fails.
  void connect(const std::string& address);

  /// The next line, valid until the next call; nothing once the judge has closed the channel.
  std::optional<std::string_view> read_line();

  /// False if the judge has closed the channel.
  [[nodiscard]] bool write(std::string_view bytes) const;

 private:
  int in_ = 0;
  int out_;
  LineBuffer lines_;
};

}  // namespace agon

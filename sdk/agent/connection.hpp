// An agent's connection to the judge, over standard input and output or over TCP. Reads and writes
// block.
#pragma once

#include <agon/protocol/line_buffer.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace agon {

class Connection {
 public:
  /// Reserves standard input and output for the protocol. It redirects descriptor 1 to standard
  /// error, so that the program's own printing cannot corrupt a message.
  Connection();
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Switches to a TCP connection to HOST:PORT. Throws InputError if that fails.
  void connect(const std::string& address);

  /// The next line, valid until the next call. Returns nullopt once the judge has closed the
  /// connection.
  std::optional<std::string_view> read_line();

  /// Returns false if the judge has closed the connection.
  [[nodiscard]] bool write(std::string_view bytes) const;

 private:
  int in_ = 0;
  int out_;
  LineBuffer lines_;
};

}  // namespace agon

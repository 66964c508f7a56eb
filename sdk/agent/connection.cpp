#include <agon/agent/connection.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>
#include <unistd.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#endif

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace agon {
namespace {

#ifdef _WIN32
constexpr int kSendFlags = 0;

int take_standard_output() {
  ::_setmode(STDIN_FILENO, O_BINARY);
  const int copy = ::dup(STDOUT_FILENO);
  ::_setmode(copy, O_BINARY);
  return copy;
}

void start_sockets() {
  WSADATA ignored;
  ::WSAStartup(MAKEWORD(2, 2), &ignored);
}

int open_socket(int family) { return static_cast<int>(::socket(family, SOCK_STREAM, 0)); }
void close_socket(int socket) { ::closesocket(socket); }
int socket_error() { return ::WSAGetLastError(); }
#else
constexpr int kSendFlags = MSG_NOSIGNAL;

int take_standard_output() { return ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3); }
void start_sockets() {}

int open_socket(int family) {
  const int socket = ::socket(family, SOCK_STREAM, 0);
  ::fcntl(socket, F_SETFD, FD_CLOEXEC);
  return socket;
}

void close_socket(int socket) { ::close(socket); }
int socket_error() { return errno; }
#endif

}  // namespace

Connection::Connection() : out_(take_standard_output()) { ::dup2(STDERR_FILENO, STDOUT_FILENO); }

Connection::~Connection() {
  if (in_ == out_) {
    close_socket(out_);
    return;
  }
  std::fflush(stdout);
  ::dup2(out_, STDOUT_FILENO);
  ::close(out_);
}

void Connection::connect(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  if (colon == std::string::npos) {
    throw InputError(cat("--connect takes HOST:PORT, not ", excerpt(address)));
  }
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  start_sockets();
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = ::getaddrinfo(host.c_str(), &address[colon + 1], &hints, &found);
      error != 0) {
    throw InputError(cat("cannot find ", excerpt(address), ": ", ::gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, &::freeaddrinfo);
  int error = 0;
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    const int socket = open_socket(each->ai_family);
    if (socket >= 0 && ::connect(socket, each->ai_addr, each->ai_addrlen) == 0) {
      const int on = 1;
      ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
      ::dup2(out_, STDOUT_FILENO);
      ::close(out_);
      in_ = out_ = socket;
      return;
    }
    error = socket_error();
    close_socket(socket);
  }
  throw InputError(cat("cannot connect to ", address, ": ", std::system_category().message(error),
                       ". Is `agon match` waiting there with a tcp seat?"));
}

std::optional<std::string_view> Connection::read_line() {
  std::array<char, 16384> chunk;  // NOLINT(*-member-init): read() fills it
  while (true) {
    if (const auto line = lines_.next()) {
      return line;
    }
    const ssize_t count = in_ == out_ ? ::recv(in_, chunk.data(), chunk.size(), 0)
                                      : ::read(in_, chunk.data(), chunk.size());
    if (count > 0) {
      lines_.append({chunk.data(), static_cast<std::size_t>(count)});
    } else if (count == 0 || errno != EINTR) {
      return std::nullopt;
    }
  }
}

bool Connection::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = in_ == out_ ? ::send(out_, bytes.data(), bytes.size(), kSendFlags)
                                      : ::write(out_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace agon

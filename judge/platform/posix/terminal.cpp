#include "judge/platform/system.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>

namespace agon::judge {
namespace {

termios saved_terminal{};

}  // namespace

bool is_terminal(int descriptor) { return ::isatty(descriptor) != 0; }

int terminal_rows() {
  winsize size{};
  return ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_row : 0;
}

void begin_raw_input() {
  ::tcgetattr(STDIN_FILENO, &saved_terminal);
  termios raw = saved_terminal;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void end_raw_input() { ::tcsetattr(STDIN_FILENO, TCSANOW, &saved_terminal); }

std::optional<std::string> read_typed(int wait_ms) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (::poll(&input, 1, wait_ms) <= 0) {
    return "";
  }
  std::array<char, 256> bytes{};
  const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  return size > 0 ? std::optional(std::string(bytes.data(), static_cast<std::size_t>(size)))
                  : std::nullopt;
}

}  // namespace agon::judge

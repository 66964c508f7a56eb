#include "judge/platform/screen.hpp"
#include "judge/platform/text.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

namespace agon::judge {
namespace {

termios saved_terminal{};

void restore_terminal() {
  constexpr std::string_view kLeave = "\x1b[?7h\x1b[?25h\x1b[?1049l";
  [[maybe_unused]] const ssize_t written = ::write(STDOUT_FILENO, kLeave.data(), kLeave.size());
  ::tcsetattr(STDIN_FILENO, TCSANOW, &saved_terminal);
}

extern "C" void restore_and_die(int signal) {
  restore_terminal();  // NOLINT(bugprone-signal-handler): it calls only write and tcsetattr
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Screen::Screen() {
  ::tcgetattr(STDIN_FILENO, &saved_terminal);
  termios raw = saved_terminal;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  std::signal(SIGTERM, restore_and_die);
  std::cout << "\x1b[?1049h\x1b[?25l\x1b[?7l";  // Another screen, no cursor, no wrapping.
}

Screen::~Screen() {
  std::signal(SIGTERM, SIG_DFL);
  restore_terminal();
}

void Screen::show(std::string_view text, std::string_view footer) {
  winsize size{};
  const std::size_t rows =
      ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 1 ? size.ws_row : 24;
  auto lines = split(text, '\n');
  const bool cut = lines.size() > rows;
  lines.resize(rows - 1);
  std::string page = "\x1b[H";
  for (const std::string_view line : lines) {
    page += fmt::format("\x1b[2K{}\n", line);
  }
  std::cout << page << "\x1b[2K\x1b[7m " << footer << (cut ? "  (more below) " : " ") << "\x1b[0m"
            << std::flush;
}

std::string Screen::read_key(int wait_ms) {
  if (typed_.empty()) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, wait_ms) <= 0) {
      return "";
    }
    std::array<char, 256> bytes{};
    const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    typed_ = size > 0 ? std::string(bytes.data(), static_cast<std::size_t>(size)) : "q";
  }
  if (typed_.size() > 2 && typed_[0] == '\x1b') {
    constexpr std::string_view kCodes = "ABCDHF1456";
    constexpr std::array kNames{"up",  "down", "right", "left",    "home",
                                "end", "home", "end",   "page up", "page down"};
    const std::size_t known = kCodes.find(typed_[2]);
    const std::size_t last = typed_.find_first_not_of("0123456789;", 2);
    const bool plain = last == 2 || (last == 3 && typed_[3] == '~');
    typed_.erase(0, last == std::string::npos ? last : last + 1);
    return plain && known != std::string_view::npos ? kNames.at(known) : "?";
  }
  const char key = typed_.front();
  typed_.erase(0, 1);
  return key == '\x1b' || key == '\x03' || key == '\x04' ? "q" : std::string(1, key);
}

}  // namespace agon::judge

#include "judge/platform/screen.hpp"
#include "judge/platform/system.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

namespace agon::judge {
namespace {

void restore_terminal() {
  constexpr std::string_view kLeave = "\x1b[?7h\x1b[?25h\x1b[?1049l";
  [[maybe_unused]] const ssize_t written = ::write(STDOUT_FILENO, kLeave.data(), kLeave.size());
  end_raw_input();
}

extern "C" void restore_and_die(int signal) {
  restore_terminal();  // NOLINT(bugprone-signal-handler): it calls only write and tcsetattr
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Screen::Screen() {
  begin_raw_input();
  std::signal(SIGTERM, restore_and_die);
  std::cout << "\x1b[?1049h\x1b[?25l\x1b[?7l";  // Another screen, no cursor, no wrapping.
}

Screen::~Screen() {
  std::signal(SIGTERM, SIG_DFL);
  restore_terminal();
}

void Screen::show(std::string_view text, std::string_view footer) {
  const std::size_t reported = terminal_rows();
  const std::size_t rows = reported > 1 ? reported : 24;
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
    typed_ = read_typed(wait_ms).value_or("q");
  }
  if (typed_.empty()) {
    return "";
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

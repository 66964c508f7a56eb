#include "judge/platform/system.hpp"
#include "judge/platform/windows/handles.hpp"

#include <array>
#include <span>

namespace agon::judge {
namespace {

DWORD saved_mode = 0;

}  // namespace

bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

int terminal_rows() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  return ::GetConsoleScreenBufferInfo(handle_of(1), &screen) != 0
             ? screen.srWindow.Bottom - screen.srWindow.Top + 1
             : 0;
}

void begin_raw_input() {
  ::GetConsoleMode(handle_of(0), &saved_mode);
  ::SetConsoleMode(handle_of(0), ENABLE_VIRTUAL_TERMINAL_INPUT);
}

void end_raw_input() { ::SetConsoleMode(handle_of(0), saved_mode); }

std::optional<std::string> read_typed(int wait_ms) {
  if (::WaitForSingleObject(handle_of(0), wait_ms < 0 ? INFINITE : wait_ms) == WAIT_TIMEOUT) {
    return "";
  }
  std::array<INPUT_RECORD, 64> events{};
  DWORD count = 0;
  if (::ReadConsoleInputA(handle_of(0), events.data(), events.size(), &count) == 0) {
    return std::nullopt;
  }
  std::string typed;
  for (const INPUT_RECORD& event : std::span(events).first(count)) {
    const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
    if (event.EventType == KEY_EVENT && key.bKeyDown != 0 && key.uChar.AsciiChar != 0) {
      typed += key.uChar.AsciiChar;
    }
  }
  return typed;
}

}  // namespace agon::judge

#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/system.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <deque>
#include <mutex>

namespace agon::judge::report {
namespace {

using Level = spdlog::level::level_enum;

std::atomic<bool> status_shown = false;
std::atomic<bool> verbose = false;
std::optional<spdlog::logger> file_logger;
/// An array, because MinGW runs the destructor of a thread's variable after it has freed it.
thread_local std::array<char, 128> current_match{};

bool has_color(int fd) {
  return is_terminal(fd) && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

/// The Python package asks for them, and draws the progress itself.
bool wants_status_lines() { return environment("AGON_PROGRESS") == "lines"; }

spdlog::logger make_logger(spdlog::sink_ptr sink, const char* pattern) {
  spdlog::logger logger("agon", std::move(sink));
  logger.set_pattern(pattern);
  logger.set_level(Level::debug);
  logger.flush_on(Level::debug);
  return logger;
}

/// Messages quote what strangers wrote, so every line is made printable here.
template <Level Severity>
void log(const char* pattern, std::string_view text) {
  static spdlog::logger console = make_logger(
      std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(
          has_color(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never),
      pattern);
  const bool is_shown = Severity > Level::debug || verbose;
  if (!is_shown && !file_logger) {
    return;
  }
  const std::string message =
      (current_match[0] == 0 || Severity == Level::info ? "" : cat(current_match.data(), ": ")) +
      printable_lines(text);
  if (file_logger) {
    file_logger->log(Severity, spdlog::string_view_t(message));
  }
  if (is_shown) {
    status("");
    console.log(Severity, spdlog::string_view_t(message));
  }
}

}  // namespace

bool wants_color() { return has_color(STDOUT_FILENO); }
bool is_interactive() { return is_terminal(STDIN_FILENO) && is_terminal(STDOUT_FILENO); }

void set_verbose() { verbose = true; }
void set_match(std::string_view id) {
  current_match.at(id.copy(current_match.data(), current_match.size() - 1)) = 0;
}

void add_file(const std::string& path) {
  constexpr std::size_t kMaxFileBytes = std::size_t{10} << 20U;
  constexpr std::size_t kOldFiles = 3;
  try {
    file_logger = make_logger(
        std::make_shared<spdlog::sinks::rotating_file_sink_mt>(path, kMaxFileBytes, kOldFiles),
        "%Y-%m-%d %T.%e %l: %v");
  } catch (const spdlog::spdlog_ex& error) {
    throw InputError(fmt::format("{}. Give --messages a file that you can write to", error.what()));
  }
}

void debug(std::string_view text) { log<Level::debug>("agon: %^%l%$: %T.%e %v", text); }
void info(std::string_view text) { log<Level::info>("%v", text); }
void warning(std::string_view text) { log<Level::warn>("agon: %^%l%$: %v", text); }
void error(std::string_view text) { log<Level::err>("agon: %^%l%$: %v", text); }

bool is_live() {
  static const bool live =
      wants_status_lines() || (is_terminal(STDERR_FILENO) && environment("TERM") != "dumb");
  return live;
}

void status(std::string_view text) {
  if (is_live() && (status_shown.exchange(!text.empty()) || !text.empty())) {
    // With wrapping off, a long line is cut at the edge and so can still be overwritten.
    const std::string line = wants_status_lines()
                                 ? cat("\r", printable(text), "\n")
                                 : cat("\r\x1b[K\x1b[?7l", printable(text), "\x1b[?7h");
    std::fputs(line.c_str(), stderr);
  }
}

void warning_once(std::string_view text) {
  constexpr std::size_t kRemembered = 32;
  static std::mutex mutex;
  static std::deque<std::string> recent;
  const std::scoped_lock lock(mutex);
  if (std::ranges::find(recent, text) == recent.end()) {
    recent.emplace_front(text);
    recent.resize(std::min(recent.size(), kRemembered));
    warning(text);
  }
}

}  // namespace agon::judge::report

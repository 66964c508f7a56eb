#include "judge/host/places.hpp"
#include "judge/host/report.hpp"

#include <agon/protocol/text.hpp>

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include <atomic>
#include <cstdio>

namespace agon::report {
namespace {

std::atomic<bool> status_shown = false;

spdlog::logger make_logger(const char* pattern) {
  const auto mode =
      wants_color(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never;
  spdlog::logger logger("agon", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(mode));
  logger.set_pattern(pattern);
  return logger;
}

spdlog::logger& labelled() {
  static spdlog::logger logger = make_logger("agon: %^%l%$: %v");
  return logger;
}

/// Messages quote what strangers wrote, so each line is made printable here, once for all.
void say(spdlog::logger& logger, spdlog::level::level_enum level, std::string_view text) {
  if (logger.should_log(level)) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) {
      lines.push_back(printable(line));
    }
    status("");
    logger.log(level, spdlog::string_view_t(join(lines, "\n")));
  }
}

}  // namespace

bool wants_color(int fd) {
  return ::isatty(fd) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

void set_verbose(bool verbose) {
  labelled().set_level(verbose ? spdlog::level::debug : spdlog::level::info);
}

void debug(std::string_view text) { say(labelled(), spdlog::level::debug, text); }
void warning(std::string_view text) { say(labelled(), spdlog::level::warn, text); }
void error(std::string_view text) { say(labelled(), spdlog::level::err, text); }

void info(std::string_view text) {
  static spdlog::logger plain = make_logger("%v");
  say(plain, spdlog::level::info, text);
}

bool is_live() {
  static const bool live = ::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
  return live;
}

void status(std::string_view text) {
  if (is_live() && (status_shown.exchange(!text.empty()) || !text.empty())) {
    // With wrapping off, a long line is cut at the edge and so can still be overwritten.
    std::fputs(cat("\r\x1b[K\x1b[?7l", printable(text), "\x1b[?7h").c_str(), stderr);
  }
}

}  // namespace agon::report

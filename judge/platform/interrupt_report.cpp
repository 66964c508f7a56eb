#include "judge/platform/interrupt_report.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <memory>

namespace agon::judge {
namespace {

/// Whoever takes the pointer out owns the text, so the handler may run on any thread.
std::atomic<std::string*> report_text = nullptr;

extern "C" void report_and_end(int signal) {
  if (const std::string* text = report_text.exchange(nullptr)) {
    [[maybe_unused]] const ssize_t written = ::write(STDOUT_FILENO, text->data(), text->size());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Returns the earlier handler. An ignored signal, as in a shell's background job, stays ignored.
auto report_on(int signal) {
  const auto before = std::signal(signal, report_and_end);
  if (before == SIG_IGN) {
    std::signal(signal, SIG_IGN);
  }
  return before;
}

}  // namespace

InterruptReport::InterruptReport()
    : before_interrupt_(report_on(SIGINT)), before_terminate_(report_on(SIGTERM)) {}

InterruptReport::~InterruptReport() {
  std::signal(SIGINT, before_interrupt_);
  std::signal(SIGTERM, before_terminate_);
  const std::unique_ptr<std::string> last(report_text.exchange(nullptr));
}

void InterruptReport::set(std::string text) {
  auto next = std::make_unique<std::string>(std::move(text));
  next.reset(report_text.exchange(next.release()));
}

}  // namespace agon::judge

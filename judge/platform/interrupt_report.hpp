// What a long command has found so far, printed if it is interrupted.
#pragma once

#include <string>

namespace agon::judge {

/// While this lives, Ctrl-C or SIGTERM writes the last text that was set to standard output, and
/// then ends the program as usual. The program ends at once, because its agents may have got
/// the same signal, and their exit must not be scored. Only one may live at a time.
class InterruptReport {
 public:
  InterruptReport();
  ~InterruptReport();
  InterruptReport(const InterruptReport&) = delete;
  InterruptReport& operator=(const InterruptReport&) = delete;

  static void set(std::string text);

 private:
  void (*before_interrupt_)(int);
  void (*before_terminate_)(int);
};

}  // namespace agon::judge

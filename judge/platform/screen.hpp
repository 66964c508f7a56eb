// The terminal's full screen, with keys read one at a time. It is put back as it was on any exit.
#pragma once

#include <string>
#include <string_view>

namespace agon::judge {

class Screen {
 public:
  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  /// As much of `text` as fits, above `footer` on the last row.
  void show(std::string_view text, std::string_view footer);

  /// A character, or "left", "page up" and the like; "q" for Escape, Ctrl-C or a closed terminal.
  /// Empty after `wait_ms`, unless that is negative.
  std::string read_key(int wait_ms);

 private:
  std::string typed_;
};

}  // namespace agon::judge

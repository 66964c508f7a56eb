// Text in columns, for the terminal. Every cell is made printable.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace agon::judge {

class Table {
 public:
  /// A letter a column: 'l' or 'r' to align its cells left or right.
  explicit Table(std::string alignment) : alignment_(std::move(alignment)) {}

  void add(const std::vector<std::string>& cells);
  [[nodiscard]] std::string text(std::string_view indent = "") const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

/// "12.3 ± 4.5", leaving out what is not known.
std::string with_error(double value, double error, int decimals);

/// "5-1-4", from the fields `wins`, `draws` and `losses`.
std::string won_drawn_lost(const auto& counts) {
  return fmt::format("{}-{}-{}", counts.wins, counts.draws, counts.losses);
}

/// Each line of `text`, made printable, after `indent` and before a newline.
std::string indented(std::string_view text, std::string_view indent);

}  // namespace agon::judge

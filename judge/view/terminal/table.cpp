#include "judge/platform/text.hpp"
#include "judge/view/terminal/table.hpp"

#include <algorithm>

namespace agon::judge {
namespace {

/// Columns on a terminal, where East Asian scripts and emoji take two. fmt knows the widths, and
/// shows them by how much padding it adds.
std::size_t display_width(std::string_view text) {
  const std::size_t wide = 2 * text.size();
  return wide - (fmt::formatted_size("{:<{}}", text, wide) - text.size());
}

}  // namespace

void Table::add(const std::vector<std::string>& cells) {
  rows_.push_back(list_of(cells, printable));
}

std::string Table::text(std::string_view indent) const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), display_width(row[column]));
    }
  }
  std::string text;
  for (const auto& row : rows_) {
    text += indent;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      text += (alignment_[column] == 'r' ? padding + row[column] : row[column] + padding) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string with_error(double value, double error, int decimals) {
  if (!std::isfinite(value)) {
    return "-";
  }
  return fixed(value, decimals) + (std::isfinite(error) ? " ± " + fixed(error, decimals) : "");
}

std::string indented(std::string_view text, std::string_view indent) {
  std::string result;
  for (std::string_view line :
       split(text.ends_with('\n') ? text.substr(0, text.size() - 1) : text, '\n')) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    result += fmt::format("{}{}\n", indent, printable(line));
  }
  return result;
}

}  // namespace agon::judge

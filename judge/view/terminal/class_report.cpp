#include "judge/view/terminal/class_report.hpp"
#include "judge/view/terminal/table.hpp"

#include <ranges>

namespace agon::judge {
namespace {

constexpr std::size_t kCauseBytes = 70;

/// The line of a detail that says most: a compiler's first error, or a program's last one.
std::string main_cause(const CheckedAgent& row) {
  const auto lines = split(row.detail, '\n');
  std::string_view cause = lines.front();
  for (const std::string_view line : lines | std::views::drop(1)) {
    if (lower_case(line).find("error") != std::string::npos &&
        (row.is_built || cause == lines.front())) {
      cause = trim(line);
    }
  }
  cause = row.advice.starts_with("Too slow") ? split(row.advice, '.').front() : cause;
  return printable(head(cause, kCauseBytes)) + (cause.size() > kCauseBytes ? "..." : "");
}

}  // namespace

std::string class_report(const std::vector<CheckedAgent>& rows) {
  Table table("llllll");
  table.add({"agent", "language", "builds", "plays", "same as", "why not"});
  std::string details;
  int playing = 0;
  for (const CheckedAgent& row : rows) {
    const bool plays = row.detail.empty();
    playing += plays ? 1 : 0;
    const std::string copies =
        row.same_as.size() > 2
            ? fmt::format("{} and {} more", row.same_as[0], row.same_as.size() - 1)
            : join(row.same_as);
    table.add({printable(row.name),
               printable(row.language + (row.started.empty() ? "" : ", " + row.started)),
               row.is_built ? "yes" : "no", plays ? "yes" : "no", printable(copies),
               plays ? "" : main_cause(row)});
    if (!plays) {
      details += fmt::format("\n{}\n{}{}", printable(row.name), indented(row.detail, "  "),
                             row.advice.empty() ? "" : indented("What to do: " + row.advice, "  "));
    }
  }
  return fmt::format("{}{}\n{} of {} agents play.\n", table.text(), details, playing, rows.size());
}

}  // namespace agon::judge

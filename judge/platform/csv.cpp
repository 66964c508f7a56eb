#include "judge/platform/csv.hpp"
#include "judge/platform/text.hpp"

#include <algorithm>

namespace agon::judge {
namespace {

/// Removes the quoted text at the start of `text`, and returns what it stands for.
std::string take_quoted(std::string_view& text, std::size_t row) {
  std::string cell;
  while (true) {
    const std::size_t closing = text.find('"', 1);
    if (closing == std::string_view::npos) {
      throw InputError(fmt::format("a quote in row {} is never closed", row));
    }
    cell += text.substr(1, closing - 1);
    text.remove_prefix(closing + 1);
    if (!text.starts_with('"')) {
      return cell;
    }
    cell += '"';
  }
}

/// The commonest of comma, semicolon and tab outside quotes.
char separator_in(std::string_view sample) {
  std::string unquoted;
  for (bool is_quoted = true; const std::string_view part : split(sample, '"')) {
    is_quoted = !is_quoted;
    unquoted += is_quoted ? "" : part;
  }
  return std::ranges::max(std::string_view(",;\t"), {},
                          [&](char each) { return std::ranges::count(unquoted, each); });
}

}  // namespace

void read_csv(std::string_view text,
              const std::function<void(const CsvRow&, std::size_t number)>& take) {
  constexpr std::size_t kMaxColumns = 16'384;
  constexpr std::size_t kSampleBytes = 4096;
  const std::string_view first = text.starts_with("sep=") ? text.substr(0, text.find('\n')) : "";
  const char separator = separator_in(first.empty() ? text.substr(0, kSampleBytes) : first);
  text.remove_prefix(first.size());
  const std::string ends{separator, '\n', '\r'};
  CsvRow row;
  std::size_t number = 1;
  for (bool is_last = false; !is_last;) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const bool is_quoted = text.starts_with('"');
    std::string cell = is_quoted ? take_quoted(text, number) : "";
    const std::size_t end = std::min(text.find_first_of(ends), text.size());
    const std::string_view plain = text.substr(0, end);
    cell += plain.substr(0, plain.find_last_not_of(' ') + 1);
    is_last = end == text.size();
    if (!is_last && text[end] == separator) {
      row.push_back(std::move(cell));
    } else if (is_quoted || !cell.empty() || !row.empty()) {
      row.push_back(std::move(cell));
      take(row, number++);
      row.clear();
    }
    if (row.size() > kMaxColumns) {
      throw InputError(
          fmt::format("row {} has over {} columns. Remove the unused ones", number, kMaxColumns));
    }
    text.remove_prefix(is_last ? end : end + 1);
  }
}

std::string csv_text(std::string_view text) {
  const std::string safe = printable(text);
  const bool is_formula = trim(safe).find_first_of("=+-@") == 0;
  std::string cell = is_formula ? "\"'" : "\"";
  for (std::size_t i = 0; i < safe.size(); ++i) {
    cell.append(safe[i] == '"' ? 2 : 1, safe[i]);
    // Where a spreadsheet splits at semicolons, what follows one starts a cell.
    if (safe[i] == ';' && trim(std::string_view(safe).substr(i + 1)).find_first_of("=+-@\"") == 0) {
      cell += '\'';
    }
  }
  return cell + '"';
}

std::string csv_label(std::string_view text) {
  const bool is_digits =
      !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
  return is_digits ? fmt::format(R"("=""{}""")", text) : csv_text(text);
}

std::string marked_for_excel(std::string text) {
  const bool is_ascii =
      std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
  return is_ascii ? std::move(text) : "\xEF\xBB\xBF" + text;
}

}  // namespace agon::judge

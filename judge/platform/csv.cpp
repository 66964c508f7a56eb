#include "judge/platform/csv.hpp"
#include "judge/platform/text.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

namespace agon::judge {

std::vector<CsvRow> parse_csv(std::string_view text) {
  constexpr std::size_t kSampleBytes = 4096;
  const std::string_view first = text.starts_with("sep=") ? text.substr(0, text.find('\n')) : "";
  const std::string_view sample = first.empty() ? text.substr(0, kSampleBytes) : first;
  const char separator = std::ranges::max(
      std::string_view(",;\t"), {}, [&](char each) { return std::ranges::count(sample, each); });
  text.remove_prefix(first.size());
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, &csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) { return int{letter == ' '}; });
  using Rows = std::vector<CsvRow>;
  Rows rows(1);
  const auto add_cell = [](void* cell, std::size_t size, void* all) {
    static_cast<Rows*>(all)->back().emplace_back(std::string_view(static_cast<char*>(cell), size));
  };
  const auto end_row = [](int /*letter*/, void* all) { static_cast<Rows*>(all)->emplace_back(); };
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, add_cell, end_row, &rows) != 0) {
    throw InputError(fmt::format("a quote in row {} is never closed", rows.size()));
  }
  rows.pop_back();
  return rows;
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

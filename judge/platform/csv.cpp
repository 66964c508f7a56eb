#include "judge/platform/csv.hpp"
#include "judge/platform/text.hpp"

#include <boost/spirit/home/x3.hpp>

#include <algorithm>

namespace agon::judge {
namespace {

namespace x3 = boost::spirit::x3;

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

  const auto spaces = *x3::lit(' ');
  const auto doubled_quote = '"' >> x3::char_('"');
  const auto quoted = '"' >> *(~x3::char_('"') | doubled_quote) >> x3::expect['"'];
  const auto plain = x3::raw[*(spaces >> (x3::char_ - separator - ' ' - x3::eol))];
  const auto cell = x3::rule<struct CsvCell, std::string>() = spaces >> -quoted >> plain >> spaces;
  const auto cells = cell >> x3::repeat(std::size_t{0}, kMaxColumns)[separator >> cell];
  const auto blank_lines = *(' ' | x3::eol);

  const char* at = text.data();
  const char* const end = at + text.size();
  for (std::size_t number = 1; x3::parse(at, end, blank_lines >> !x3::eoi); ++number) {
    CsvRow row;
    try {
      x3::parse(at, end, cells, row);
    } catch (const x3::expectation_failure<const char*>&) {
      throw InputError(fmt::format("a quote in row {} is never closed", number));
    }
    if (x3::parse(at, end, x3::lit(separator))) {
      throw InputError(
          fmt::format("row {} has over {} columns. Remove the unused ones", number, kMaxColumns));
    }
    take(row, number);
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

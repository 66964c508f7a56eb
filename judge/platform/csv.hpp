// CSV as spreadsheets write and read it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace agon::judge {

using CsvRow = std::vector<std::string>;

/// Calls `take` with each row of `text` and its number from 1, except for blank lines. A first line
/// such as "sep=;" names the separator. Otherwise it is the comma, semicolon or tab, whichever is
/// most common at the start of the text. Throws InputError if a quote is never closed, or a row has
/// more columns than a spreadsheet.
void read_csv(std::string_view text,
              const std::function<void(const CsvRow&, std::size_t number)>& take);

/// A quoted cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_text(std::string_view text);

/// The same, but digits alone are written as ="007", so that Excel keeps every one of them.
std::string csv_label(std::string_view text);

/// A file's text, with a byte order mark unless it is all ASCII. Excel needs that to read UTF-8.
std::string marked_for_excel(std::string text);

}  // namespace agon::judge

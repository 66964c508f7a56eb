#include "judge/event/roster.hpp"
#include "judge/platform/csv.hpp"

#include <agon/protocol/text_file.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxRosterBytes = std::size_t{16} << 20U;
constexpr std::size_t kMaxStudents = 50'000;
constexpr std::size_t kMaxTitleRows = 1000;

/// The headings that a column may have, in lower case and without spaces or underscores.
const std::map<std::string, std::string Student::*> kRosterHeadings{
    {"id", &Student::id},
    {"studentid", &Student::id},
    {"学号", &Student::id},
    {"name", &Student::name},
    {"fullname", &Student::name},
    {"studentname", &Student::name},
    {"姓名", &Student::name},
    {"group", &Student::group},
    {"team", &Student::submission},
    {"teamname", &Student::submission},
    {"groupname", &Student::group},
    {"class", &Student::group},
    {"班级", &Student::group},
    {"小组", &Student::group},
    {"submission", &Student::submission},
    {"agent", &Student::submission},
    {"file", &Student::submission}};

using RosterColumns = std::vector<std::string Student::*>;

RosterColumns roster_columns(const CsvRow& headings) {
  RosterColumns columns;
  for (const std::string& cell : headings) {
    std::string heading = lower_case(cell);
    std::erase_if(heading,
                  [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    const auto found = kRosterHeadings.find(heading);
    const bool is_new =
        found != kRosterHeadings.end() && std::ranges::count(columns, found->second) == 0;
    columns.push_back(is_new ? found->second : nullptr);
  }

  return columns;
}

/// A cell without the marks that make Excel treat it as text.
std::string plain_cell(std::string_view cell) {
  cell = trim(cell);
  if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"')) {
    return std::string(cell.substr(2, cell.size() - 3));
  }
  const bool is_marked = cell.starts_with('\'') && parse_number<double>(cell.substr(1));
  return std::string(cell.substr(is_marked ? 1 : 0));
}

Student student_of(const CsvRow& row, const RosterColumns& columns, std::size_t number) {
  Student student;
  for (std::size_t i = 0; i < std::min(columns.size(), row.size()); ++i) {
    if (columns[i] != nullptr) {
      student.*columns[i] = plain_cell(row[i]);
    }
  }
  if (student.id.find("E+") != std::string::npos && parse_number<double>(student.id)) {
    throw InputError(
        fmt::format("row {}: the spreadsheet has rounded an id to {}. Format that column as "
                    "text, enter the ids again and save",
                    number, student.id));
  }
  return student;
}

std::vector<Student> students_of(std::string_view text) {
  RosterColumns columns;
  std::vector<Student> students;
  std::set<std::string> ids;
  const auto has_headings = [&] { return std::ranges::count(columns, &Student::id) > 0; };
  read_csv(text, [&](const CsvRow& row, std::size_t number) {
    // Text that was copied from a chat may stand between Markdown's fences.
    if (std::ranges::all_of(row, [](const std::string& cell) {
          return trim(cell).empty() || trim(cell).starts_with("```");
        })) {
      return;
    }
    if (!has_headings()) {
      columns = number <= kMaxTitleRows ? roster_columns(row) : RosterColumns();
      return;
    }
    const Student& student = students.emplace_back(student_of(row, columns, number));
    if (student.id.empty() || !ids.insert(student.id).second) {
      throw InputError(fmt::format(
          "row {} has {}. Give every student an id of their own", number,
          student.id.empty() ? "no id" : fmt::format("the id {} again", excerpt(student.id))));
    }
    if (students.size() > kMaxStudents) {
      throw InputError(fmt::format("it has over {} students. Split the class", kMaxStudents));
    }
  });
  if (!has_headings()) {
    throw InputError(
        "it has no column called id. Give it the headings id, name, group and submission; only id "
        "is required");
  }
  return students;
}

}  // namespace

std::vector<Student> read_roster(const fs::path& path, const std::string& encoding) {
  const std::string bytes = read_text_file(path, kMaxRosterBytes);
  return with_error_prefix(printable(path.string()), [&] {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
      throw InputError("this is an Excel workbook. In Excel, save it as CSV UTF-8");
    }
    const std::optional<std::string> text =
        to_utf8(bytes, to_utf8(bytes, "UTF-8") || encoding.empty() ? "UTF-8" : encoding);
    if (!text) {
      throw InputError(
          fmt::format("it is not in {}. Save it as CSV UTF-8, or give its encoding, such as GBK. "
                      "On a command line, that is --encoding GBK",
                      encoding.empty() ? "UTF-8" : encoding));
    }
    return students_of(*text);
  });
}

}  // namespace agon::judge

// Reads a log one record at a time, so a log of any length takes little memory.
#pragma once

#include "judge/log/exchange.hpp"
#include "judge/platform/files.hpp"

#include <agon/protocol/line_buffer.hpp>
#include <agon/protocol/log_records.hpp>

#include <functional>
#include <optional>
#include <variant>

namespace agon::judge {

/// Whatever is wrong with the file is an InputError that names the line.
class LogReader {
 public:
  using Record =
      std::variant<MoveRecord, ForfeitRecord, OutputRecord, ResultRecord, ExchangeRecord>;

  explicit LogReader(const fs::path& path);

  [[nodiscard]] const HeaderRecord& header() const { return header_; }

  /// Skips record types that it does not know. A last line that was cut short counts as the end.
  std::optional<Record> next();

  /// Skips to the result, parsing little on the way. Nothing if the log was cut off.
  std::optional<ResultRecord> find_result();

  /// If set, it gets the records that next() skips.
  std::function<void(const Json&)> on_unknown_record;

  /// "PATH, line N", for the record read last.
  [[nodiscard]] std::string where() const;

 private:
  std::optional<std::string_view> next_line();
  std::optional<Record> parse(std::string_view line) const;

  fs::path path_;
  Fd file_;
  LineBuffer lines_;
  bool at_end_ = false;
  std::size_t line_number_ = 0;
  HeaderRecord header_;
};

}  // namespace agon::judge

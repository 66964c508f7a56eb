#include "judge/log/reader.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/platform/text.hpp"

#include <agon/protocol/text_file.hpp>
#include <agon/settings.hpp>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxLogBytes = std::size_t{8} << 30U;
/// It leaves room for the longest record, even if every byte of its text is escaped.
constexpr std::size_t kMaxLogLineBytes = std::size_t{16} << 20U;

}  // namespace

LogReader::LogReader(const fs::path& path)
    : path_(path),
      file_(path.extension() == ".gz" ? open_compressed(path, kMaxLogBytes) : open_file(path)) {
  require_size_at_most(kMaxLogBytes, file_.get(), path);
  const auto line = next_line();
  line_number_ = std::max<std::size_t>(line_number_, 1);
  Json json;
  try {
    if (!line) {
      throw InputError("the file is empty");
    }
    if (line->starts_with("\xFF\xFE") || line->starts_with("\xFE\xFF")) {
      throw InputError("it is in UTF-16; save it as UTF-8");
    }
    json = parse_json(*line);
    if (string_field(json, "type") != "header") {
      throw InputError("the first record is not a header");
    }
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}: this is not a match log ({}). Give a file that `agon match` wrote",
                    where(), error.what()));
  }
  header_ = with_error_prefix(where(), [&] { return read_header(json); });
}

std::string LogReader::where() const {
  return fmt::format("{}, line {}", path_.string(), line_number_);
}

std::optional<std::string_view> LogReader::next_line() {
  while (true) {
    if (const auto line = lines_.next()) {
      ++line_number_;
      if (const std::string_view text = trim(without_bom(*line)); !text.empty()) {
        return text;
      }
      continue;
    }
    if (at_end_) {
      return std::nullopt;
    }
    if (lines_.rest().size() > kMaxLogLineBytes) {
      ++line_number_;
      throw InputError(fmt::format("{}: the line is over {} MiB long, so this is not a match log",
                                   where(), kMaxLogLineBytes >> 20U));
    }
    const std::string_view chunk = read_chunk(file_, path_);
    at_end_ = chunk.empty();
    lines_.append(at_end_ ? "\n" : chunk);
  }
}

std::optional<LogReader::Record> LogReader::parse(std::string_view line) const {
  Json json;
  try {
    json = parse_json(line);
    const std::string& type = string_field(json, "type");
    if (type == "header") {
      throw InputError("a second header; a file holds one match");
    }
    if (type == "move" || type == "forfeit" || type == "output") {
      require_range("seat", int_field(json, "seat"), 0, std::ssize(header_.agents) - 1);
      if (type == "move") {
        return read_move(json);
      }
      return type == "forfeit" ? Record(read_forfeit(json)) : read_output(json);
    }
    if (type == "exchange") {
      return read_exchange(json, static_cast<int>(header_.agents.size()));
    }
    if (type == "result") {
      return read_result(json);
    }
    if (on_unknown_record) {
      on_unknown_record(json);
    }
    return std::nullopt;
  } catch (const InputError& error) {
    if (at_end_ && json.is_null()) {
      return std::nullopt;  // It had no newline: the judge was stopped while writing it.
    }
    throw InputError(fmt::format("{}: {}", where(), error.what()));
  }
}

std::optional<LogReader::Record> LogReader::next() {
  while (const auto line = next_line()) {
    if (auto record = parse(*line)) {
      return record;
    }
  }
  return std::nullopt;
}

std::optional<ResultRecord> LogReader::find_result() {
  while (const auto line = next_line()) {
    auto record = line->find("\"result\"") == std::string_view::npos ? std::nullopt : parse(*line);
    if (record && std::holds_alternative<ResultRecord>(*record)) {
      return std::get<ResultRecord>(std::move(*record));
    }
  }
  return std::nullopt;
}

}  // namespace agon::judge

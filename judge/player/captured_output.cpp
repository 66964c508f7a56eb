#include "judge/platform/text.hpp"
#include "judge/player/captured_output.hpp"

#include <algorithm>
#include <array>

namespace agon::judge {
namespace {

constexpr std::size_t kRecentBytes = 1500;
constexpr std::size_t kRecentLines = 12;

// The end is held in small pieces, so that dropping the oldest is cheap, and in a bounded number.
constexpr std::size_t kPieceBytes = 8192;
constexpr std::size_t kMaxPieces = 32'768;

constexpr std::array<std::string_view, 6> kCrashSigns{
    "==ERROR: ",           "panic: ",       "fatal error: ", "Exception in thread ",
    "Unhandled exception", "Stack overflow"};

/// Sets `line` to the first line of `text` that holds `sign`, if there is one.
void find_line(std::string_view text, std::string_view sign, std::string& line) {
  if (const std::size_t at = text.find(sign); at != std::string_view::npos) {
    const std::string_view rest = text.substr(text.rfind('\n', at) + 1);
    line = printable(head(rest.substr(0, rest.find_first_of("\r\n")), kRecentBytes / 4));
  }
}

}  // namespace

void CapturedOutput::add(std::string_view text) {
  if (text.empty()) {
    return;
  }
  if (on_text) {
    on_text(text);
  }
  for (const std::string_view sign : kCrashSigns) {
    find_line(text, sign, headline_);
  }
  if (headline_.find("Sanitizer") != std::string::npos) {
    find_line(text, "SUMMARY: ", summary_);
  }
  recent_ += tail(text, kRecentBytes);
  if (recent_.size() > 2 * kRecentBytes) {
    recent_.erase(0, recent_.size() - kRecentBytes);
  }
  if (start_room_ > 0) {
    const std::string_view part = head(text, start_room_);
    if (start_.empty() || start_.back().turn != turn_) {
      start_.push_back({turn_, seat_});
    }
    start_.back().text += part;
    text.remove_prefix(part.size());
    start_room_ = text.empty() ? start_room_ - part.size() : 0;
  }
  while (!text.empty()) {
    if (end_.empty() || end_.back().turn != turn_ || end_.back().text.size() >= kPieceBytes) {
      end_.push_back({turn_, seat_});
    }
    const std::string_view part = head(text, kPieceBytes);
    end_.back().text += part;
    end_bytes_ += part.size();
    text.remove_prefix(part.size());
    while (end_bytes_ > kMaxCapturedOutputBytes / 2 || end_.size() > kMaxPieces) {
      end_bytes_ -= end_.front().text.size();
      dropped_ += end_.front().text.size();
      end_.pop_front();
    }
  }
}

std::vector<OutputRecord> CapturedOutput::take_end() {
  std::vector<OutputRecord> records;
  for (const OutputRecord& piece : std::exchange(end_, {})) {
    if (records.empty() || records.back().turn != piece.turn) {
      records.push_back({piece.turn, seat_, "", std::exchange(dropped_, 0)});
    }
    records.back().text += piece.text;
  }
  end_bytes_ = 0;
  return records;
}

std::string CapturedOutput::last_lines() const {
  if (!summary_.empty()) {
    return fmt::format("{}\n{}", headline_, summary_);  // What follows is a legend of colours.
  }
  const auto lines = split(trim(tail(recent_, kRecentBytes)), '\n');
  std::vector<std::string> shown;
  for (std::size_t i = lines.size() - std::min(lines.size(), kRecentLines); i < lines.size(); ++i) {
    shown.push_back(
        printable(lines[i].ends_with('\r') ? lines[i].substr(0, lines[i].size() - 1) : lines[i]));
  }
  if (!headline_.empty() && std::ranges::count(shown, headline_) == 0) {
    shown.insert(shown.begin(), {headline_, "[...]"});
  }
  return join(shown, "\n");
}

}  // namespace agon::judge

#include "judge/platform/text.hpp"
#include "judge/player/kept_output.hpp"

namespace agon::judge {
namespace {

constexpr std::size_t kRecentBytes = 1500;
constexpr std::size_t kRecentLines = 12;

// The end is held in small pieces, so that dropping the oldest is cheap, and in a bounded number.
constexpr std::size_t kPieceBytes = 8192;
constexpr std::size_t kMaxPieces = 32'768;

}  // namespace

void KeptOutput::add(std::string_view text) {
  if (text.empty()) {
    return;
  }
  if (on_text) {
    on_text(text);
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
    while (end_bytes_ > kMaxKeptOutputBytes / 2 || end_.size() > kMaxPieces) {
      end_bytes_ -= end_.front().text.size();
      dropped_ += end_.front().text.size();
      end_.pop_front();
    }
  }
}

std::vector<OutputRecord> KeptOutput::take_end() {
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

std::string KeptOutput::last_lines() const {
  const auto lines = split(trim(tail(recent_, kRecentBytes)), '\n');
  std::vector<std::string> shown;
  for (std::size_t i = lines.size() - std::min(lines.size(), kRecentLines); i < lines.size(); ++i) {
    shown.push_back(
        printable(lines[i].ends_with('\r') ? lines[i].substr(0, lines[i].size() - 1) : lines[i]));
  }
  return join(shown, "\n");
}

}  // namespace agon::judge

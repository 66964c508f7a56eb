#include <agon/games/tetris/steps.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <span>

namespace agon::tetris {

Steps::Steps(std::string_view text) {
  if (text.empty()) {
    return;
  }
  for (const std::string_view run : split(text, ',')) {
    const bool known = !run.empty() && kStepLetters.find(run.front()) != std::string_view::npos;
    const auto count = known ? parse_number<int>(run.substr(1)) : std::nullopt;
    if (!count || *count < 1) {
      throw InputError(cat("a step is L, R, D or C with a count from 1 to ", kMaxSteps,
                           ", such as D18, not ", excerpt(run, 20)));
    }
    add(run.front(), *count);
  }
}

void Steps::add(char step, int count) {
  if (count > kMaxSteps - size_) {
    throw InputError(cat("a piece may take at most ", kMaxSteps, " steps in all"));
  }
  if (count > 0) {
    runs_[run_count_++] = {step, static_cast<std::uint8_t>(count)};
    size_ += count;
  }
}

std::string Steps::text() const {
  std::string text;
  for (const Run& run : std::span(runs_).first(run_count_)) {
    text += text.empty() ? "" : ",";
    text += run.step + std::to_string(run.count);
  }
  return text;
}

Piece Steps::follow(const Board& board, Piece piece) const {
  for (const Run& run : std::span(runs_).first(run_count_)) {
    piece = moved(board, piece, run.step, run.count);
  }
  return piece;
}

}  // namespace agon::tetris

// A Tetris action: one piece's steps, such as "C1,L1,D18".
#pragma once

#include <agon/games/tetris/board.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace agon::tetris {

inline constexpr int kMaxSteps = 100;

/// The kinds of step: turn, left, right, down.
inline constexpr std::string_view kStepLetters = "CLRD";

/// `piece` after one step, whether or not it fits there.
constexpr Piece stepped(Piece piece, char step) {
  piece.rotation = (piece.rotation + (step == 'C' ? 1 : 0)) % 4;
  piece.x += (step == 'R' ? 1 : 0) - (step == 'L' ? 1 : 0);
  piece.y += step == 'D' ? 1 : 0;
  return piece;
}

/// `piece` after up to `count` equal steps. It stops before the first that does not fit.
inline Piece moved(const Board& board, Piece piece, char step, int count) {
  for (; count > 0 && board.fits(stepped(piece, step)); --count) {
    piece = stepped(piece, step);
  }
  return piece;
}

class Steps {
 public:
  /// No step at all, which is not a legal action.
  Steps() = default;

  // These parse the text, and throw an InputError that names the bad part. They are implicit, so
  // that an agent may return a string.
  Steps(std::string_view text);
  Steps(const std::string& text) : Steps(std::string_view(text)) {}
  Steps(const char* text) : Steps(std::string_view(text)) {}

  /// Appends `count` steps of one of kStepLetters. Throws InputError past kMaxSteps in all.
  void add(char step, int count);

  /// The number of single steps.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::string text() const;

  /// Where `piece` ends up. A step that does not fit is skipped.
  [[nodiscard]] Piece follow(const Board& board, Piece piece) const;

  bool operator==(const Steps&) const = default;

 private:
  struct Run {
    char step = 0;
    std::uint8_t count = 0;

    bool operator==(const Run&) const = default;
  };

  std::array<Run, kMaxSteps> runs_{};
  std::uint8_t run_count_ = 0;
  std::uint8_t size_ = 0;
};

}  // namespace agon::tetris

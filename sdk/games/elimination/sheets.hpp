// The refill sheets of one game. A sheet is a board of random colours, from which one wave fills
// the empty cells. Sheets depend only on the seed, so each is drawn once, when first needed, and
// shared by every state and thread. They are stored in blocks that double in size and never move.
#pragma once

#include <agon/games/elimination/board.hpp>
#include <agon/random.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>

namespace agon::elimination {

/// Packed like a Board's columns.
using Sheet = std::array<Word, kMaxSize>;

class Sheets {
 public:
  Sheets(int size, int colors, std::uint64_t seed) : size_(size), colors_(colors), rng_(seed) {}

  const Sheet& operator[](int index) const {
    if (index >= drawn_.load(std::memory_order_acquire)) [[unlikely]] {
      draw_through(index);
    }
    return slot(index);
  }

  /// If `next` is the first sheet not yet drawn, it becomes sheet 0, and so the memory of the
  /// others is used again. No other state or thread may be using the sheets.
  void renumber(int& next) {
    if (next == drawn_.load(std::memory_order_relaxed)) {
      drawn_.store(next = 0, std::memory_order_relaxed);
    }
  }

 private:
  static constexpr unsigned kFirstBlock = 64;

  [[nodiscard]] Sheet& slot(int index) const {
    const unsigned shifted = static_cast<unsigned>(index) + kFirstBlock;
    return blocks_[std::bit_width(shifted)][shifted - std::bit_floor(shifted)];
  }

  void draw_through(int index) const;

  int size_;
  int colors_;
  mutable std::atomic<int> drawn_ = 0;
  // Arrays, not vectors, so that the unused part of a block is never touched and takes no memory.
  mutable std::array<std::unique_ptr<Sheet[]>, 33> blocks_;  // NOLINT(*-avoid-c-arrays)
  mutable std::mutex mutex_;
  mutable NumpyRng rng_;
};

}  // namespace agon::elimination

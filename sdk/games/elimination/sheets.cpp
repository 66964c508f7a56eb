#include <agon/games/elimination/sheets.hpp>
#include <agon/search/accelerate.hpp>

#include <algorithm>
#include <cstring>

namespace agon::elimination {
namespace {

Sheet draw_cell_by_cell(NumpyRng& rng, int size, int colors) {
  Sheet sheet{};
  for (int shift = 0; shift < size * kCellBits; shift += kCellBits) {
    for (int column = 0; column < size; ++column) {
      sheet[column] |= static_cast<Word>(rng.below(colors)) << shift;
    }
  }
  return sheet;
}

/// Draws the same sheet as draw_cell_by_cell(), eight columns at a time. Returns false in the rare
/// case that the generator's rejection sampling might have discarded a draw.
bool draw_at_once(NumpyRng& rng, int size, std::uint32_t colors, Sheet& out) {
  constexpr int kLanes = 8;
  constexpr int kHalf = kMaxSize / 2;  ///< The rows that 32 bits hold.
  using Lanes [[gnu::vector_size(4 * kLanes)]] = std::uint32_t;
  std::array<std::uint32_t, kMaxSize * kMaxSize + kLanes> draws;  // NOLINT(*-member-init)
  rng.fill(draws.data(), size * size);
  std::fill_n(&draws[size * size], kLanes, ~0U);
  return accelerated([&draws, &out, size, colors] {
    Lanes least = ~Lanes{};
    std::array<std::array<std::uint32_t, kMaxSize + kLanes>, 2> halves{};
    for (int column = 0; column < size; column += kLanes) {
      for (int half = 0; half < 2; ++half) {
        Lanes cells{};
        for (int row = std::min(size, (half + 1) * kHalf) - 1; row >= half * kHalf; --row) {
          Lanes draw;
          std::memcpy(&draw, &draws[row * size + column], sizeof draw);
          const Lanes low = draw * colors;
          least = low < least ? low : least;
          // An eighth of the product fits in 32 bits, and has its high word in the top three.
          // Adding 8 makes up for what the bits that were cut off would carry.
          cells = cells << kCellBits | ((draw >> 3U) * colors + 8 - (low >> 3U)) >> 29U;
        }
        std::memcpy(&halves[half][column], &cells, sizeof cells);
      }
    }
    for (int column = 0; column < kMaxSize; ++column) {
      out[column] = halves[0][column] | Word{halves[1][column]} << kHalf * kCellBits;
    }
    std::fill(out.begin() + size, out.end(), 0);
    bool is_exact = true;
    for (int lane = 0; lane < kLanes; ++lane) {
      is_exact &= least[lane] >= colors;
    }
    return is_exact;
  });
}

}  // namespace

void Sheets::draw_through(int index) const {
  const std::scoped_lock lock(mutex_);
  for (int next = drawn_.load(std::memory_order_relaxed); next <= index; ++next) {
    if (const unsigned shifted = static_cast<unsigned>(next) + kFirstBlock;
        std::has_single_bit(shifted) && !blocks_[std::bit_width(shifted)]) {
      // NOLINTNEXTLINE(*-avoid-c-arrays)
      blocks_[std::bit_width(shifted)] = std::make_unique_for_overwrite<Sheet[]>(shifted);
    }
    if (const NumpyRng before = rng_; !draw_at_once(rng_, size_, colors_, slot(next))) {
      rng_ = before;
      slot(next) = draw_cell_by_cell(rng_, size_, colors_);
    }
    drawn_.store(next + 1, std::memory_order_release);
  }
}

}  // namespace agon::elimination

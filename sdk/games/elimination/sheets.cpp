#include <agon/games/elimination/sheets.hpp>

namespace agon::elimination {

void Sheets::draw_through(int index) const {
  const std::scoped_lock lock(mutex_);
  NumpyRng rng = rng_;
  for (int next = drawn_.load(std::memory_order_relaxed); next <= index; ++next) {
    if (const unsigned shifted = static_cast<unsigned>(next) + kFirstBlock;
        std::has_single_bit(shifted)) {
      // NOLINTNEXTLINE(*-avoid-c-arrays)
      blocks_[std::bit_width(shifted)] = std::make_unique_for_overwrite<Sheet[]>(shifted);
    }
    Sheet sheet{};
    for (int shift = 0; shift < size_ * kCellBits; shift += kCellBits) {
      for (int column = 0; column < size_; ++column) {
        sheet[column] |= static_cast<Word>(rng.below(colors_)) << shift;
      }
    }
    slot(next) = sheet;
    rng_ = rng;
    drawn_.store(next + 1, std::memory_order_release);
  }
}

}  // namespace agon::elimination

// The primitives of targets.hpp without special instructions. Holes are whole cells.

template <class Vector>
[[gnu::always_inline]] inline unsigned nonzero_lanes(const Vector& vector) {
  unsigned lanes = 0;
  for (unsigned lane = 0; lane < sizeof vector / sizeof(Word); ++lane) {
    lanes |= static_cast<unsigned>(vector[lane] != 0) << lane;
  }
  return lanes;
}

inline Word squeeze(Word word, Word holes) {
  while (holes != 0) {
    const Word below = (std::bit_floor(holes) >> (kCellBits - 1)) - 1;
    word = (word & below) | (word >> kCellBits & ~below);
    holes &= below;
  }
  return word;
}

inline Word nth_bit(Word word, int n) {
  for (; n > 0; --n) {
    word &= word - 1;
  }
  return word & -word;
}

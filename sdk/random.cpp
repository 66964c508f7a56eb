#include <agon/random.hpp>

namespace agon {
namespace {

/// SeedSequence's hash, whose constant changes with every use.
struct RollingHash {
  std::uint32_t constant;
  std::uint32_t multiplier;

  std::uint32_t operator()(std::uint32_t value) {
    value ^= constant;
    constant *= multiplier;
    value *= constant;
    return value ^ value >> 16U;
  }
};

}  // namespace

std::array<std::uint64_t, 4> NumpyRng::seed_words(std::uint64_t seed) {
  RollingHash absorb{0x43B0D7E5, 0x931E8875};
  std::array<std::uint32_t, 4> pool{static_cast<std::uint32_t>(seed),
                                    static_cast<std::uint32_t>(seed >> 32U), 0, 0};
  for (std::uint32_t& word : pool) {
    word = absorb(word);
  }
  for (const std::uint32_t& source : pool) {
    for (std::uint32_t& target : pool) {
      if (&source != &target) {
        const std::uint32_t mixed = 0xCA01F9DD * target - 0x4973F715 * absorb(source);
        target = mixed ^ mixed >> 16U;
      }
    }
  }
  RollingHash emit{0x8B51F9DD, 0x58F38DED};
  std::array<std::uint64_t, 4> words{};
  for (std::size_t half = 0; half < 8; ++half) {
    words[half / 2] |= std::uint64_t{emit(pool[half % 4])} << (half % 2 * 32);
  }
  return words;
}

NumpyRng::NumpyRng(std::uint64_t seed) {
  const auto words = seed_words(seed);
  increment_ = (Wide{words[2]} << 64U | words[3]) << 1U | 1U;
  advance();
  state_ += Wide{words[0]} << 64U | words[1];
  advance();
}

}  // namespace agon

// Random number generators that give the same numbers with every compiler and standard library.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

namespace agon {

namespace detail {

/// An unbiased number below `bound` from 32-bit draws (Lemire, "Fast Random Integer Generation in
/// an Interval", 2019).
template <class Draw>
int bounded(int bound, Draw draw) {
  const auto limit = static_cast<std::uint32_t>(bound);
  std::uint64_t product = std::uint64_t{draw()} * limit;
  if (static_cast<std::uint32_t>(product) < limit) [[unlikely]] {
    while (static_cast<std::uint32_t>(product) < (0U - limit) % limit) {
      product = std::uint64_t{draw()} * limit;
    }
  }
  return static_cast<int>(product >> 32U);
}

}  // namespace detail

/// Scrambles a word one-to-one (the output function of SplitMix64). Good for hashing.
constexpr std::uint64_t mix64(std::uint64_t word) {
  word = (word ^ word >> 30U) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27U) * 0x94D049BB133111EB;
  return word ^ word >> 31U;
}

/// Mixes a range of whole numbers into `hash`, in their order.
template <class Words>
constexpr std::uint64_t hash_words(const Words& words, std::uint64_t hash = 0) {
  for (const std::uint64_t word : words) {
    hash = mix64(hash + word);
  }
  return hash;
}

/// The fast generator for agents, search and training: SplitMix64, with one word of state. It is
/// not cryptographically secure.
class Rng {
 public:
  using result_type = std::uint64_t;

  constexpr Rng() : Rng(0) {}

  /// Each pair of `seed` and `stream` gives an unrelated sequence.
  explicit constexpr Rng(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix64(mix64(seed + kGamma) + stream)) {}

  constexpr std::uint64_t operator()() { return mix64(state_ += kGamma); }

  /// A uniform integer from 0 to `bound` - 1. `bound` must be positive.
  int below(int bound) {
    return detail::bounded(bound, [this] { return static_cast<std::uint32_t>((*this)() >> 32U); });
  }

  /// A random element of `items`, which must not be empty.
  template <class Items>
  auto pick(const Items& items) {
    return items[below(static_cast<int>(items.size()))];
  }

  /// A uniform number in [0, 1).
  double uniform() { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }

  static constexpr std::uint64_t min() { return 0; }
  static constexpr std::uint64_t max() { return std::numeric_limits<std::uint64_t>::max(); }

 private:
  static constexpr std::uint64_t kGamma = 0x9E3779B97F4A7C15;
  std::uint64_t state_;
};

/// The generator that makes the games' boards. below(n) gives the same numbers as
/// `numpy.random.default_rng(seed).integers(0, n)`.
class NumpyRng {
 public:
  explicit NumpyRng(std::uint64_t seed);

  /// The four words that NumPy's SeedSequence makes of `seed`.
  static std::array<std::uint64_t, 4> seed_words(std::uint64_t seed);

  /// One output of PCG64 (XSL-RR).
  std::uint64_t next64() {
    advance();
    const auto folded = static_cast<std::uint64_t>(state_ >> 64U ^ state_);
    return std::rotr(folded, static_cast<int>(state_ >> 122U));
  }

  /// Writes the next `count` 32-bit draws that below() would use. It is several times faster.
  void fill(std::uint32_t* draws, int count);

  int below(int bound) {
    return detail::bounded(bound, [this] { return next32(); });
  }

 private:
  using Wide = __uint128_t;

  static constexpr Wide kMultiplier = Wide{0x2360ED051FC65DA4} << 64U | 0x4385DF649FCCF645U;
  // Eight steps are one step with the multiplier kLeap, and the increment times kLeapIncrement.
  static constexpr Wide kTwice = kMultiplier * kMultiplier;
  static constexpr Wide kLeap = kTwice * kTwice * kTwice * kTwice;
  static constexpr Wide kLeapIncrement = (kMultiplier + 1) * (kTwice + 1) * (kTwice * kTwice + 1);

  void advance() { state_ = state_ * kMultiplier + increment_; }

  /// `blocks` times 16 draws, with AVX2. There is at least one block.
  void fill_blocks(std::uint32_t* draws, int blocks);
  void fill_wide_blocks(std::uint32_t* draws, int blocks);  ///< With AVX-512.

  std::uint32_t next32() {
    has_spare_ = !has_spare_;
    spare_ = has_spare_ ? next64() : spare_ >> 32U;
    return static_cast<std::uint32_t>(spare_);
  }

  Wide state_ = 0;
  Wide increment_ = 0;
  std::uint64_t spare_ = 0;
  bool has_spare_ = false;
};

}  // namespace agon

#include <agon/random.hpp>

#ifdef __x86_64__
#include <immintrin.h>
#endif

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

#ifdef __x86_64__
using Words [[gnu::vector_size(32)]] = std::uint64_t;
using Halves [[gnu::vector_size(32)]] = std::uint32_t;

/// The products of the low halves.
[[gnu::target("avx2")]] inline Words times(Words a, Words b) {
  return reinterpret_cast<Words>(
      _mm256_mul_epu32(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}

/// Each half times the half beside it in `b`, to 32 bits.
[[gnu::target("avx2")]] inline Halves crossed(Words a, std::uint64_t b) {
  return reinterpret_cast<Halves>(a) * reinterpret_cast<Halves>(Words{} + std::rotr(b, 32));
}

/// Four states of PCG64.
struct States {
  Words low;
  Words high;

  /// state * multiplier + increment, by long multiplication in 32-bit digits.
  [[gnu::target("avx2"), gnu::always_inline]] void advance(__uint128_t multiplier,
                                                           __uint128_t increment) {
    constexpr std::uint64_t kDigit = 0xFFFFFFFF;
    const auto a = static_cast<std::uint64_t>(multiplier);
    const auto b = static_cast<std::uint64_t>(multiplier >> 64U);
    const auto c = static_cast<std::uint64_t>(increment);
    const Words a0 = Words{} + a;
    const Words a1 = Words{} + (a >> 32U);
    const Words first = times(low, a0) + (c & kDigit);
    const Words middle = times(low, a1) + (c >> 32U) + (first >> 32U);
    const Words second = times(low >> 32U, a0) + (middle & kDigit);
    const auto top = reinterpret_cast<Words>(crossed(low, b) + crossed(high, a));
    high = times(low >> 32U, a1) + times(low, Words{} + b) + times(high, a0) +
           static_cast<std::uint64_t>(increment >> 64U) + ((top + (top << 32U)) & ~kDigit) +
           (middle >> 32U) + (second >> 32U);
    low = (first & kDigit) | second << 32U;
  }

  [[gnu::target("avx2"), gnu::always_inline]] void output(std::uint32_t* draws) const {
    const auto folded = reinterpret_cast<__m256i>(low ^ high);
    const Words turn = high >> 58U;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(draws),
                        _mm256_srlv_epi64(folded, reinterpret_cast<__m256i>(turn)) |
                            _mm256_sllv_epi64(folded, reinterpret_cast<__m256i>(64 - turn)));
  }
};

/// Eight states of PCG64, in digits of 52 bits, which AVX-512 multiplies and adds in one step.
struct WideStates {
  using Digits [[gnu::vector_size(64)]] = std::uint64_t;
  static constexpr std::uint64_t kDigit = (std::uint64_t{1} << 52U) - 1;

  // Only the lowest 52 bits of each count, and 24 of the last.
  Digits low;
  Digits middle;
  Digits high;

  [[gnu::target("avx512f,avx512ifma"), gnu::always_inline]] static Digits plus_low(
      Digits sum, Digits a, std::uint64_t b) {
    return reinterpret_cast<Digits>(_mm512_madd52lo_epu64(reinterpret_cast<__m512i>(sum),
                                                          reinterpret_cast<__m512i>(a),
                                                          reinterpret_cast<__m512i>(Digits{} + b)));
  }
  [[gnu::target("avx512f,avx512ifma"), gnu::always_inline]] static Digits plus_high(
      Digits sum, Digits a, std::uint64_t b) {
    return reinterpret_cast<Digits>(_mm512_madd52hi_epu64(reinterpret_cast<__m512i>(sum),
                                                          reinterpret_cast<__m512i>(a),
                                                          reinterpret_cast<__m512i>(Digits{} + b)));
  }

  static std::array<std::uint64_t, 3> digits_of(__uint128_t number) {
    return {static_cast<std::uint64_t>(number) & kDigit,
            static_cast<std::uint64_t>(number >> 52U) & kDigit,
            static_cast<std::uint64_t>(number >> 104U)};
  }

  [[gnu::target("avx512f,avx512ifma"), gnu::always_inline]] void advance(__uint128_t multiplier,
                                                                         __uint128_t increment) {
    const auto [m0, m1, m2] = digits_of(multiplier);
    const auto [c0, c1, c2] = digits_of(increment);
    const Digits first = plus_low(Digits{} + c0, low, m0);
    const Digits second =
        plus_low(plus_low(plus_high(Digits{} + c1, low, m0), low, m1), middle, m0) + (first >> 52U);
    high = plus_low(plus_low(plus_high(Digits{} + c2, low, m1), low, m2), high, m0) +
           plus_low(plus_high(Digits{}, middle, m0), middle, m1) + (second >> 52U);
    low = first;
    middle = second;
  }

  [[gnu::target("avx512f,avx512ifma"), gnu::always_inline]] void output(
      std::uint32_t* draws) const {
    const Digits upper = (middle & kDigit) >> 12U | high << 40U;
    const Digits folded = ((low & kDigit) | middle << 52U) ^ upper;
    _mm512_storeu_si512(draws, _mm512_maskz_rorv_epi64(0xFF, reinterpret_cast<__m512i>(folded),
                                                       reinterpret_cast<__m512i>(upper >> 58U)));
  }
};
#endif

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

void NumpyRng::fill(std::uint32_t* draws, int count) {
  int done = 0;
  if (has_spare_ && count > 0) {
    draws[done++] = next32();
  }
#ifdef __x86_64__
  if (const int blocks = (count - done) / 16; blocks > 0 && __builtin_cpu_supports("avx2")) {
#ifdef _WIN32  // GCC does not align the stack for such vectors there.
    const bool has_wide = false;
#else
    const bool has_wide = __builtin_cpu_supports("avx512ifma");
#endif
    has_wide ? fill_wide_blocks(draws + done, blocks) : fill_blocks(draws + done, blocks);
    done += 16 * blocks;
  }
#endif
  while (done < count) {
    draws[done++] = next32();
  }
}

#ifdef __x86_64__
/// Runs eight interleaved copies of the generator. Each advances eight steps at a time.
[[gnu::target("avx2")]] void NumpyRng::fill_blocks(std::uint32_t* draws, int blocks) {
  const Wide increment = increment_ * kLeapIncrement;
  States first{};
  States second{};
#pragma GCC unroll 8
  for (int lane = 0; lane < 8; ++lane) {
    advance();
    States& states = lane < 4 ? first : second;
    states.low[lane % 4] = static_cast<std::uint64_t>(state_);
    states.high[lane % 4] = static_cast<std::uint64_t>(state_ >> 64U);
  }
  for (int left = blocks;; draws += 16) {
    first.output(draws);
    second.output(draws + 8);
    if (--left == 0) {
      break;
    }
    first.advance(kLeap, increment);
    second.advance(kLeap, increment);
  }
  state_ = Wide{second.high[3]} << 64U | second.low[3];
}

/// The same with one vector of eight states.
[[gnu::target("avx512f,avx512ifma")]] void NumpyRng::fill_wide_blocks(std::uint32_t* draws,
                                                                      int blocks) {
  const Wide increment = increment_ * kLeapIncrement;
  WideStates states{};
#pragma GCC unroll 8
  for (int lane = 0; lane < 8; ++lane) {
    advance();
    const auto [low, middle, high] = WideStates::digits_of(state_);
    states.low[lane] = low;
    states.middle[lane] = middle;
    states.high[lane] = high;
  }
  for (int left = blocks;; draws += 16) {
    states.output(draws);
    if (--left == 0) {
      break;
    }
    states.advance(kLeap, increment);
  }
  state_ = Wide{states.high[7]} << 104U | Wide{states.middle[7] & WideStates::kDigit} << 52U |
           (states.low[7] & WideStates::kDigit);
}
#endif

}  // namespace agon

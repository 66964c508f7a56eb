// The engine for x86-64 with AVX-512: two and a half vectors a board, and three-input logic.
#include <agon/games/elimination/kernel/targets.hpp>

#ifdef __x86_64__
namespace agon::elimination {

AGON_BEGIN_TARGET("avx512f,avx512vl,avx2,bmi,bmi2,lzcnt,popcnt")
namespace {

constexpr int kLanes = 8;

inline unsigned nonzero_lanes(Words2 vector) {
  const auto lanes = reinterpret_cast<__m128i>(vector);
  return _mm_test_epi64_mask(lanes, lanes);
}

inline unsigned nonzero_lanes(Words4 vector) {
  const auto lanes = reinterpret_cast<__m256i>(vector);
  return _mm256_test_epi64_mask(lanes, lanes);
}

inline unsigned nonzero_lanes(Words8 vector) {
  const auto lanes = reinterpret_cast<__m512i>(vector);
  return _mm512_test_epi64_mask(lanes, lanes);
}

#include <agon/games/elimination/kernel/bmi2_bits.inl>
//
#include <agon/games/elimination/kernel/waves.inl>
//
#include <agon/games/elimination/kernel/swaps.inl>

}  // namespace
AGON_END_TARGET

constexpr Engine kAvx512Engine = make_engine("avx512");

}  // namespace agon::elimination
#endif

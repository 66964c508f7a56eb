// The engine for x86-64 with AVX2 and BMI2: five vectors a board.
#include <agon/games/elimination/kernel/targets.hpp>

#ifdef __x86_64__
namespace agon::elimination {

AGON_BEGIN_TARGET("avx2,bmi,bmi2,lzcnt,popcnt")
namespace {

constexpr int kLanes = 4;

/// Lanes are below 2^63, so negating one sets its top bit unless it is zero.
inline unsigned nonzero_lanes(Words2 vector) {
  return _mm_movemask_pd(reinterpret_cast<__m128d>(-vector));
}

inline unsigned nonzero_lanes(Words4 vector) {
  return _mm256_movemask_pd(reinterpret_cast<__m256d>(-vector));
}

#include <agon/games/elimination/kernel/bmi2_bits.inl>
//
#include <agon/games/elimination/kernel/waves.inl>
//
#include <agon/games/elimination/kernel/swaps.inl>

}  // namespace
AGON_END_TARGET

constexpr Engine kAvx2Engine = make_engine("avx2");

}  // namespace agon::elimination
#endif

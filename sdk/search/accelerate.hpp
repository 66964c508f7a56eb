// Runs a hot loop with AVX2 and the bit instructions, if the CPU has them.
#pragma once

namespace agon {

// On Windows, GCC does not align the stack for AVX's vectors.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(_WIN32)
namespace detail {

/// Everything that `work` calls is inlined here, so no other copy of it gets these instructions.
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto with_avx2(const Work& work) {
  return work();
}

}  // namespace detail

/// Returns `work()`. If the CPU has AVX2, it runs a second copy of the code, compiled for that.
/// Baseline x86-64 has no popcount instruction, which more than halves the speed of a bit-set
/// engine.
template <class Work>
auto accelerated(const Work& work) {
  const bool modern = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  return modern ? agon::detail::with_avx2(work) : work();
}
#else
template <class Work>
auto accelerated(const Work& work) {
  return work();
}
#endif

}  // namespace agon

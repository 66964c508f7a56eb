// Each engine is one source file that includes this header, switches the instruction set on, and
// then, inside a namespace of its own, defines these and includes waves.inl and swaps.inl:
//
//   kLanes                 how many columns one vector holds: 2, 4 or 8
//   nonzero_lanes(vector)  a bit for each lane that is not zero
//   squeeze(word, holes)   `word` without the bits of `holes`, closed up towards bit 0 (pext)
//   nth_bit(word, n)       the set bit of `word` that has n others below it (pdep)
//
// Every header must come before the switch. An inline function compiled after it could be the copy
// that the linker keeps, and would then run on CPUs that lack the instructions.
#pragma once

#include <agon/games/elimination/engine.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define AGON_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define AGON_BEGIN_TARGET(features) \
  AGON_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define AGON_END_TARGET AGON_PRAGMA(clang attribute pop)
#else
#define AGON_BEGIN_TARGET(features) AGON_PRAGMA(GCC push_options) AGON_PRAGMA(GCC target(features))
#define AGON_END_TARGET AGON_PRAGMA(GCC pop_options)
#endif

namespace agon::elimination {

using Words2 [[gnu::vector_size(16)]] = Word;
using Words4 [[gnu::vector_size(32)]] = Word;
using Words8 [[gnu::vector_size(64)]] = Word;

extern const Engine kPortableEngine;
extern const Engine kAvx2Engine;
extern const Engine kAvx512Engine;

}  // namespace agon::elimination

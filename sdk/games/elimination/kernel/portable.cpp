// The engine for any CPU: two lanes, which SSE2 and NEON both have, and gravity cell by cell.
#include <agon/games/elimination/kernel/targets.hpp>

namespace agon::elimination {
namespace {

constexpr int kLanes = 2;

#include <agon/games/elimination/kernel/plain_bits.inl>
//
#include <agon/games/elimination/kernel/waves.inl>
//
#include <agon/games/elimination/kernel/swaps.inl>

}  // namespace

constexpr Engine kPortableEngine = make_engine("portable");

}  // namespace agon::elimination

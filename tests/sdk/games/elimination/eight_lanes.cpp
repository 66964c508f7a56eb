// The kernel with eight lanes, as the AVX-512 engine has it, so that any CPU tests that layout.
#include "tests/sdk/games/elimination/all_engines.hpp"

#include <agon/games/elimination/kernel/targets.hpp>

namespace agon::elimination {
namespace {

constexpr int kLanes = 8;

#include <agon/games/elimination/kernel/plain_bits.inl>
//
#include <agon/games/elimination/kernel/waves.inl>
//
#include <agon/games/elimination/kernel/swaps.inl>

constexpr Engine kEightLanes = make_engine("eight lanes");

}  // namespace
}  // namespace agon::elimination

std::vector<const agon::elimination::Engine*> agon::test::all_engines() {
  auto all = elimination::engines();
  all.push_back(&elimination::kEightLanes);
  return all;
}

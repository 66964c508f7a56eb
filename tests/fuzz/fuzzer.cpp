// libFuzzer's entry. AGON_FUZZ names the target.
#include "judge/platform/locations.hpp"
#include "tests/fuzz/targets.hpp"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const agon::fuzz::Target target =
      agon::fuzz::targets().at(agon::judge::environment("AGON_FUZZ"));
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}

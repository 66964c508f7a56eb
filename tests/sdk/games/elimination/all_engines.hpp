#pragma once

#include <agon/games/elimination/engine.hpp>

#include <vector>

namespace agon::test {

/// Every engine that this CPU runs, and the AVX-512 engine's lane layout on plain instructions.
std::vector<const elimination::Engine*> all_engines();

}  // namespace agon::test

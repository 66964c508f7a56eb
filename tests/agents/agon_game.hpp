// Stands in for the file that a header game's build writes, so that the linter can read the
// starter, the examples and the SDK's templates.
#pragma once

#include "../../examples/connect-four-cpp/rules.hpp"

#include <agon/header/player.hpp>
#include <agon/header/search.hpp>

namespace agon {
using GameEnv = Env<AgonGame>;
}

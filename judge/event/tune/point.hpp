// What the optimisers search.
#pragma once

#include <vector>

namespace agon::judge::tune {

/// A coordinate for each parameter: 0 is its least value, and 1 its greatest.
using Point = std::vector<double>;

}  // namespace agon::judge::tune

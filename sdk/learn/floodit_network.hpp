// The name of this header in the first release.
#pragma once

#include <agon/games/floodit/network.hpp>

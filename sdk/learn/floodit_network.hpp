// Forwards to the header's new place, for programs written against the first release.
#pragma once

#include <agon/games/floodit/network.hpp>

// The one header that a Flood-It agent needs to include.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/games/floodit/env.hpp>
#include <agon/games/floodit/solver.hpp>

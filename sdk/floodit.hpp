// All that a Flood-It agent needs.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/games/floodit/env.hpp>
#include <agon/games/floodit/solver.hpp>

// All that an Elimination agent needs.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/games/elimination/env.hpp>

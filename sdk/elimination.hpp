// The one header that an Elimination agent needs to include.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/games/elimination/env.hpp>

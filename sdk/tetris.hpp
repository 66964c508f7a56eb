// The one header that a Tetris agent needs to include.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/games/tetris/env.hpp>
#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/planner.hpp>
#include <agon/games/tetris/weights.hpp>

// The built-in games. The judge, the C interface, Python and the tests all take them from here.
#pragma once

#include <agon/blackjack.hpp>
#include <agon/elimination.hpp>
#include <agon/floodit.hpp>
#include <agon/tetris.hpp>

/// Expands GAME(folder, Rules) for each. The environment of `Rules` is called RulesEnv.
#define AGON_FOR_EACH_GAME(GAME) \
  GAME(elimination, Elimination) \
  GAME(tetris, Tetris)           \
  GAME(floodit, FloodIt)         \
  GAME(blackjack, Blackjack)

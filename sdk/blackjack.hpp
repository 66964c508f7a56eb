// The one header that a Blackjack agent needs to include.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/games/blackjack/env.hpp>
#include <agon/games/blackjack/exact.hpp>
#include <agon/games/blackjack/policy.hpp>

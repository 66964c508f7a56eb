#!/bin/sh
# A reference agent of every header game. The game's build has compiled the search for its rules.
exec "$AGON_GAME/agon_game" random "$@"

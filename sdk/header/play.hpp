// Plays a match of a header game inside one program, for Python's agon.play().
#pragma once

#include <agon/agent/player.hpp>
#include <agon/header/any_game.hpp>
#include <agon/play.hpp>

namespace agon {

class HeaderMatch : public detail::MatchBase {
 public:
  /// `described` is the game as `agon games --json` gives it, and `setup` is as for
  /// AnyGame::make_env.
  HeaderMatch(const Json& described, const Json& setup);

  /// `env` is at its start, and `players` are by seat. They are told what the judge would tell
  /// them. Throws InputError for an illegal action.
  PlayResult play(CheckedEnv& env, const std::vector<Player*>& players) const;
};

}  // namespace agon

// A game that was written for the Saiblo platform, and runs here unchanged. See docs/saiblo.md.
#pragma once

#include "judge/game/external/game.hpp"
#include "judge/game/saiblo/dialect.hpp"

namespace agon::judge::saiblo {

GamePtr make_game(GameOrigin origin, GameSearch search);

/// Starts the logic, which writes its own replay to replay_file_of() the log.
std::unique_ptr<GameDriver> make_relay(MatchContext& match, const ExternalGame& game,
                                       std::unique_ptr<Dialect> dialect);

}  // namespace agon::judge::saiblo

// The driver of a Saiblo game. The game's logic holds the rules and decides which AIs are heard.
// The relay passes messages on and reports faults. docs/saiblo.md says what it does where the
// platform's manual is silent.
//
// An AI runs only while the logic listens to it. After an answer it runs on, because the logic may
// want a further message from it in the same round.
#pragma once

#include "judge/game/driver.hpp"
#include "judge/game/external/game.hpp"
#include "judge/game/saiblo/dialect.hpp"

namespace agon::judge::saiblo {

/// Starts the logic, which writes its own replay to replay_file_of() the log.
std::unique_ptr<GameDriver> make_relay(MatchContext& match, const ExternalGame& game,
                                       std::unique_ptr<Dialect> dialect);

}  // namespace agon::judge::saiblo

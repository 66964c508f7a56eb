#include <agon/agent/controller.hpp>
#include <agon/games/elimination/rules.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <cstdio>
#include <iostream>

namespace agon {
namespace {

/// The platform allows 1,000 ms of wall time, its own relaying included.
constexpr int kMoveMs = 900;

Elimination::Action read_move(const Elimination& game, const Json& move, const std::string& whose) {
  try {
    return Elimination::Codec::read_action(game, move);
  } catch (const InputError& error) {
    throw InputError(cat(whose, " is not a move: ", error.what()));
  }
}

std::string frame(const Elimination::Coords& at) {
  const std::string body = cat(at[0], ' ', at[1], ' ', at[2], ' ', at[3]);
  return std::string{0, 0, 0, static_cast<char>(body.size())} + body;
}

Elimination::Action think(Player& player, const Elimination& game, const Elimination::State& state,
                          const Seating& seating) {
  Turn turn = Turn::begin(seating, state.turn, kMoveMs, 0, Deadline::Clock::now());
  Json observation;
  Elimination::Codec::write_observation(observation, game.observe(state, seating.seat));
  Json action;
  player.move(observation, turn, action);
  std::cout.flush();
  std::fflush(stdout);
  return read_move(game, action, "the agent's answer " + excerpt(dump(action)));
}

}  // namespace

void Elimination::Codec::speak_saiblo(Player& player, Connection& connection,
                                      std::string_view greeting) {
  const GameInfo info = Codec::info();
  if (!player.game().empty() && player.game() != info.name) {
    refuse_saiblo(player, connection, greeting);
  }
  if (!is_saiblo_greeting(greeting)) {
    throw InputError(cat("Saiblo's first line is \"SEED SEAT\", not ", excerpt(greeting)));
  }
  const auto numbers = saiblo_numbers(greeting);
  const Json options = resolve(info.options, {{"ending", "saiblo"}}, "option");
  const Elimination game(read_options(options), numbers[0]);
  const Seating seating{.seat = static_cast<int>(numbers[1]),
                        .seats = 2,
                        .limits = {.move_ms = kMoveMs},
                        .seed = Rng(numbers[0], numbers[1])(),
                        .game = info.name};
  player.start(seating, options);

  Elimination::State state = game.start();
  while (true) {
    if (!game.done(state) && Elimination::to_move(state) == seating.seat) {
      const Elimination::Action action = think(player, game, state, seating);
      if (!connection.write(frame(game.num_to_coord(action)))) {
        return;
      }
      game.apply(state, action);
    }
    const auto line = connection.read_line();
    if (!line) {
      return;
    }
    if (!game.done(state) && !trim(*line).empty()) {
      game.apply(state, read_move(game, saiblo_numbers(*line), "the line " + excerpt(*line)));
    }
  }
}

// Defined here, so that agents of other games do not link Elimination through the controller.
int Controller::play(Player& player) { return play(player, Elimination::Codec::speak_saiblo); }

}  // namespace agon

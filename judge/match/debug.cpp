#include "judge/game/seat_view.hpp"
#include "judge/match/debug.hpp"
#include "judge/match/play.hpp"

namespace agon::judge {
namespace {

int seat_with_turn(const fs::path& log, int turn) {
  LogReader reader(log);
  int last = kStartUpTurn;
  while (const auto record = reader.next()) {
    const auto* move = std::get_if<MoveRecord>(&*record);
    const auto* forfeit = std::get_if<ForfeitRecord>(&*record);
    if (move == nullptr && forfeit == nullptr) {
      continue;
    }
    last = move != nullptr ? move->turn : forfeit->turn;
    if (last == turn) {
      return move != nullptr ? move->seat : forfeit->seat;
    }
  }
  throw InputError(fmt::format("the log has no turn {}{}", turn,
                               last < 0 ? ". For a failure at start-up, give --turn -1"
                                        : fmt::format("; its turns are 0 to {}", last)));
}

}  // namespace

SeatInput input_of(Replay& replay, const fs::path& log, int turn, bool with_earlier) {
  const int seat = seat_with_turn(log, turn);
  SeatView view(replay.game().info(), replay.header(), seat);
  SeatInput input{seat, view.start_message()};
  while (!replay.next_round().empty()) {
    for (const Play& play : replay.next_round()) {
      if (seat_of(play) == seat && turn_of(play) != kStartUpTurn) {
        input.turns.resize(with_earlier ? input.turns.size() : 0);
        input.turns.push_back(view.turn_message(turn_of(play), replay.referee()));
      }
      if (seat_of(play) == seat && turn_of(play) == turn) {
        input.logged = play;
        return input;
      }
    }
    replay.advance([&](const MoveRecord& move, const Effect& effect) { view.note(move, effect); });
  }
  throw InputError(fmt::format("the log is cut off in the round of turn {}", turn));
}

Response rerun(const SeatInput& input, Replay& replay, const Agent& agent, const Hosting& hosting,
               const std::function<void(std::string_view)>& print) {
  const HeaderRecord& header = replay.header();
  EventLoop loop;
  Player player(loop, open_channel(loop, agent, hosting, header.limits),
                replay.game().codec(agent.recipe.protocol, header.options),
                {input.seat, header.limits, hosting.clock});
  await_arrival(loop, std::array{&player}, {&agent, 1}, hosting.connect_ms);
  if (!player.is_present()) {
    return {Verdict::timeout, "did not connect"};
  }
  player.output().on_text = print;
  int turn = kStartUpTurn;
  StartMessage start = input.start;
  start.clock = hosting.clock ? start.clock : Charging::none;
  player.ask(turn, start, {1.0 * header.limits.start_ms});
  Response response = await_all(loop, std::array{&player})[0];
  for (const TurnMessage& message : input.turns) {
    if (response.verdict == Verdict::ok) {
      player.ask(turn = message.turn, message, {1.0 * message.time_ms + message.bank_ms});
      response = await_all(loop, std::array{&player})[0];
    }
  }
  if (response.verdict != Verdict::ok) {
    response.text += response.reason.empty() ? "" : ": " + response.reason;
    if (turn != turn_of(input.logged)) {
      response.text += turn == kStartUpTurn ? " during start-up" : fmt::format(" on turn {}", turn);
    }
  } else if (turn == kStartUpTurn) {
    response.reply.note = "ready";
  } else {
    try {
      response.reply.action = replay.referee().check(input.seat, response.reply.action);
    } catch (const InputError& error) {
      response.verdict = Verdict::illegal;
      response.text = error.what();
    }
  }
  return response;
}

}  // namespace agon::judge

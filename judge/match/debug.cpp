#include "judge/game/seat_view.hpp"
#include "judge/match/debug.hpp"
#include "judge/match/play.hpp"

namespace agon::judge {
namespace {

Response answer_of(Player& player, EventLoop& loop, int turn, const Request& request,
                   const TimeLimit& limit, const RerunHooks& hooks) {
  constexpr double kFirstNoticeMs = 3000;
  player.ask(turn, request, limit);
  const Instant asked = loop.now();
  for (double wait_ms = kFirstNoticeMs;; wait_ms *= 2) {
    Response response = await_all(loop, std::array{&player}, after_ms(asked, wait_ms))[0];
    if (player.next_poll() == Instant::max()) {
      return response;
    }
    hooks.on_silence(turn, wait_ms, limit);
  }
}

}  // namespace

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

SeatInput input_of(Replay& replay, const RerunTarget& target) {
  const int seat = target.seat;
  const int turn = target.turn;
  SeatView view(replay.game().info(), replay.header(), seat, target.time_factor);
  SeatInput input{seat, view.start_message()};
  // A protocol may give extra time on some turns. It knows how much once it has seen the start.
  const auto codec = replay.game().codec(target.protocol, replay.header().options);
  static_cast<void>(codec->encode(input.start));
  while (!replay.next_round().empty()) {
    for (const Play& play : replay.next_round()) {
      if (seat_of(play) == seat && turn_of(play) != kStartUpTurn) {
        input.turns.resize(target.with_earlier ? input.turns.size() : 0);
        input.turns.push_back({view.turn_message(turn_of(play), replay.referee()),
                               view.account().limit(codec->bonus_ms(turn_of(play)))});
      }
      if (seat_of(play) == seat && turn_of(play) == turn) {
        input.logged = play;
        return input;
      }
    }
    replay.advance([&](const MoveRecord& move, const Effect& effect) {
      view.note(move, effect, codec->bonus_ms(move.turn));
    });
  }
  throw InputError(fmt::format("the log is cut off in the round of turn {}", turn));
}

Response rerun(const SeatInput& input, Replay& replay, const Agent& agent, const Hosting& hosting,
               const RerunHooks& hooks) {
  const HeaderRecord& header = replay.header();
  const Limits& limits = header.limits_of(input.seat);
  EventLoop loop;
  Player player(loop, open_channel(loop, agent, hosting, limits),
                replay.game().codec(agent.recipe.protocol, header.options),
                {input.seat, limits, hosting.clock});
  await_arrival(loop, std::array{&player}, {&agent, 1}, hosting.connect_ms);
  if (!player.is_present()) {
    return {Verdict::timeout, "did not connect"};
  }
  player.output().on_text = hooks.on_output;
  int turn = kStartUpTurn;
  StartMessage start = input.start;
  start.clock = charging_of(agent_record(agent, hosting));
  Response response = answer_of(player, loop, turn, start, {1.0 * limits.start_ms}, hooks);
  for (const auto& [message, limit] : input.turns) {
    if (response.verdict == Verdict::ok) {
      turn = message.turn;
      response = answer_of(player, loop, turn, message, limit, hooks);
    }
  }
  if (response.verdict != Verdict::ok) {
    response.text += response.reason.empty() ? "" : ": " + response.reason;
    if (turn != turn_of(input.logged)) {
      response.text += ' ' + turn_in_words(turn);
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

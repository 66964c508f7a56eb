#include "judge/match/briefing.hpp"
#include "judge/match/rehearsal.hpp"
#include "judge/match/seating.hpp"

#include <agon/protocol/text.hpp>

namespace agon {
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
  throw InputError(cat("the log has no turn ", turn,
                       last < 0 ? ". For a failure at start-up, give --turn -1"
                                : cat("; its turns are 0 to ", last)));
}

}  // namespace

Script script_of(Replay& replay, const fs::path& log, int turn, bool with_earlier) {
  Script script{.seat = seat_with_turn(log, turn)};
  Briefing briefing(replay.game(), replay.header(), script.seat);
  script.start_line = briefing.start_line();
  while (turn != kStartUpTurn && !replay.next_round().empty()) {
    for (const Play& play : replay.next_round()) {
      if (seat_of(play) != script.seat) {
        continue;
      }
      Script::Cue cue{briefing.turn_line(turn_of(play), replay.referee()), play};
      if (with_earlier || turn_of(play) == turn) {
        script.cues.push_back(std::move(cue));
      }
      if (turn_of(play) == turn) {
        return script;
      }
    }
    replay.advance(
        [&](const MoveRecord& move, const Effect& effect) { briefing.note(move, effect); });
  }
  return script;
}

std::vector<Retake> rehearse(const Script& script, const Agent& agent, const Hosting& hosting,
                             const Limits& limits,
                             const std::function<void(std::string_view)>& print) {
  EventLoop loop;
  Conversation talk(open_json_seat(loop, agent, hosting, limits), script.seat, limits);
  await_arrival(loop, std::array{&talk.seat()}, std::array{&agent}, hosting.connect_ms);
  if (!talk.seat().arrived()) {
    return {{.turn = kStartUpTurn, .verdict = Verdict::timeout, .fault = "did not connect"}};
  }
  talk.output().on_text = print;
  const auto ask = [&](int turn, const std::string& line) {
    talk.ask(turn, line, std::nullopt);
    await_all(loop, std::array{&talk});
    const Response& response = talk.response();
    Retake retake{.turn = turn, .verdict = response.verdict, .ms = response.ms};
    try {
      if (response.verdict != Verdict::ok) {
        retake.fault = response.text;
      } else if (turn == kStartUpTurn) {
        read_ready(response.text);
      } else {
        retake.reply = read_reply(response.text, turn);
      }
    } catch (const InputError& error) {
      retake.verdict = Verdict::protocol;
      retake.fault = cat("sent ", excerpt(response.text), ": ", error.what());
    }
    return retake;
  };
  std::vector<Retake> retakes{ask(kStartUpTurn, script.start_line)};
  for (const Script::Cue& cue : script.cues) {
    if (retakes.back().verdict == Verdict::ok) {
      retakes.push_back(ask(turn_of(cue.logged), cue.line));
    }
  }
  return retakes;
}

}  // namespace agon

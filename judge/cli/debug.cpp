#include "judge/agent/roster.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/table.hpp"
#include "judge/host/report.hpp"
#include "judge/match/rehearsal.hpp"
#include "judge/match/seating.hpp"

#include <agon/protocol/text.hpp>

#include <climits>
#include <iostream>

namespace agon::cli {
namespace {

struct DebugArguments {
  std::string log;
  std::string agent;
  std::optional<int> turn;
  std::optional<std::string> input;
  std::optional<std::string> game;
  bool earlier = false;
  bool force = false;
  bool json = false;
};

/// An answer as it is shown: an action, or a verdict.
struct Shown {
  Json action;
  Verdict verdict = Verdict::ok;
  std::string remark;  ///< The note, or the fault.

  [[nodiscard]] std::string json() const {
    return JsonWriter()
        .value("action", action)
        .text("verdict", to_string(verdict))
        .text(verdict == Verdict::ok ? "note" : "detail", remark)
        .object();
  }

  [[nodiscard]] std::string text(Referee& referee, int seat) const {
    std::string what(to_string(verdict));
    if (!action.is_null()) {
      what = printable(dump(action)) +
             (verdict == Verdict::ok ? cat(": ", printable(referee.describe_move(seat, action)))
                                     : ": " + what);
    }
    return what + '\n' + (remark.empty() ? "" : indented(remark, "            "));
  }
};

Shown show_logged(const Play& play) {
  if (const auto* move = std::get_if<MoveRecord>(&play)) {
    return {move->action, Verdict::ok, move->note};
  }
  return {nullptr, std::get<ForfeitRecord>(play).verdict, std::get<ForfeitRecord>(play).detail};
}

Shown show_retake(const Retake& retake, const Script& script, int turn, Referee& referee) {
  if (!retake.reply) {
    const std::string when =
        retake.turn == kStartUpTurn ? " during start-up" : cat(" on turn ", retake.turn);
    return {
        nullptr, retake.verdict,
        retake.verdict == Verdict::ok ? "ready" : retake.fault + (retake.turn == turn ? "" : when)};
  }
  try {
    return {referee.check(script.seat, retake.reply->action), Verdict::ok, retake.reply->note};
  } catch (const InputError& error) {
    return {retake.reply->action, Verdict::illegal, error.what()};
  }
}

void write_input(const Script& script, const DebugArguments& arguments,
                 const std::vector<Agent>& agents) {
  std::string text = script.start_line;
  for (const Script::Cue& cue : script.cues) {
    text += cue.line;
  }
  write_file(*arguments.input, text, arguments.force);
  const std::string program = agents.empty() ? "PROGRAM" : shell_line(agents[0].launch.command);
  report::info(cat("Wrote the agent's input. Use it with: gdb -ex 'run < ", *arguments.input,
                   "' --args ", program));
}

int run_debug(const DebugArguments& arguments) {
  if (!arguments.turn || (arguments.agent.empty() && !arguments.input)) {
    throw InputError("give --turn N, and an AGENT or --input FILE. See `agon debug --help`");
  }
  const int turn = *arguments.turn;
  Replay replay(arguments.log, game_of(LogReader(arguments.log), arguments.game));
  const Hosting hosting{.sandbox = false, .clock = false};
  const Limits& limits = replay.header().limits;
  std::vector<Agent> agents;
  if (!arguments.agent.empty()) {
    agents =
        ready_agents(replay.type().agent_home(), {arguments.agent}, hosting, limits, arguments.log);
    require_protocol(agents[0], replay.type(), replay.header().options);
  }
  // Saiblo's AIs are told only moves, so they need all of them.
  const bool speaks_saiblo = !agents.empty() && agents[0].speaks_saiblo;
  const Script script = script_of(replay, arguments.log, turn, arguments.earlier || speaks_saiblo);
  if (arguments.input && speaks_saiblo) {
    throw InputError("--input writes the judge's own protocol, which this agent does not speak");
  }
  if (arguments.input) {
    write_input(script, arguments, agents);
  }
  JsonWriter out;
  out.number("turn", turn).number("seat", script.seat);
  if (agents.empty()) {
    std::cout << (arguments.json ? out.line() : "");
    return 0;
  }

  LineBuffer printed;
  const Retake retake = rehearse(script, agents[0], hosting, limits, [&](std::string_view text) {
                          printed.append(text);
                          while (const auto line = printed.next()) {
                            report::info(cat(agents[0].name, "| ", *line));
                          }
                        }).back();
  if (!printed.rest().empty()) {
    report::info(cat(agents[0].name, "| ", printed.rest()));
  }
  const Shown logged =
      show_logged(script.cues.empty() ? replay.next_round().at(0) : script.cues.back().logged);
  const Shown answer = show_retake(retake, script, turn, replay.referee());
  const bool same = logged.action == answer.action && logged.verdict == answer.verdict;
  if (arguments.json) {
    std::cout << out.raw("logged", logged.json())
                     .raw("answer", answer.json())
                     .flag("same", same)
                     .number("ms", retake.ms)
                     .line();
  } else {
    std::cout << "Turn " << turn << ", seat " << script.seat << "\n  logged    "
              << logged.text(replay.referee(), script.seat) << "  answer    "
              << answer.text(replay.referee(), script.seat) << (same ? "The same" : "Different")
              << ", in " << fixed(retake.ms, 1) << " ms.\n";
  }
  return 0;
}

}  // namespace

void add_debug(Parser& parser) {
  const auto arguments = std::make_shared<DebugArguments>();
  Parser command =
      parser.command("debug", "Put an agent in a logged position, with no clock and no sandbox",
                     [arguments] { return run_debug(*arguments); });
  command.positional("LOG", arguments->log, "A file that `agon match` wrote")
      .positional("AGENT", arguments->agent, kAgentHelp, /*required=*/false)
      .integer("--turn", arguments->turn, kStartUpTurn, INT_MAX,
               "The move to ask for; -1 for a failure at start-up")
      .flag("--earlier", arguments->earlier, "Send that seat's earlier turns first")
      .text("--input", "FILE", arguments->input,
            "Write what the agent is sent, for use under a debugger")
      .flag("--force", arguments->force, "Overwrite that file")
      .flag("--json", arguments->json, "Print one JSON document")
      .examples({"agon debug match.jsonl --turn 37 ./bot",
                 "agon debug match.jsonl --turn 37 --earlier --input turn37.txt"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::cli

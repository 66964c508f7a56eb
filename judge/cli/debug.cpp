#include "judge/cli/commands.hpp"
#include "judge/cli/consent.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/match/debug.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/table.hpp"

#include <agon/protocol/line_buffer.hpp>

#include <climits>
#include <iostream>

namespace agon::judge::cli {
namespace {

struct DebugArguments : Arguments {
  std::string& log = positional("LOG", kLogHelp);
  std::string& agent = positional("AGENT", kAgentHelp, /*required=*/false);
  std::optional<int>& turn =
      integer("--turn", kStartUpTurn, INT_MAX, "The move to ask for; -1 for a failure at start-up");
  std::optional<int>& round = integer(
      "--round", 0, INT_MAX, "Instead of --turn: the round, in which several seats may move");
  std::optional<int>& seat = integer("--seat", 0, INT_MAX, "The seat in that round");
  bool& earlier = flag("--earlier", "Send that seat's earlier turns first");
  bool& insists_on_sandbox = flag("--sandbox", "Fail on a system that has no sandbox");
  bool& clock =
      flag("--clock", "Enforce the time that the seat had in the match (default: no limit)");
  OptionalText& input =
      text("--input", "FILE", "Write what the agent is sent, for use under a debugger");
  bool& force = flag("--force", "Overwrite that file");
  GivenSettings& given = hosting_flags(*this);
  bool& json = json_flag();
  OptionalText& game = game_flag(*this);
};

/// An answer as it is shown: an action, or a verdict.
struct Shown {
  Json action;
  Verdict verdict = Verdict::ok;
  std::string remark;  ///< The note, or the fault.

  [[nodiscard]] OrderedJson json() const {
    return {{"action", action},
            {"verdict", to_string(verdict)},
            {verdict == Verdict::ok ? "note" : "detail", remark}};
  }

  [[nodiscard]] std::string text(Presenter& presenter, int seat) const {
    std::string what(to_string(verdict));
    if (!action.is_null()) {
      what =
          printable(dump(action)) +
          (verdict == Verdict::ok ? fmt::format(": {}", printable(presenter.describe(seat, action)))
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

void write_input(const SeatInput& input, const DebugArguments& arguments,
                 const std::vector<Agent>& agents) {
  if (!agents.empty() && agents[0].recipe.protocol != kDefaultProtocol) {
    throw InputError("--input writes the judge's own protocol, which this agent does not speak");
  }
  StartMessage start = input.start;
  start.clock = Charging::none;
  std::string text = to_line(start);
  for (const SeatTurn& turn : input.turns) {
    text += to_line(turn.message);
  }
  write_file(*arguments.input, text, arguments.force);
  const std::string program =
      agents.empty() ? "PROGRAM" : fmt::format("$(agon build {})", shell_quote(arguments.agent));
  report::info(fmt::format("Wrote the agent's input. Use it with: gdb -ex 'run < {}' --args {}",
                           *arguments.input, program));
}

/// Reruns the turn, and passes on what the agent prints.
Response rerun_with_output(const SeatInput& input, Replay& replay, const Agent& agent,
                           const Hosting& hosting) {
  constexpr std::size_t kMaxPrintedLineBytes = 65'536;
  LineBuffer printed;
  const auto print_rest = [&] {
    if (!printed.rest().empty()) {
      report::info(fmt::format("{}| {}", agent.name, printed.rest()));
    }
    printed = LineBuffer();
  };
  const auto on_output = [&](std::string_view text) {
    printed.append(text);
    while (const auto line = printed.next()) {
      report::info(fmt::format("{}| {}", agent.name, *line));
    }
    if (printed.rest().size() > kMaxPrintedLineBytes) {
      print_rest();
    }
  };
  const auto on_silence = [&](int turn, double waited_ms, const TimeLimit& limit) {
    report::info(fmt::format(
        "Still waiting for {} {} after {} s. The limit in the match was {} ms{}", agent.name,
        turn == kStartUpTurn ? "to start" : fmt::format("to answer turn {}", turn),
        fixed(waited_ms / 1000, 0), fixed(limit.ms, 0),
        hosting.clock ? "" : "; --clock enforces it, and Ctrl-C ends this"));
  };
  Response response = rerun(input, replay, agent, hosting, {on_output, on_silence});
  print_rest();
  return response;
}

int run_debug(const DebugArguments& arguments) {
  const MatchMoment moment{arguments.turn, arguments.round, arguments.seat};
  if ((!moment.turn && !moment.round) || (arguments.agent.empty() && !arguments.input)) {
    throw InputError(
        "give --turn N or --round N, and an AGENT or --input FILE. See `agon debug --help`");
  }
  Replay replay(arguments.log, game_of_log(arguments.log, {arguments.game}));
  const int turn = moment.turn_in(replay.game(), arguments.log, /*needs_seat=*/true).value_or(0);
  Hosting hosting = hosting_of(arguments.given, &replay.game());
  hosting.clock = arguments.clock;
  const Limits& limits = replay.header().limits;
  std::vector<Agent> agents;
  if (arguments.insists_on_sandbox && !hosting.sandbox) {
    throw InputError("give --sandbox or --no-sandbox, not both");
  }
  if (!arguments.agent.empty()) {
    hosting.sandbox = arguments.insists_on_sandbox || uses_sandbox(!hosting.sandbox);
    agents = ready_agents(replay.game().agent_home(), {arguments.agent}, hosting, limits,
                          arguments.log, Use::one_match, replay.game().shared_files());
  }
  // Only Agon's own protocol sends the position. With any other, the agent needs all the moves.
  const std::string protocol = agents.empty() ? kDefaultProtocol : agents[0].recipe.protocol;
  const bool needs_all = protocol != kDefaultProtocol || replay.game().has_foreign_agents();
  const int seat = seat_with_turn(arguments.log, turn);
  for (Agent& agent : agents) {
    agent = replay.game().seated(agent, seat);
    agent.throw_if_failed(agent.name);
  }
  const SeatInput input =
      input_of(replay, {.seat = seat,
                        .turn = turn,
                        .with_earlier = arguments.earlier || needs_all,
                        .protocol = protocol,
                        .time_factor = agents.empty() ? 1 : agents[0].time_factor});
  if (arguments.input) {
    write_input(input, arguments, agents);
  }
  if (agents.empty()) {
    std::cout << (arguments.json ? json_line({{"turn", turn}, {"seat", input.seat}}) : "");
    return 0;
  }
  const Response response = rerun_with_output(input, replay, agents[0], hosting);
  const double limit_ms = input.turns.empty() ? limits.start_ms : input.turns.back().limit.ms;
  const bool is_sandboxed = hosting.sandbox && agents[0].is_process();
  const Shown logged = show_logged(input.logged);
  const Shown answer{response.reply.action, response.verdict,
                     response.verdict == Verdict::ok ? response.reply.note : response.text};
  const bool same = logged.action == answer.action && logged.verdict == answer.verdict;
  if (arguments.json) {
    std::cout << json_line({{"turn", turn},
                            {"seat", input.seat},
                            {"logged", logged.json()},
                            {"answer", answer.json()},
                            {"same", same},
                            {"ms", json_number(response.ms)},
                            {"limit_ms", json_number(limit_ms)},
                            {"sandboxed", is_sandboxed},
                            {"clocked", hosting.clock}});
  } else {
    std::cout << fmt::format("Turn {}, seat {}\n  logged    {}  answer    {}{}, in {} ms.\n", turn,
                             input.seat, logged.text(replay.presenter(), input.seat),
                             answer.text(replay.presenter(), input.seat),
                             same ? "The same" : "Different", fixed(response.ms, 1));
    if (hosting.clock) {
      std::cout << fmt::format("Verdict: {}, with a limit of {} ms, {} the sandbox.\n",
                               to_string(response.verdict), fixed(limit_ms, 1),
                               is_sandboxed ? "in" : "outside");
    }
  }
  return 0;
}

}  // namespace

const Subcommand kDebugCommand(
    "debug", "Put an agent in a logged position, to debug it or to settle a dispute", run_debug,
    {"agon debug match.jsonl --turn 37 ./bot",
     "agon debug match.jsonl --turn 37 --earlier --clock theirs.zip",
     "agon debug match.jsonl --turn 37 --earlier --input turn37.txt"});

}  // namespace agon::judge::cli

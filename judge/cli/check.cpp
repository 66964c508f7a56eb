#include "judge/agent/roster.hpp"
#include "judge/agent/spec.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/table.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <climits>
#include <iostream>

namespace agon::cli {
namespace {

constexpr int kDefaultTurns = 20;
/// A long bank would make a silent agent wait minutes for its verdict.
constexpr int kMaxDefaultBankMs = 5000;

struct CheckArguments {
  std::string game;
  std::string agent;
  std::optional<int> turns;
  MatchFlags flags;
};

struct Finding {
  int seat = 0;
  SeatResult result;
  std::string advice;
};

std::string advise(Verdict verdict, bool unflushed) {
  if (unflushed) {
    return "Its answer came out as soon as its input was closed, so it was stuck in a buffer, or "
           "the agent waits for "
           "all of its input. Read one line at a time, and flush after every line that you write: "
           "print(..., "
           "flush=True) in Python, std::endl in C++, System.out.flush() in Java.";
  }
  switch (verdict) {
    case Verdict::timeout:
      return "Answer `start` with {\"ready\":true} and each `turn` within its time_ms: one line "
             "that starts with \"{\" "
             "and ends with a newline, on standard output, followed by a flush. If it used much "
             "CPU time, think less, "
             "and do slow set-up before `ready`.";
    case Verdict::crash:
      return "An agent must keep running, and keep its input and output open, until the `end` "
             "message. `agon debug` "
             "puts it in a logged position again.";
    case Verdict::memory:
      return "All its processes together must stay under limits.memory_mb. For Java, set -Xmx well "
             "below it.";
    case Verdict::output:
      return "End every line with a newline, and send long texts to standard error.";
    case Verdict::protocol:
      return "A line that starts with \"{\" must be the expected message: {\"ready\":true} first, "
             "then "
             "{\"turn\":N,\"action\":...} with the N of the question, once. Write it with a JSON "
             "library, and print "
             "anything else that starts with \"{\" to standard error.";
    case Verdict::illegal:
      return "The game's manual says what an action looks like; for a built-in game, see "
             "docs/games/.";
    default: return "";
  }
}

Finding try_seat(MatchSettings settings, const std::vector<Agent>& agents, int seat, int turns) {
  settings.agents.assign(settings.game->info().min_seats, &agents.back());
  settings.agents.at(seat) = &agents.front();
  bool unflushed = false;
  const MatchHooks hooks{
      .after_round = [turns](int turn, Referee& /*referee*/) { return turn < turns; },
      .on_unflushed = [&](int late) { unflushed = unflushed || late == seat; }};
  LogWriter no_log;
  const SeatResult result = play_match(settings, no_log, hooks).seats.at(seat);
  if (result.verdict != Verdict::ok && (settings.game->is_relayed() || agents[0].speaks_saiblo)) {
    return {seat, result,
            "A Saiblo AI writes each message as a 4-byte length, most significant byte first, and "
            "its body, and flushes it. All else goes to standard error. See docs/saiblo.md."};
  }
  return {seat, result, advise(result.verdict, unflushed)};
}

std::string finding_json(const Finding& finding) {
  return JsonWriter()
      .number("seat", finding.seat)
      .text("verdict", to_string(finding.result.verdict))
      .text("detail", finding.result.detail)
      .text("advice", finding.advice)
      .number("max_move_ms", finding.result.max_move_ms)
      .object();
}

int run_check(const CheckArguments& arguments) {
  MatchSettings settings = arguments.flags.settings(find_game(arguments.game));
  const GameInfo& game = settings.game->info();
  settings.seed = arguments.flags.match_seed(settings);
  settings.limits.bank_ms =
      arguments.flags.bank_ms.value_or(std::min(game.bank_ms, kMaxDefaultBankMs));
  // In a game with no `random`, the agent plays against itself.
  const std::string home = settings.game->agent_home();
  std::vector<std::string> specs{arguments.agent};
  if (std::ranges::count(reference_agents(home), "random") > 0) {
    specs.emplace_back("random");
  }
  const std::vector<Agent> agents =
      ready_agents(home, specs, settings.hosting, settings.limits, {});

  std::vector<Finding> findings;
  bool passed = true;
  for (int seat = 0; passed && seat < game.min_seats; ++seat) {
    findings.push_back(try_seat(settings, agents, seat, arguments.turns.value_or(kDefaultTurns)));
    passed = findings.back().result.verdict == Verdict::ok;
  }
  if (arguments.flags.json) {
    std::cout << JsonWriter()
                     .text("agent", agents[0].name)
                     .text("seed", settings.seed)
                     .flag("ok", passed)
                     .raw("seats", json_array(findings, finding_json))
                     .line();
    return passed ? 0 : kExitCheckFailed;
  }
  for (const auto& [seat, result, advice] : findings) {
    std::cout << "seat " << seat << ": " << to_string(result.verdict)
              << (advice.empty() ? cat(", longest move ", fixed(result.max_move_ms, 1), " ms\n")
                                 : cat('\n', indented(result.detail, "  "), '\n', advice, "\n\n"));
  }
  std::cout << printable(agents[0].name) << (passed ? " follows the protocol" : " failed the check")
            << " (seed " << settings.seed << ").\n";
  return passed ? 0 : kExitCheckFailed;
}

}  // namespace

void add_check(Parser& parser) {
  const auto arguments = std::make_shared<CheckArguments>();
  Parser command =
      parser.command("check", "Play an agent briefly from each seat, and explain any fault",
                     [arguments] { return run_check(*arguments); });
  command.positional("GAME", arguments->game, kGameHelp)
      .positional("AGENT", arguments->agent, kAgentHelp)
      .integer("--turns", arguments->turns, 1, INT_MAX,
               cat("Moves to play (default ", kDefaultTurns, ')'));
  arguments->flags.add_to(command);
  command.examples({"agon check elimination bot.py"});
}

}  // namespace agon::cli

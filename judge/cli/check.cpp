#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/match/check.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/class_report.hpp"
#include "judge/view/terminal/table.hpp"

#include <climits>

namespace agon::judge::cli {
namespace {

/// A long bank would make a silent agent wait minutes for its verdict.
constexpr int kMaxDefaultBankMs = 5000;

struct CheckArguments : Arguments {
  std::string& game = positional("GAME", kGameHelp);
  std::vector<std::string>& agents = positionals("AGENT", kAgentHelp, /*required=*/false);
  int& games = integer("--games", 1, INT_MAX,
                       "With no AGENT, the game is checked: games to play (default {})", 20);
  int& turns = integer("--turns", 1, INT_MAX, "Moves to play (default {})", 20);
  ExecutorFlags executor{*this, {"jobs"}};
  MatchFlags flags{*this};
};

OrderedJson finding_json(const Finding& finding) {
  return {{"seat", finding.seat},
          {"verdict", to_string(finding.result.verdict)},
          {"detail", finding.result.detail},
          {"advice", finding.advice},
          {"max_move_ms", json_number(finding.result.max_move_ms)}};
}

OrderedJson row_json(const CheckedAgent& row) {
  return {{"agent", row.name},
          {"ok", row.detail.empty()},
          {"detail", row.detail},
          {"advice", row.advice},
          {"language", row.language},
          {"built", row.is_built},
          {"started", row.started},
          {"same_as", row.same_as},
          {"seats", json_list(row.findings, finding_json)}};
}

int run_class_check(const CheckArguments& arguments, const MatchSettings& settings,
                    const std::vector<std::string>& specs) {
  std::vector<Agent> agents =
      identify_agents(settings.game->agent_home(), specs, settings.hosting, {});
  if (!std::ranges::all_of(agents, &Agent::is_process)) {
    throw InputError("check a tcp agent alone, not among others");
  }
  prepare_agents(agents, settings.hosting, settings.limits, {}, Use::survey,
                 settings.game->shared_files());
  const Agent opponent = agents.back();
  agents.resize(arguments.agents.size());
  const auto rows =
      check_class(settings, agents, specs.size() > agents.size() ? &opponent : nullptr,
                  arguments.turns, arguments.executor.execution().jobs_for(settings.limits.cores));
  const bool passed =
      std::ranges::all_of(rows, [](const CheckedAgent& row) { return row.detail.empty(); });
  print_outcome(arguments.flags.json,
                {{"agents", json_list(rows, row_json)}, {"seed", settings.seed}, {"ok", passed}},
                "{}", class_report(rows));
  return passed ? 0 : kExitCheckFailed;
}

int run_game_check(const CheckArguments& arguments, const MatchSettings& settings) {
  if (settings.game->is_built_in()) {
    throw InputError("give an AGENT to check. Without one, this checks a game's folder");
  }
  const std::vector<GameProblem> problems = check_game(settings, arguments.games);
  const std::string& name = settings.game->info().name;
  const auto write = [](const GameProblem& each) {
    return OrderedJson{
        {"kind", each.kind}, {"seed", each.seed}, {"seats", each.seats}, {"detail", each.detail}};
  };
  std::string details;
  for (const auto& [kind, seed, seats, detail] : problems) {
    details += fmt::format("{}, with {} seats and the match seed {}:\n{}\n\n", kind, seats, seed,
                           indented(detail, "  "));
  }
  const bool passed = problems.empty();
  print_outcome(
      arguments.flags.json,
      {{"game", name},
       {"seed", settings.seed},
       {"ok", passed},
       {"problems", json_list(problems, write)}},
      "{}{} {} (seed {}).\n", details, name,
      passed ? fmt::format("played {} games without a fault", arguments.games) : "failed the check",
      settings.seed);
  return passed ? 0 : kExitCheckFailed;
}

int run_check(const CheckArguments& arguments) {
  MatchSettings settings = arguments.flags.match_settings(arguments.game);
  if (arguments.agents.empty()) {
    return run_game_check(arguments, settings);
  }
  if (!arguments.flags.given.has("bank_ms")) {
    settings.limits.bank_ms = std::min(settings.game->info().bank_ms, kMaxDefaultBankMs);
  }
  // In a game with no `random`, the agent plays against itself.
  const std::string home = settings.game->agent_home();
  std::vector<std::string> specs = arguments.agents;
  if (std::ranges::count(reference_agents(home), "random") > 0) {
    specs.emplace_back("random");
  }
  if (arguments.agents.size() > 1) {
    return run_class_check(arguments, settings, specs);
  }
  const std::vector<Agent> agents = ready_agents(home, specs, settings.hosting, settings.limits, {},
                                                 Use::one_match, settings.game->shared_files());

  const std::vector<Finding> findings =
      check_agent(settings, agents.front(), agents.back(), arguments.turns);
  const bool passed = findings.back().result.verdict == Verdict::ok;
  std::string details;
  for (const auto& [seat, result, advice] : findings) {
    details += fmt::format("seat {}: {}", seat, to_string(result.verdict));
    details += advice.empty() ? fmt::format(", longest move {} ms\n", fixed(result.max_move_ms, 1))
                              : fmt::format("\n{}\n{}\n\n", indented(result.detail, "  "), advice);
  }
  print_outcome(arguments.flags.json,
                {{"agent", agents[0].name},
                 {"seed", settings.seed},
                 {"ok", passed},
                 {"seats", json_list(findings, finding_json)}},
                "{}{} {} (seed {}).\n", details, printable(agents[0].name),
                passed ? "follows the protocol" : "failed the check", settings.seed);
  return passed ? 0 : kExitCheckFailed;
}

}  // namespace

const Subcommand kCheckCommand("check", "Play agents briefly from each seat, and explain any fault",
                               run_check,
                               {"agon check elimination bot.py",
                                "agon check elimination submissions/*", "agon check ./mygame"});

}  // namespace agon::judge::cli

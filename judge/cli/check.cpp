#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/match/check.hpp"
#include "judge/match/check_game.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/class_report.hpp"
#include "judge/view/terminal/table.hpp"

#include <climits>
#include <iostream>

namespace agon::judge::cli {
namespace {

/// A long bank would make a silent agent wait minutes for its verdict.
constexpr int kMaxDefaultBankMs = 5000;

struct CheckArguments {
  std::string game;
  std::vector<std::string> agents;
  ExecutorFlags executor;
  int turns = 20;
  int games = 20;
  MatchFlags flags;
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
  std::cout << (arguments.flags.json ? json_line({{"agents", json_list(rows, row_json)},
                                                  {"seed", settings.seed},
                                                  {"ok", passed}})
                                     : class_report(rows));
  return passed ? 0 : kExitCheckFailed;
}

int run_game_check(const CheckArguments& arguments, const MatchSettings& settings) {
  if (settings.game->is_built_in()) {
    throw InputError("give an AGENT to check. Without one, this checks a game's folder");
  }
  const std::vector<GameProblem> problems = check_game(settings, arguments.games);
  const std::string& name = settings.game->info().name;
  const int status = problems.empty() ? 0 : kExitCheckFailed;
  if (arguments.flags.json) {
    const auto write = [](const GameProblem& each) {
      return OrderedJson{
          {"kind", each.kind}, {"seed", each.seed}, {"seats", each.seats}, {"detail", each.detail}};
    };
    std::cout << json_line({{"game", name},
                            {"seed", settings.seed},
                            {"ok", problems.empty()},
                            {"problems", json_list(problems, write)}});
    return status;
  }
  for (const auto& [kind, seed, seats, detail] : problems) {
    std::cout << fmt::format("{}, with {} seats and the match seed {}:\n{}\n\n", kind, seats, seed,
                             indented(detail, "  "));
  }
  std::cout << name
            << (problems.empty() ? fmt::format(" played {} games without a fault", arguments.games)
                                 : " failed the check")
            << " (seed " << settings.seed << ").\n";
  return status;
}

int run_check(const CheckArguments& arguments) {
  MatchSettings settings = arguments.flags.match_settings(arguments.game);
  const GameInfo& game = settings.game->info();

  if (arguments.agents.empty()) {
    return run_game_check(arguments, settings);
  }
  if (!arguments.flags.given.has("bank_ms")) {
    settings.limits.bank_ms = std::min(game.bank_ms, kMaxDefaultBankMs);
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
  if (arguments.flags.json) {
    std::cout << json_line({{"agent", agents[0].name},
                            {"seed", settings.seed},
                            {"ok", passed},
                            {"seats", json_list(findings, finding_json)}});
    return passed ? 0 : kExitCheckFailed;
  }
  for (const auto& [seat, result, advice] : findings) {
    std::cout << "seat " << seat << ": " << to_string(result.verdict)
              << (advice.empty()
                      ? fmt::format(", longest move {} ms\n", fixed(result.max_move_ms, 1))
                      : fmt::format("\n{}\n{}\n\n", indented(result.detail, "  "), advice));
  }
  std::cout << printable(agents[0].name) << (passed ? " follows the protocol" : " failed the check")
            << " (seed " << settings.seed << ").\n";
  return passed ? 0 : kExitCheckFailed;
}

}  // namespace

void add_check(Parser& parser) {
  auto [command, arguments] = parser.command(
      "check", "Play agents briefly from each seat, and explain any fault", run_check);
  command.positional("GAME", arguments->game, kGameHelp)
      .positionals("AGENT", arguments->agents, kAgentHelp, /*required=*/false)
      .integer("--games", arguments->games, 1, INT_MAX,
               "With no AGENT, the game is checked: games to play (default 20)")
      .integer("--turns", arguments->turns, 1, INT_MAX, "Moves to play (default 20)");
  arguments->executor.add_jobs_to(command);
  arguments->flags.add_to(command);
  command.examples({"agon check elimination bot.py", "agon check elimination submissions/*",
                    "agon check ./mygame"});
}

}  // namespace agon::judge::cli

#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/match/check.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/table.hpp"

#include <climits>
#include <iostream>

namespace agon::judge::cli {
namespace {

/// A long bank would make a silent agent wait minutes for its verdict.
constexpr int kMaxDefaultBankMs = 5000;

struct CheckArguments {
  std::string game;
  std::string agent;
  int turns = 20;
  MatchFlags flags;
};

OrderedJson finding_json(const Finding& finding) {
  return {{"seat", finding.seat},
          {"verdict", to_string(finding.result.verdict)},
          {"detail", finding.result.detail},
          {"advice", finding.advice},
          {"max_move_ms", json_number(finding.result.max_move_ms)}};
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
      "check", "Play an agent briefly from each seat, and explain any fault", run_check);
  command.positional("GAME", arguments->game, kGameHelp)
      .positional("AGENT", arguments->agent, kAgentHelp)
      .integer("--turns", arguments->turns, 1, INT_MAX, "Moves to play (default 20)");
  arguments->flags.add_to(command);
  command.examples({"agon check elimination bot.py"});
}

}  // namespace agon::judge::cli

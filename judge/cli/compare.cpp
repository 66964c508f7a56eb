#include "judge/agent/roster.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/table.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/host/event_loop.hpp"
#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/tournament/comparison.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <iostream>

namespace agon::cli {
namespace {

using tournament::Comparison;
using tournament::ComparisonSettings;

struct CompareArguments {
  std::string game;
  std::string newer;
  std::string older;
  std::optional<int> games;
  std::optional<int> seats;
  std::optional<int> jobs;
  std::optional<double> elo0;
  std::optional<double> elo1;
  std::optional<double> effect;
  std::optional<double> alpha;
  std::optional<double> beta;
  std::optional<std::string> out;
  bool normalized = false;
  MatchFlags flags;
};

bool is_duel(const ComparisonSettings& settings) { return settings.table_size() == 2; }

/// The likelihood of superiority, where the test is not on Elo.
double chance_better(const Comparison& comparison, const ComparisonSettings& settings) {
  return (settings.table_size() == 1 ? comparison.advantage : comparison.lead).chance_positive();
}

ComparisonSettings settings_of(const CompareArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  const ComparisonSettings usual;
  ComparisonSettings settings{
      .match = arguments.flags.settings(game, game->info().series_options),
      .max_games = arguments.games.value_or(usual.max_games),
      .seats = arguments.seats.value_or(0),
      .risks = {arguments.alpha.value_or(usual.risks.alpha),
                arguments.beta.value_or(usual.risks.beta)},
      .hypotheses = {arguments.elo0.value_or(usual.hypotheses.elo0),
                     arguments.elo1.value_or(usual.hypotheses.elo1), arguments.normalized},
      .effect = arguments.effect.value_or(usual.effect),
      .logs = arguments.out.value_or("")};
  settings.jobs = jobs_for(arguments.jobs, settings.match.limits);
  settings.match.seed = arguments.flags.seed ? arguments.flags.series_seed() : random_token();
  require_range("--seats", settings.table_size(), game->info().min_seats, game->info().max_seats);
  require_range("--games", settings.max_games, settings.table_size(), kMaxGames);
  if (!is_duel(settings) ? arguments.elo0 || arguments.elo1 || arguments.normalized
                         : arguments.effect.has_value()) {
    throw InputError(
        "--effect is for solo games and those of more than two; --elo0, --elo1 and --normalized "
        "are for games of two");
  }
  if (settings.hypotheses.elo0 >= settings.hypotheses.elo1) {
    throw InputError(
        cat("--elo0 must be below --elo1, which is ", number_text(settings.hypotheses.elo1)));
  }
  if (fs::exists(settings.logs) &&
      !(fs::is_directory(settings.logs) && fs::is_empty(settings.logs))) {
    throw InputError(cat(settings.logs.string(), " is not an empty folder. Give --out a new one"));
  }
  return settings;
}

/// The plain estimate where that is finite and has some spread, else a cautious one.
std::pair<stats::EloEstimate, bool> elo_of(const Comparison& comparison) {
  const stats::EloEstimate plain = stats::estimate_elo(comparison.pairs);
  const bool usable =
      std::isfinite(plain.elo) && std::isfinite(plain.elo_error) && plain.elo_error > 0;
  return {usable ? plain : stats::cautious_elo(comparison.pairs), !usable};
}

std::string llr_text(const Comparison& comparison, const ComparisonSettings& settings) {
  return cat("LLR ", fixed(comparison.llr, 2), " (", fixed(settings.risks.lower(), 2), " to ",
             fixed(settings.risks.upper(), 2), ')');
}

std::string comparison_json(const Comparison& comparison, const ComparisonSettings& settings) {
  constexpr std::array kDecisions{"undecided", "better", "not_better"};
  JsonWriter out;
  out.text("game", settings.match.game->info().name)
      .text("new", settings.match.agents[0]->name)
      .text("old", settings.match.agents[1]->name);
  out.text("decision", kDecisions.at(static_cast<std::size_t>(comparison.decision)))
      .number("games", comparison.games);
  out.number("llr", comparison.llr)
      .number("llr_lower", settings.risks.lower())
      .number("llr_upper", settings.risks.upper());
  if (settings.table_size() > 1) {
    out.number("wins", comparison.wins)
        .number("draws", comparison.draws)
        .number("losses", comparison.losses);
  }
  if (settings.table_size() > 2) {
    out.number("share", comparison.lead.value() + 0.5)
        .number("share_error", comparison.lead.error());
  }
  if (!is_duel(settings)) {
    out.number("effect", settings.effect).number("los", chance_better(comparison, settings));
  } else {
    const auto [elo, cautious] = elo_of(comparison);
    out.raw("pentanomial", json_array(comparison.pairs, number_text));
    out.number("elo0", settings.hypotheses.elo0).number("elo1", settings.hypotheses.elo1);
    out.number("elo", elo.elo)
        .number("elo_error", elo.elo_error)
        .number("los", elo.los)
        .flag("cautious", cautious);
  }
  return out.number("advantage", comparison.advantage.value())
      .number("advantage_error", comparison.advantage.error())
      .raw("mean_scores", json_array(comparison.scores,
                                     [](const auto& mean) { return number_text(mean.value()); }))
      .value("forfeits", comparison.forfeits)
      .text("seed", settings.match.seed)
      .line();
}

std::string comparison_text(const Comparison& comparison, const ComparisonSettings& settings) {
  const std::array names{printable(settings.match.agents[0]->name),
                         printable(settings.match.agents[1]->name)};
  const std::string margin =
      !is_duel(settings)
          ? cat(number_text(settings.effect), " standard deviations (--effect)")
          : cat(number_text(settings.hypotheses.elo1),
                settings.hypotheses.normalized ? " normalized" : "", " Elo (--elo1)");
  const std::array verdicts{
      cat("Undecided after ", comparison.games, " games; allow more with --games"),
      cat(names[0], " is better than ", names[1], " (", comparison.games, " games)"),
      cat(names[0], " is not better than ", names[1], " by as much as ", margin, " (",
          comparison.games, " games)")};
  Table table("ll");
  double los = chance_better(comparison, settings);
  if (settings.table_size() > 1) {
    table.add(
        {"won-drawn-lost", cat(comparison.wins, '-', comparison.draws, '-', comparison.losses)});
  }
  if (settings.table_size() > 2) {
    table.add({"share of the others beaten",
               with_error(comparison.lead.value() + 0.5, comparison.lead.error(), 2)});
  } else if (is_duel(settings)) {
    const auto [elo, cautious] = elo_of(comparison);
    los = elo.los;
    table.add({"Elo", with_error(elo.elo, elo.elo_error, 0) +
                          (cautious ? " (cautious: too one-sided or uniform to measure)" : "")});
  }
  table.add({"mean scores", cat(fixed(comparison.scores[0].value(), 2), " against ",
                                fixed(comparison.scores[1].value(), 2))});
  table.add(
      {"better by", with_error(comparison.advantage.value(), comparison.advantage.error(), 2)});
  table.add({"likelihood of superiority", fixed(100 * los, 1) + '%'});
  table.add({"test", llr_text(comparison, settings)});
  table.add({"seed", settings.match.seed});
  std::string text =
      cat(verdicts.at(static_cast<std::size_t>(comparison.decision)), "\n\n", table.text("  "));
  for (std::size_t agent = 0; agent < 2; ++agent) {
    if (comparison.forfeits.at(agent) > 0) {
      text += cat('\n', names.at(agent), " forfeited ", comparison.forfeits.at(agent),
                  " games. The first:\n", indented(comparison.first_forfeit.at(agent), "  "));
    }
  }
  return text;
}

int run_compare(const CompareArguments& arguments) {
  ComparisonSettings settings = settings_of(arguments);
  MatchSettings& match = settings.match;
  const std::vector<Agent> agents =
      ready_agents(match.game->agent_home(), {arguments.newer, arguments.older}, match.hosting,
                   match.limits, settings.logs);
  if (!std::ranges::all_of(agents, &Agent::is_process)) {
    throw InputError("compare starts its agents many times, so they must be programs");
  }
  match.agents = {&agents.front(), &agents.back()};
  const Comparison comparison =
      compare(settings, [&, shown = Clock::now()](const Comparison& so_far) mutable {
        const std::string line = cat(so_far.games, " games, ", llr_text(so_far, settings));
        report::status(line);
        if (!report::is_live() && ms_between(shown, Clock::now()) > 5000) {
          report::info(line);
          shown = Clock::now();
        }
      });
  report::status("");
  std::cout << (arguments.flags.json ? comparison_json : comparison_text)(comparison, settings);
  return 0;
}

}  // namespace

void add_compare(Parser& parser) {
  const auto arguments = std::make_shared<CompareArguments>();
  Parser command = parser.command("compare", "Is NEW better than OLD? Plays until it knows",
                                  [arguments] { return run_compare(*arguments); });
  command.positional("GAME", arguments->game, kGameHelp)
      .positional("NEW", arguments->newer, kAgentHelp)
      .positional("OLD", arguments->older, "The same")
      .integer("--games", arguments->games, 1, kMaxGames, "Give up after so many (default 1000)")
      .integer("--seats", arguments->seats, 1, kMaxSeats,
               "Of each match, if the game leaves a choice: NEW has one, and OLD the rest")
      .integer("-j,--jobs", arguments->jobs, 1, kMaxJobs,
               "Matches at once (default: one for each core)")
      .real("--elo0", arguments->elo0, -400, 400, "The lead that counts as not better (default 0)")
      .real("--elo1", arguments->elo1, -400, 400,
            "The lead that counts as better (default 80); a smaller one takes more games")
      .flag("--normalized", arguments->normalized, "Those two are in normalized Elo")
      .real("--effect", arguments->effect, 0.01, 3,
            "Other than two seats: the lead that counts as better, in standard deviations (default "
            "0.5)")
      .real("--alpha", arguments->alpha, 1e-6, 0.4, "The risk of a false \"better\" (default 0.05)")
      .real("--beta", arguments->beta, 1e-6, 0.4,
            "The risk of a false \"not better\" (default 0.05)")
      .text("--out", "DIR", arguments->out, "Keep the logs in this new folder");
  arguments->flags.add_to(command);
  command.examples({"agon compare elimination greedy sampled",
                    "agon compare elimination v2/ v1/ --elo1 20 --games 5000"});
}

}  // namespace agon::cli

#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/event/compare/comparison_folder.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/platform/interrupt_report.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/run.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/comparison_text.hpp"
#include "judge/view/terminal/progress.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct CompareArguments {
  std::string game;
  std::string newer;
  std::string older;
  ComparisonSettings settings;
  std::optional<double> elo0;
  std::optional<double> elo1;
  std::optional<double> effect;
  std::optional<std::string> by;
  std::string out;
  PlaceFlags place;
  MatchFlags flags;
};

ComparisonSettings settings_of(const CompareArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  ComparisonSettings settings = arguments.settings;
  settings.match = arguments.flags.settings(game, game->info().series_options);
  settings.hypotheses.elo0 = arguments.elo0.value_or(settings.hypotheses.elo0);
  settings.hypotheses.elo1 = arguments.elo1.value_or(settings.hypotheses.elo1);
  settings.effect = arguments.effect.value_or(settings.effect);
  settings.match.seed = arguments.flags.seed ? arguments.flags.series_seed() : random_token();
  require_range("--seats", settings.table_size(), game->info().min_seats, game->info().max_seats);
  require_range("--games", settings.max_games, settings.table_size(), kMaxComparedGames);
  settings.by_score = is_by_score(arguments.by.value_or("result"));
  if (arguments.by && !settings.is_duel()) {
    throw InputError(
        "--by is for games of two. A solo game goes by score, and a larger table by rank");
  }
  if (!settings.tests_elo() ? arguments.elo0 || arguments.elo1 || settings.hypotheses.normalized
                            : arguments.effect.has_value()) {
    throw InputError(
        "--effect is for solo games, those of more than two, and --by score; --elo0, --elo1 and "
        "--normalized are for the wins in games of two");
  }
  if (settings.hypotheses.elo0 >= settings.hypotheses.elo1) {
    throw InputError(fmt::format("--elo0 must be below --elo1, which is {}",
                                 number_text(settings.hypotheses.elo1)));
  }
  if (!arguments.out.empty() && ComparisonFolder::holds_one(arguments.out)) {
    throw InputError(fmt::format(
        "{} is not an empty folder. Give --out a new one, or go on with: agon resume {}",
        arguments.out, shell_quote(arguments.out)));
  }
  return settings;
}

/// On Slurm, the matches of the first job array: enough for a clear lead, and for every task.
int first_batch(const SlurmOptions& slurm) {
  constexpr int kLeastMatches = 64;
  constexpr int kMatchesPerJob = 4;
  return std::max(kLeastMatches, kMatchesPerJob * slurm.tasks * slurm.jobs);
}

/// Plays until the test decides, and prints the outcome. `folder` is null if no logs are kept.
int play_comparison(ComparisonSettings settings, const std::vector<Agent>& agents,
                    const ComparisonFolder* folder, const PlaceFlags& place, bool json) {
  ProgramStore programs(settings.match);
  settings.agents = programs.add(agents);
  const std::optional<SlurmOptions> slurm = place.slurm_options();
  ComparisonScheduler scheduler(settings, slurm ? first_batch(*slurm) : kMaxComparedGames);
  const Comparison& comparison = scheduler.comparison();
  const auto store = folder == nullptr ? std::make_unique<ResultStore>()
                                       : std::make_unique<LogFolder>(folder->store());
  const fs::path path = folder == nullptr ? "" : folder->path();
  const auto report_text = [&] {
    return json ? comparison_json(comparison, settings)
                : comparison_text(comparison, settings, path);
  };
  const InterruptReport on_interrupt;
  ProgressBar progress;
  long matches = 0;
  // In a solo game, each of the two agents plays every game.
  const long most_matches = settings.max_games * (settings.table_size() == 1 ? 2L : 1L);
  int reported = 0;
  const auto on_outcome = [&](const MatchOutcome& outcome) {
    if (std::exchange(reported, comparison.games) != comparison.games) {
      InterruptReport::set((report::is_live() && !json ? "\n" : "") + report_text());
    }
    if (++matches; !outcome.was_stored && matches < most_matches) {
      progress.update(matches, most_matches, [&] { return progress_text(comparison, settings); });
    }
  };
  const Unplayed unplayed = run_matches(
      scheduler,
      *place.executor(path, settings.match.seed, programs, *store, settings.match.widest_limits()),
      *store, on_outcome);
  InterruptReport::set("");
  report::status("");
  std::string remedy = "The comparison leaves out their seeds.";
  if (folder != nullptr) {
    folder->store().clear_running();
    remedy += fmt::format(
        " To try them again: agon resume {}, and after you mend the game add --accept-changed-game",
        shell_quote(path));
  }
  if (comparison.games > 0) {
    std::cout << report_text();
  }
  unplayed.throw_if_any(remedy);
  return 0;
}

int run_compare(const CompareArguments& arguments) {
  const ComparisonSettings settings = settings_of(arguments);
  const MatchSettings& match = settings.match;
  const bool is_on_slurm = arguments.place.slurm_options().has_value();
  if (is_on_slurm && arguments.out.empty()) {
    throw InputError("--on slurm needs --out DIR, a folder that the nodes share");
  }
  std::vector<Agent> agents =
      ready_agents(match.game->agent_home(), {arguments.newer, arguments.older}, match.hosting,
                   match.limits, arguments.out, is_on_slurm ? Use::event : Use::series);
  require_programs("compare", agents);
  require_known_parameters(agents, match.hosting, match.limits, arguments.out);
  if (arguments.out.empty()) {
    return play_comparison(settings, agents, nullptr, arguments.place, arguments.flags.json);
  }
  match.game->prepare();
  // First, so that options that the game refuses leave no folder behind.
  match.game->try_setup(
      {match.options, match.game->derive_seed(match.seed, "comparison 0"), settings.table_size()});
  const ComparisonFolder folder(arguments.out);
  folder.begin(settings, agents);
  return play_comparison(settings, agents, &folder, arguments.place, arguments.flags.json);
}

}  // namespace

int resume_comparison(const fs::path& path, const PlaceFlags& place, bool json,
                      std::optional<int> games, const MendFlags& mend) {
  const ComparisonFolder folder(path);
  if (mend.is_given()) {
    folder.change_game(mend.game);
  }
  if (games) {
    folder.set_games(*games);
  }
  const auto [settings, agents] = folder.read();
  folder.store().set_damaged_aside();
  return play_comparison(settings, agents, &folder, place, json);
}

void add_compare(Parser& parser) {
  auto [command, arguments] =
      parser.command("compare", "Is NEW better than OLD? Plays until it knows", run_compare);
  command.positional("GAME", arguments->game, kGameHelp)
      .positional("NEW", arguments->newer, kAgentHelp)
      .positional("OLD", arguments->older, "The same")
      .integer("--games", arguments->settings.max_games, 1, kMaxComparedGames,
               "Give up after so many (default 1000)")
      .integer("--seats", arguments->settings.seats, 1, kMaxSeats,
               "Of each match, if the game leaves a choice: NEW has one, and OLD the rest")
      .text("--by", "result|score", arguments->by,
            "Two seats: test the wins (default), or the margin of score, which often takes fewer "
            "games")
      .real("--elo0", arguments->elo0, -400, 400, "The lead that counts as not better (default 0)")
      .real("--elo1", arguments->elo1, -400, 400,
            "The lead that counts as better (default 80); a smaller one takes more games")
      .flag("--normalized", arguments->settings.hypotheses.normalized,
            "Those two are in normalized Elo")
      .real("--effect", arguments->effect, 0.01, 3,
            "Other than two seats, or --by score: the lead that counts as better, in standard "
            "deviations (default 0.5)")
      .real("--alpha", arguments->settings.risks.alpha, 1e-6, 0.4,
            "The risk of a false \"better\" (default 0.05)")
      .real("--beta", arguments->settings.risks.beta, 1e-6, 0.4,
            "The risk of a false \"not better\" (default 0.05)")
      .text("--out", "DIR", arguments->out,
            "Keep the logs in this new folder, with which `agon resume` can go on");
  arguments->place.add_to(command);
  arguments->flags.add_to(command);
  command.examples({"agon compare elimination greedy sampled",
                    "agon compare elimination v2/ v1/ --elo1 20 --games 5000",
                    "agon compare elimination v2/ v1/ --out trial --on slurm"});
}

}  // namespace agon::judge::cli

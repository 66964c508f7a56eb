#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/platform/interrupt_report.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/view/terminal/comparison_text.hpp"
#include "judge/view/terminal/progress.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct CompareArguments : Arguments {
  std::string& game = positional("GAME", kGameHelp);
  std::string& newer = positional("NEW", kAgentHelp);
  std::string& older = positional("OLD", "The same");
  GivenSettings& given = settings(comparison_table);
  OptionalText& by = text(
      "--by", "result|score",
      "Two seats: test the wins (default), or the margin of score, which often takes fewer games");
  OptionalText& require = text("--require", "better", "Exit with status 1 on any other conclusion");
  std::string& out = text<std::string>(
      "--out", "DIR", "Store the logs in this new folder, with which `agon resume` can go on");
  ExecutorFlags executor{*this};
  MatchFlags flags{*this};
};

ComparisonSettings settings_of(const CompareArguments& arguments) {
  const GivenSettings& given = arguments.given;
  ComparisonSettings settings{.match = arguments.flags.series_settings(find_game(arguments.game))};
  given.apply(comparison_table(settings));
  settings.seats = settings.table_size();
  settings.match.seed = given.has("seed") ? settings.match.seed : random_token();
  settings.by_score = is_by_score(arguments.by.value_or("result"));
  if (arguments.by && !settings.is_duel()) {
    throw InputError(
        "--by is for games of two. A solo game goes by score, and a larger table by rank");
  }
  if (!settings.tests_elo()
          ? given.has("elo0") || given.has("elo1") || settings.hypotheses.normalized
          : given.has("effect")) {
    throw InputError(
        "--effect is for solo games, those of more than two, and --by score; --elo0, --elo1 and "
        "--normalized are for the wins in games of two");
  }
  if (arguments.require && *arguments.require != "better") {
    throw InputError("--require: " +
                     unknown_choice_message("conclusion", *arguments.require, {"better"}));
  }
  validate(settings);
  if (!arguments.out.empty() && EventFolder(arguments.out, EventKind::comparison).has_settings()) {
    throw InputError(fmt::format(
        "{} is not an empty folder. Give --out a new one, or go on with: agon resume {}",
        arguments.out, shell_quote(arguments.out)));
  }
  return settings;
}

/// Plays until the test decides, and prints the outcome. `folder` is null if no logs are stored.
int compare_with_progress(ComparisonSettings settings, const std::vector<Agent>& agents,
                          const EventFolder* folder, const Execution& execution, bool json,
                          bool must_be_better = false) {
  const fs::path path = folder == nullptr ? "" : folder->path();
  const auto report_of = [&](const Comparison& comparison) {
    return json ? json_line(comparison_json(comparison, settings))
                : comparison_text(comparison, settings, path);
  };
  const InterruptReport on_interrupt;
  ProgressBar progress;
  long matches = 0;
  const long most_matches = long{settings.max_games} * settings.legs() / settings.table_size();
  int reported = 0;
  const auto on_match = [&](const Comparison& comparison, const MatchOutcome& outcome) {
    if (std::exchange(reported, comparison.games) != comparison.games) {
      InterruptReport::set((report::is_live() && !json ? "\n" : "") + report_of(comparison));
    }
    if (++matches; !outcome.was_stored && matches < most_matches) {
      progress.update(matches, most_matches, [&] { return progress_text(comparison, settings); });
    }
  };
  const auto [comparison, unplayed] =
      play_comparison(settings, agents, folder, execution, on_match);
  InterruptReport::set("");
  report::status("");
  std::string remedy = "The comparison leaves out their seeds.";
  if (folder != nullptr) {
    remedy += fmt::format(
        " To try them again: agon resume {}, and after you mend the game add --accept-changed-game",
        shell_quote(path));
  }
  if (comparison.games > 0 || unplayed.count == 0) {
    std::cout << report_of(comparison);
  }
  unplayed.throw_if_any(remedy);
  return must_be_better && comparison.decision != stats::Decision::better ? kExitCheckFailed : 0;
}

int run_compare(const CompareArguments& arguments) {
  ComparisonSettings settings = settings_of(arguments);
  const MatchSettings& match = settings.match;
  const Execution execution = arguments.executor.execution();
  if (execution.slurm && arguments.out.empty()) {
    throw InputError("--on slurm needs --out DIR, a folder that the nodes share");
  }
  std::vector<Agent> agents = ready_programs("compare", {arguments.newer, arguments.older}, match,
                                             arguments.out, execution.slurm.has_value());
  if (arguments.out.empty()) {
    return compare_with_progress(settings, agents, nullptr, execution, arguments.flags.json,
                                 arguments.require.has_value());
  }
  // First, so that options that the game refuses leave no folder behind.
  match.try_setup(settings.table_size());
  const EventFolder folder(arguments.out, EventKind::comparison);
  const Fd lock = folder.claim();
  folder.start_series(settings.match, comparison_table(settings), agents);
  return compare_with_progress(settings, agents, &folder, execution, arguments.flags.json,
                               arguments.require.has_value());
}

}  // namespace

int resume_comparison(const EventFolder& folder, const Resumption& how) {
  const Fd lock = how.execution.shard ? Fd() : folder.claim();
  folder.change_game(how.change);
  ComparisonSettings settings = read_comparison(folder, {.to_play = true});
  if (how.games) {
    settings.max_games = *how.games;
    validate(settings);
    folder.update({{"games", *how.games}});
  }
  if (lock) {
    folder.logs().set_damaged_aside();
  }
  const std::vector<Agent> agents =
      rebuild_agents(folder.read_agents(settings.match), settings.match, folder.path());
  return compare_with_progress(settings, agents, &folder, how.execution, how.json);
}

const Subcommand kCompareCommand(
    "compare", "Is NEW better than OLD? Plays until it knows", run_compare,
    {"agon compare elimination greedy sampled",
     "agon compare elimination mybot mybot@main --elo1 20 --require better",
     "agon compare elimination v2/ v1/ --out trial --on slurm"});

}  // namespace agon::judge::cli

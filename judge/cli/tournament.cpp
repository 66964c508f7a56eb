#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/progress.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

EntryRequest request_of(const TournamentArguments& arguments) {
  EntryRequest request = arguments.request;
  const GamePtr game = find_game(arguments.game, request.base);
  request.plan.match = arguments.flags.settings(game, game->info().series_options);
  request.plan.format = parse_format(arguments.format);
  request.plan.match.seed = arguments.flags.series_seed();
  for (fs::path& mount : request.plan.match.hosting.mounts) {
    mount = fs::absolute(mount).lexically_normal();
  }
  if (arguments.boards) {
    request.plan.boards = game->read_boards(*arguments.boards);
  }
  return request;
}

std::optional<SlurmOptions> slurm_options(const TournamentArguments& arguments) {
  const std::string place = lower_case(arguments.on);
  if (place == "local") {
    return std::nullopt;
  }
  if (place != "slurm") {
    throw InputError(unknown_choice("place for --on", place, {"local", "slurm"}));
  }
  if (arguments.request.allow_tcp) {
    throw InputError("tcp agents cannot play on Slurm's nodes; use --on local");
  }
  require_slurm();
  SlurmOptions options = arguments.slurm;
  options.jobs = arguments.jobs.value_or(1);
  if (arguments.partition) {
    options.sbatch.push_back("--partition=" + *arguments.partition);
  }
  if (arguments.time) {
    options.sbatch.push_back("--time=" + *arguments.time);
  }
  return options;
}

int run_tournament(TournamentArguments& arguments) {
  if (lower_case(arguments.game).ends_with(".toml") &&
      fs::path(arguments.game).filename() != "game.toml") {
    if (!arguments.request.agents.empty()) {
      throw InputError("with a tournament file, list the agents in it");
    }
    read_tournament_file(std::string(arguments.game), arguments);
  }
  if (arguments.out.empty()) {
    throw InputError("give --out DIR, the folder for the results");
  }
  const std::optional<SlurmOptions> slurm = slurm_options(arguments);
  const Folder folder(arguments.out);
  const Entry entry = enter(request_of(arguments), folder);
  const Plan& plan = entry.plan;
  LoggedResults logged(folder, plan, LoggedResults::Role::owner);
  const long total = schedule_of(plan, logged.results()).total_matches;
  if (!logged.results().empty()) {
    report::info(
        fmt::format("Resuming with {} of {} matches played", logged.results().size(), total));
  }
  if (!arguments.plan_only) {
    ProgressBar progress;
    const auto on_progress = [&] {
      progress.update(std::ssize(logged.results()), total,
                      [&] { return leaders_text(plan, logged.results()); });
    };
    play_tournament(entry, folder, logged, slurm, jobs_for(arguments.jobs, plan.match.limits),
                    on_progress);
    report::status("");
  }
  std::cout << (arguments.flags.json
                    ? json_line(standings_json(plan, standings_of(plan, logged.results())))
                    : standings_text(plan, logged.results(), folder));
  return 0;
}

}  // namespace

void add_tournament(Parser& parser) {
  auto [command, arguments] = parser.command(
      "tournament", "Play many matches and rank the agents; the same command again resumes",
      run_tournament);
  command
      .positional("GAME", arguments->game,
                  "A game, a folder with a game.toml, or a FILE.toml that holds all the settings")
      .positionals("AGENT", arguments->request.agents, kAgentHelp, /*required=*/false)
      .text("--out", "DIR", arguments->out, "The folder for the results")
      .text("--format", "NAME", arguments->format,
            "round-robin (default), gauntlet (the first agent against the rest), swiss or knockout")
      .integer("--games", arguments->request.plan.games, 1, kMaxGames,
               "For each pairing (default 10); in a solo game, for each agent (default 20)")
      .integer("--rounds", arguments->request.plan.rounds, 1, kMaxRounds,
               "Of a Swiss (default: by the number of agents)")
      .integer("--seats", arguments->request.plan.table_size, 1, kMaxSeats,
               "Of each match, if the game leaves a choice (default: as many as the agents fill)")
      .text("--boards", "FILE", arguments->boards, "Play these boards instead of drawn ones")
      .flag("--allow-tcp", arguments->request.allow_tcp,
            "Accept tcp agents, which are outside the sandbox")
      .flag("--accept-changed-game", arguments->request.game_may_change,
            "Resume although an external game's files have changed, as after mending its referee")
      .flag("--plan-only", arguments->plan_only,
            "Build the agents and store the settings, for `agon worker`")
      .text("--on", "PLACE", arguments->on, "local (default) or slurm")
      .integer("--tasks", arguments->slurm.tasks, 1, 1000,
               "Slurm: tasks in each job array (default: up to 100)")
      .text("--partition", "NAME", arguments->partition, "Slurm: the partition")
      .text("--time", "LIMIT", arguments->time, "Slurm: each task's time limit")
      .texts("--sbatch", "OPTION", arguments->slurm.sbatch,
             "Slurm: any other option, as in --sbatch=--mem=4G");
  add_jobs_flag(command, arguments->jobs);
  arguments->flags.add_to(arguments->command.emplace(command));
  command.examples(
      {"agon tournament elimination greedy sampled random --out results",
       "agon tournament elimination submissions/* --format swiss --games 4 --out heats",
       "agon tournament final.toml --out final --on slurm --partition short"});
}

}  // namespace agon::judge::cli

#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/progress.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

EntryRequest request_of(const TournamentArguments& arguments) {
  const GamePtr game = find_game(arguments.game, arguments.base);
  EntryRequest request{
      .plan = {.match = arguments.flags.settings(game, game->info().series_options),
               .format = parse_format(arguments.format.value_or("round-robin")),
               .games = arguments.games.value_or(0),
               .rounds = arguments.rounds.value_or(0),
               .table_size = arguments.seats.value_or(0)},
      .agents = arguments.agents,
      .base = arguments.base,
      .allow_tcp = arguments.allow_tcp,
      .game_may_change = arguments.accept_changed_game};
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
  const std::string place = lower_case(arguments.on.value_or("local"));
  if (place == "local") {
    return std::nullopt;
  }
  if (place != "slurm") {
    throw InputError(unknown_choice("place for --on", place, {"local", "slurm"}));
  }
  if (arguments.allow_tcp) {
    throw InputError("tcp agents cannot play on Slurm's nodes; use --on local");
  }
  require_slurm();
  SlurmOptions options{.sbatch = arguments.sbatch,
                       .tasks = arguments.tasks.value_or(0),
                       .jobs = arguments.jobs.value_or(1)};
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
    if (!arguments.agents.empty()) {
      throw InputError("with a tournament file, list the agents in it");
    }
    read_tournament_file(std::string(arguments.game), arguments);
  }
  if (arguments.out.value_or("").empty()) {
    throw InputError("give --out DIR, the folder for the results");
  }
  const std::optional<SlurmOptions> slurm = slurm_options(arguments);
  const Folder folder(*arguments.out);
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
      .positionals("AGENT", arguments->agents, kAgentHelp, /*required=*/false)
      .text("--out", "DIR", arguments->out, "The folder for the results")
      .text("--format", "NAME", arguments->format,
            "round-robin (default), gauntlet (the first agent against the rest), swiss or knockout")
      .integer("--games", arguments->games, 1, kMaxGames,
               "For each pairing (default 10); in a solo game, for each agent (default 20)")
      .integer("--rounds", arguments->rounds, 1, kMaxRounds,
               "Of a Swiss (default: by the number of agents)")
      .integer("--seats", arguments->seats, 1, kMaxSeats,
               "Of each match, if the game leaves a choice (default: as many as the agents fill)")
      .text("--boards", "FILE", arguments->boards, "Play these boards instead of drawn ones")
      .integer("-j,--jobs", arguments->jobs, 1, kMaxJobs,
               "Matches at once (default: one for each core; 1 in a Slurm task)")
      .flag("--allow-tcp", arguments->allow_tcp, "Accept tcp agents, which are outside the sandbox")
      .flag("--accept-changed-game", arguments->accept_changed_game,
            "Resume although an external game's files have changed, as after mending its referee")
      .flag("--plan-only", arguments->plan_only,
            "Build the agents and store the settings, for `agon worker`")
      .text("--on", "PLACE", arguments->on, "local (default) or slurm")
      .integer("--tasks", arguments->tasks, 1, kMaxTasks,
               "Slurm: tasks in each job array (default: up to 100)")
      .text("--partition", "NAME", arguments->partition, "Slurm: the partition")
      .text("--time", "LIMIT", arguments->time, "Slurm: each task's time limit")
      .texts("--sbatch", "OPTION", arguments->sbatch,
             "Slurm: any other option, as in --sbatch=--mem=4G");
  arguments->flags.add_to(command);
  command.examples(
      {"agon tournament elimination greedy sampled random --out results",
       "agon tournament elimination submissions/* --format swiss --games 4 --out heats",
       "agon tournament final.toml --out final --on slurm --partition short"});
}

}  // namespace agon::judge::cli

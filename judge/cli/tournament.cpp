#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/game/external/manifest.hpp"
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
  request.plan.match =
      arguments.flags.continuing(arguments.out).settings(game, game->info().series_options);
  request.plan.format = parse_format(arguments.format);
  request.plan.match.seed = arguments.flags.series_seed();
  for (fs::path& mount : request.plan.match.hosting.mounts) {
    mount = fs::absolute(mount).lexically_normal();
  }
  if (arguments.boards) {
    request.plan.boards = game->read_boards(*arguments.boards);
  }
  request.from = arguments.from;
  if (request.top > 0 && !request.from) {
    throw InputError(
        "--top takes the best agents of an earlier tournament; name its folder with --from DIR");
  }
  if (arguments.anchor) {
    request.plan.anchor = {*arguments.anchor, arguments.anchor_elo};
  }
  return request;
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
  if (arguments.request.allow_tcp && lower_case(arguments.place.on) == "slurm") {
    throw InputError("tcp agents cannot play on Slurm's nodes; use --on local");
  }
  static_cast<void>(arguments.place.slurm_options());  // Checks them before a folder is made.
  const EntryRequest request = request_of(arguments);
  const StageFunction play = [&](Entry& entry) {
    if (!arguments.plan_only && !arguments.flags.json && entry.record.results().empty()) {
      std::cout << fmt::format("The draw is fixed. SHA-256 of its seed: {}\n\n",
                               seed_hash(entry.record.plan()))
                << std::flush;
    }
    if (!arguments.plan_only) {
      play_with_progress(entry.record, arguments.place);
    }
    return entry.record.tournament().is_finished();
  };
  if (arguments.stages.empty()) {
    Entry entry = enter(request, Folder(arguments.out));
    play(entry);
  } else {
    start_stages(arguments.out, stages_of(arguments, request.plan), request, play);
  }
  print_standings(arguments.out, arguments.flags.json);
  return 0;
}

}  // namespace

void play_with_progress(Record& record, const PlaceFlags& place) {
  if (!record.results().empty() && !record.tournament().is_finished()) {
    report::info(fmt::format("Resuming with {} of {} matches played", record.results().size(),
                             record.tournament().total_matches));
  }
  ProgressBar progress;
  play_tournament(record, place.slurm_options(),
                  jobs_for(place.jobs, record.plan().match.widest_limits()),
                  [&](long done, long total) {
                    progress.update(done, total, [&] {
                      record.recount();
                      return leaders_text(record.tournament());
                    });
                  });
  report::status("");
}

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
            "round-robin (default), gauntlet (the first agent against the rest), swiss, knockout "
            "or double-knockout")
      .integer("--games", arguments->request.plan.games, 1, kMaxGames,
               "For each pairing (default 10); in a solo game, for each agent (default 20)")
      .integer(
          "--rounds", arguments->request.plan.rounds, 1, kMaxRounds,
          "Of a Swiss (default: by the number of agents); with --separate, the most (default 10)")
      .integer("--separate", arguments->request.plan.separate, 1, kMaxEntrants,
               "Play more rounds until each of the top N places is clearly ahead of the next")
      .text("--from", "DIR", arguments->from,
            "Enter the agents of this finished tournament, best first")
      .integer("--top", arguments->request.top, 1, kMaxEntrants, "Only the best N of those")
      .text("--anchor", "NAME", arguments->anchor, "Measure Elo from this agent")
      .real("--anchor-elo", arguments->anchor_elo, -kMaxAnchorElo, kMaxAnchorElo,
            "The Elo of that agent (default 0)")
      .integer("--seats", arguments->request.plan.table_size, 1, kMaxSeats,
               "Of each match, if the game leaves a choice (default: as many as the agents fill)")
      .text("--boards", "FILE", arguments->boards, "Play these boards instead of drawn ones")
      .flag("--allow-tcp", arguments->request.allow_tcp,
            "Accept tcp agents, which are outside the sandbox")
      .flag("--accept-changed-game", arguments->request.game_may_change,
            "Resume although an external game's files have changed, as after mending its referee")
      .flag("--accept-known-seeds", arguments->request.accepts_known_seeds,
            "Take a late agent although replays of its seeds have been shown")
      .flag("--plan-only", arguments->plan_only,
            "Build the agents and store the settings, for `agon worker`");
  arguments->place.add_to(command);
  arguments->flags.add_to(arguments->command.emplace(command));
  command.examples(
      {"agon tournament elimination greedy sampled random --out results",
       "agon tournament elimination submissions/* --format swiss --games 4 --out heats",
       "agon tournament elimination --from heats --top 8 --format knockout --out cup",
       "agon tournament final.toml --out final --on slurm --partition short"});
}

}  // namespace agon::judge::cli

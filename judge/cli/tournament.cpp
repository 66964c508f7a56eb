#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/progress.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

EntryRequest request_of(const TournamentArguments& arguments) {
  EntryRequest request = arguments.request;
  request.agents = arguments.agents;
  const GamePtr game = find_game(arguments.game, request.base);
  request.plan.match = arguments.flags.series_settings(game, arguments.out);
  request.plan.format = parse_format(arguments.format);
  if (arguments.given.has("boards")) {
    request.plan.boards = game->read_boards(arguments.boards);
  }
  if (request.top > 0 && request.from.empty()) {
    throw InputError(
        "--top takes the best agents of an earlier event; name its folder with --from DIR");
  }
  if (arguments.given.has("anchor")) {
    request.plan.anchor = arguments.anchor;
  }
  return request;
}

void play_with_progress(Record& record, const Execution& execution) {
  if (!record.results().empty() && !record.tournament().is_finished()) {
    report::info(fmt::format("Resuming with {} of {} matches played", record.results().size(),
                             record.tournament().total_matches));
  }
  ProgressBar progress;
  play_tournament(record, execution, [&](long done, long total) {
    progress.update(done, total, [&] {
      record.recount();
      return leaders_text(record.tournament());
    });
  });
  report::status("");
}

int run_tournament(TournamentArguments& arguments) {
  if (lower_case(arguments.game).ends_with(".toml") &&
      fs::path(arguments.game).filename() != "game.toml") {
    if (!arguments.agents.empty()) {
      throw InputError("with a tournament file, list the agents in it");
    }
    read_tournament_file(std::string(arguments.game), arguments);
  }
  arguments.given.apply(arguments.table());
  if (arguments.out.empty()) {
    throw InputError("give --out DIR, the folder for the results");
  }
  if (arguments.request.allow_tcp && arguments.executor.is_on_slurm()) {
    throw InputError("tcp agents cannot play on Slurm's nodes; use --on local");
  }
  const Execution execution = arguments.executor.execution();
  const EntryRequest request = request_of(arguments);
  const StageFunction play = [&](Entry& entry) {
    if (!arguments.plan_only && !arguments.flags.json && entry.record.results().empty()) {
      std::cout << fmt::format("The draw is fixed. SHA-256 of its seed: {}\n\n",
                               seed_hash(entry.record.plan()))
                << std::flush;
    }
    if (!arguments.plan_only) {
      play_with_progress(entry.record, execution);
    }
    return entry.record.tournament().is_finished();
  };
  if (arguments.stages.empty()) {
    Entry entry = enter(request, Folder(arguments.out));
    play(entry);
  } else {
    start_stages(arguments.out, stages_of(arguments.stages, request.plan), request, play);
  }
  std::cout << event_standings(EventFolder::open(arguments.out), {.json = arguments.flags.json});
  return 0;
}

}  // namespace

SettingsTable TournamentArguments::table() {
  SettingsTable rows{
      {"out", "--out DIR", &out, "The folder for the results"},
      {"format", "--format NAME", &format,
       "round-robin (default), gauntlet (the first agent against the rest), swiss, knockout or "
       "double-knockout"},
      {"from", "--from DIR", &request.from,
       "Enter the agents of this finished tournament, league or contest, best first"},
      {"top", "--top N", &request.top, "Only the best N of those", 1, kMaxEntrants},
      {"anchor", "--anchor NAME", &anchor.agent, "Measure Elo from this agent"},
      {"anchor_elo", "--anchor-elo X", &anchor.elo, "The Elo of that agent (default 0)",
       -kMaxAnchorElo, kMaxAnchorElo},
      {"boards", "--boards FILE", &boards, "Play these boards instead of drawn ones"},
      {"allow_tcp", "--allow-tcp", &request.allow_tcp,
       "Accept tcp agents, which are outside the sandbox"}};
  std::ranges::copy(plan_table(request.plan), std::inserter(rows, rows.begin() + 2));
  return rows;
}

int resume_tournament(const EventFolder& folder, const Resumption& how) {
  resume_stages(folder.path(), how.change, [&](Entry& entry) {
    play_with_progress(entry.record, how.execution);
    return true;
  });
  std::cout << event_standings(folder, {.json = how.json});
  return 0;
}

const Subcommand kTournamentCommand(
    "tournament", "Play many matches and rank the agents; the same command again resumes",
    run_tournament,
    {"agon tournament elimination greedy sampled random --out results",
     "agon tournament elimination submissions/* --format swiss --games 4 --out heats",
     "agon tournament elimination --from heats --top 8 --format knockout --out cup",
     "agon tournament final.toml --out final --on slurm --partition short"});

}  // namespace agon::judge::cli

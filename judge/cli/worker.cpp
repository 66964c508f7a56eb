#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/tournament/logged_results.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/progress.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct WorkerArguments {
  std::string folder;
  std::optional<std::string> shard;
  std::optional<std::string> game;
  std::optional<std::string> matches;
  std::optional<int> round;
  std::optional<int> jobs;
  bool json = false;
};

/// I from 0, and N.
std::pair<int, int> parse_shard(const std::string& text) {
  const auto parts = split(text, '/');
  const int shard = parse_number<int>(parts.front()).value_or(0);
  const int shards = parse_number<int>(parts.back()).value_or(0);
  if (parts.size() != 2 || shard < 1 || shard > shards) {
    throw InputError(
        fmt::format("--shard takes I/N with I from 1 to N, such as 3/8, not {}", excerpt(text)));
  }
  return {shard - 1, shards};
}

int run_worker(const WorkerArguments& arguments) {
  using namespace tournament;
  const auto [shard, shards] = parse_shard(arguments.shard.value_or("1/1"));
  const Folder folder(arguments.folder);
  Plan plan = folder.read_plan({.folder = arguments.game, .to_play = true});
  const LoggedResults logged(folder, plan, LoggedResults::Role::worker);
  const Schedule schedule = schedule_of(plan, logged.results());
  const auto known = static_cast<int>(schedule.rounds.size());
  const int round =
      arguments.round.value_or(open_round(plan, schedule, logged.results()).value_or(known));
  if (round > known) {
    throw InputError(
        round > schedule.total_rounds
            ? fmt::format("the last round is {}", schedule.total_rounds)
            : fmt::format("round {} cannot be paired until round {} is played", round, known));
  }
  ProgressBar progress;
  const WorkerTask task{
      {round, shard, shards}, arguments.matches, jobs_for(arguments.jobs, plan.match.limits)};
  const long played = play_share(plan, folder, logged.results(), task, [&](long done, long total) {
    progress.update(done, total, [&] { return fmt::format("round {}", round); });
  });
  report::status("");
  std::cout << (arguments.json ? json_line({{"round", round},
                                            {"rounds", schedule.total_rounds},
                                            {"matches", played}})
                               : fmt::format("Played {} matches of round {} of {}.\n", played,
                                             round, schedule.total_rounds));
  return 0;
}

}  // namespace

void add_worker(Parser& parser) {
  auto [command, arguments] = parser.command(
      "worker", "Play a share of a planned tournament, as a batch system's task", run_worker);
  command.positional("DIR", arguments->folder, "The tournament's --out folder")
      .text("--shard", "I/N", arguments->shard, "Play share I, from 1, of N (default 1/1)")
      .integer("--round", arguments->round, 1, kMaxRounds,
               "The round to play (default: the first unfinished one)")
      .text("--matches", "FILE", arguments->matches,
            "Play the matches in this file, which --on slurm writes")
      .json(arguments->json)
      .examples({"agon tournament event.toml --out results --plan-only",
                 "agon worker results --shard 3/8"});
  add_jobs_flag(command, arguments->jobs);
  add_game_flag(command, arguments->game);
}

}  // namespace agon::judge::cli

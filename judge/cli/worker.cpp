#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/run/worker.hpp"
#include "judge/view/terminal/progress.hpp"

namespace agon::judge::cli {
namespace {

struct WorkerArguments : Arguments {
  std::string& folder = positional("DIR", kEventHelp);
  OptionalText& shard = text("--shard", "I/N", "Play share I, from 1, of N (default 1/1)");
  std::optional<int>& round = integer("--round", 1, tournament::kMaxRounds,
                                      "The round to play (default: the first unfinished one)");
  OptionalText& matches =
      text("--matches", "FILE", "Play the matches in this file, which --on slurm writes");
  bool& json = json_flag();
  ExecutorFlags executor{*this, {"jobs"}};
  OptionalText& game = game_flag(*this);
  TrustFlags trust{*this};
};

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, '/');
  const int shard = parse_number<int>(parts.front()).value_or(0);
  const int shards = parse_number<int>(parts.back()).value_or(0);
  if (parts.size() != 2 || shard < 1 || shard > shards) {
    throw InputError(
        fmt::format("--shard takes I/N with I from 1 to N, such as 3/8, not {}", excerpt(text)));
  }
  return {shard - 1, shards};
}

int run_batch(const WorkerArguments& arguments, const Shard& shard, int jobs) {
  if (arguments.round || arguments.game) {
    throw InputError(
        "the file of --matches names the matches and the game. Leave out --round and --game");
  }
  ProgressBar progress;
  const long played = play_batch(arguments.folder, arguments.matches.value_or(""), shard, jobs,
                                 [&](long done, long total) { progress.update(done, total); });
  print_outcome(arguments.json, {{"matches", played}}, "Played {} matches.\n", played);
  return 0;
}

int run_round(const WorkerArguments& arguments, const Shard& shard, int jobs) {
  using namespace tournament;
  Record record(find_tournament(arguments.folder), {.folder = arguments.game, .to_play = true},
                Record::Source::logs);
  const auto known = static_cast<int>(record.tournament().rounds.size());
  const int rounds = record.tournament().total_rounds();
  const std::vector<Slot> pending = record.tournament().pending();
  const int round = arguments.round.value_or(pending.empty() ? known : pending[0].round);
  if (round > known) {
    throw InputError(
        round > rounds
            ? fmt::format("the last round is {}", rounds)
            : fmt::format("round {} cannot be paired until round {} is played", round, known));
  }
  ProgressBar progress;
  const long played = play_share(record, {round, shard}, jobs, [&](long done, long total) {
    progress.update(done, total, [&] { return fmt::format("round {}", round); });
  });
  print_outcome(arguments.json, {{"round", round}, {"rounds", rounds}, {"matches", played}},
                "Played {} matches of round {} of {}.\n", played, round, rounds);
  return 0;
}

int run_worker(const WorkerArguments& arguments) {
  Resumption how{.execution = arguments.executor.execution(), .json = arguments.json};
  const Shard shard = how.execution.shard.emplace(parse_shard(arguments.shard.value_or("1/1")));
  if (arguments.matches) {
    return run_batch(arguments, shard, how.execution.jobs);
  }
  const EventFolder folder = EventFolder::open(arguments.folder);
  if (folder.is_tournament()) {
    return run_round(arguments, shard, how.execution.jobs);
  }
  if (folder.is_ladder() || folder.kind() == EventKind::tuning) {
    folder.refuse(
        "an event whose matches are known in advance, or else --matches, as --on slurm gives it");
  }
  if (arguments.round || arguments.game) {
    throw InputError("--round and --game are for a tournament. Leave them out");
  }
  return (folder.kind() == EventKind::comparison ? resume_comparison : resume_selfplay)(folder,
                                                                                        how);
}

}  // namespace

const Subcommand kWorkerCommand(
    "worker", "Play a share of an event's matches, as a batch system's task", run_worker,
    {"agon tournament event.toml --out results --plan-only", "agon worker results --shard 3/8"});

}  // namespace agon::judge::cli

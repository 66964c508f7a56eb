#include "judge/cli/commands.hpp"
#include "judge/cli/progress.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/host/report.hpp"
#include "judge/tournament/ledger.hpp"
#include "judge/tournament/stage.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <iostream>

namespace agon::cli {
namespace {

struct WorkerArguments {
  std::string folder;
  std::optional<std::string> shard;
  std::optional<std::string> game;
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
    throw InputError(cat("--shard takes I/N with I from 1 to N, such as 3/8, not ", excerpt(text)));
  }
  return {shard - 1, shards};
}

int run_worker(const WorkerArguments& arguments) {
  using namespace tournament;
  const auto [shard, shards] = parse_shard(arguments.shard.value_or("1/1"));
  const Folder folder(arguments.folder);
  Plan plan = folder.read_plan({.folder = arguments.game, .to_play = true});
  const Ledger ledger(folder, plan, Ledger::Role::worker);
  const Schedule schedule = schedule_of(plan, ledger.results());
  const auto known = static_cast<int>(schedule.tables.size());
  const int round =
      arguments.round.value_or(open_round(plan, schedule, ledger.results()).value_or(known));
  if (round > known) {
    throw InputError(
        round > schedule.total_rounds
            ? cat("the last round is ", schedule.total_rounds)
            : cat("round ", round, " cannot be paired until round ", known, " is played"));
  }
  const std::vector<Slot> slots =
      missing_slots(plan, schedule, ledger.results(), round, shard, shards);
  if (!slots.empty()) {
    const std::vector<Agent> agents = ready_entrants(plan, folder, plan.entrants.size());
    ProgressBar progress(0, std::ssize(slots));
    long done = 0;
    Stage{plan, folder, agents}.play(
        schedule, slots, jobs_for(arguments.jobs, plan.match.limits), [&](const Slot& /*slot*/) {
          progress.update(++done, [&] { return cat("round ", round); });
        });
    report::status("");
  }
  std::cout << (arguments.json ? JsonWriter()
                                     .number("round", round)
                                     .number("rounds", schedule.total_rounds)
                                     .number("matches", static_cast<double>(slots.size()))
                                     .line()
                               : cat("Played ", slots.size(), " matches of round ", round, " of ",
                                     schedule.total_rounds, ".\n"));
  return 0;
}

}  // namespace

void add_worker(Parser& parser) {
  const auto arguments = std::make_shared<WorkerArguments>();
  Parser command =
      parser.command("worker", "Play a share of a planned tournament, as a batch system's task",
                     [arguments] { return run_worker(*arguments); });
  command.positional("DIR", arguments->folder, "The tournament's --out folder")
      .text("--shard", "I/N", arguments->shard, "Play share I, from 1, of N (default 1/1)")
      .integer("--round", arguments->round, 1, kMaxRounds,
               "The round to play (default: the first unfinished one)")
      .integer("-j,--jobs", arguments->jobs, 1, kMaxJobs,
               "Matches at once (default: one for each core)")
      .flag("--json", arguments->json, "Print one JSON document")
      .examples({"agon tournament event.toml --out results --plan-only",
                 "agon worker results --shard 3/8"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::cli

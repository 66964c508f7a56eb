#include "judge/contest/choices.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/event/ladder/live_standings.hpp"
#include "judge/event/ladder/play.hpp"
#include "judge/log/reader.hpp"
#include "judge/match/check.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/prepare.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::contest {
namespace {

/// A team may insist on a version that forfeits only after so many moves.
constexpr int kTurnsToInsist = 20;
/// A longer trial match is stopped, and counts as passed.
constexpr double kLongestTrialMs = 300'000;
constexpr std::size_t kMaxTrialOutputBytes = 16'384;
constexpr std::chrono::milliseconds kQueuePause{100};
constexpr std::chrono::seconds kPauseAfterFault{3};
/// After this many checks that did not finish, a submission gets a verdict all the same. A check
/// that the host fails counts as several, and one that a kill of the server cuts short as one.
constexpr int kMaxAttempts = 50;
constexpr int kAttemptsOfFailure = 10;
constexpr const char* kGivenUp =
    "The host failed several times to check it. That says nothing about the agent. Upload it "
    "again, or ask the organiser to have it checked again.";

/// What came of trying a submission.
struct UploadCheck {
  std::string problem;  ///< Empty if it is accepted.
  std::string log;
  bool may_insist = false;
  Json copy_record;
  std::uintmax_t bytes = 0;  ///< Of the copy that the contest stores, and of its build.
};

/// Marks the next submission as being checked, and returns its row; null if there is none.
OrderedJson take_submission(Database& database) {
  const std::string next =
      "SELECT id, team, number, attempts, version FROM submissions AS own WHERE status = 'queued' "
      "AND NOT EXISTS (SELECT 1 FROM submissions WHERE team = own.team AND "
      "(status = 'checking' OR (status = 'queued' AND id < own.id))) ORDER BY attempts, id LIMIT 1";
  OrderedJson row = database.row(next);
  if (!row.is_null()) {
    database.transaction([&] {
      row = database.row(next);
      database.run(
          "UPDATE submissions SET status = 'checking', attempts = attempts + 1 WHERE id = ?",
          {row.is_null() ? 0 : row["id"].get<std::int64_t>()});
    });
  }
  return row;
}

std::string output_in(const fs::path& log, int seat) {
  std::string output;
  LogReader reader(log);
  while (const auto record = reader.next()) {
    if (const auto* printed = std::get_if<OutputRecord>(&*record);
        printed != nullptr && printed->seat == seat) {
      output = std::string(tail(output.append(printed->text), kMaxTrialOutputBytes));
    }
  }
  return output;
}

/// Plays a whole match from each seat, against the first reference agent or else against itself.
void play_trial(const Ladder& ladder, Database& database, const Agent& agent, const fs::path& log,
                UploadCheck& check) {
  MatchSettings settings = ladder.settings();
  settings.hosting.clock = true;  // A contest from Agon 0.2 may have none.
  settings.seed = settings.game->derive_seed(settings.seed, "trial");
  Agent opponent = agent;
  if (const std::string record = database.text(
          "SELECT kept FROM versions WHERE is_reference AND state = 'active' ORDER BY id");
      !record.empty()) {
    const Agent copy = agent_from_copy(parse_json(record), ladder.folder(), settings.hosting);
    opponent = rebuild_agents({copy}, settings, ladder.folder())[0];
  }
  const std::vector<Finding> findings =
      check_agent(settings, agent, opponent, INT_MAX, log, kLongestTrialMs);
  note_referee_errors_in(ladder, log);
  for (const Finding& each : findings) {
    check.log +=
        fmt::format("Trial match in seat {}: {}. Its longest move took {} ms.\n", each.seat,
                    to_string(each.result.verdict), fixed(each.result.max_move_ms, 1));
  }
  const Finding& last = findings.back();
  if (last.result.verdict != Verdict::ok) {
    check.problem =
        fmt::format("{}: {}\n{}", to_string(last.result.verdict), last.result.detail, last.advice);
    const int turn = ladder::turn_of_forfeit(log, last.seat);
    check.may_insist = turn >= kTurnsToInsist;
    check.log += fmt::format("It forfeited on turn {}.\n", turn);
  }
  if (const std::string output = output_in(log, last.seat); !output.empty()) {
    check.log += fmt::format("\nWhat it printed in seat {}:\n{}", last.seat, output);
  }
}

/// The folders in the cache that hold what an agent's builds made.
std::vector<fs::path> builds_of(const Agent& agent) {
  std::vector<fs::path> folders;
  for (const Agent& program : agent.roles.empty() ? std::span(&agent, 1) : std::span(agent.roles)) {
    if (!program.recipe.build.empty()) {
      folders.push_back(program.staged);
    }
  }
  return folders;
}

UploadCheck try_submission(const Ladder& ladder, Database& database, const OrderedJson& row) {
  const MatchSettings& settings = ladder.settings();
  const std::int64_t id = row["id"];
  const std::string team = row["team"];
  const fs::path file = submission_file(ladder, database, id);
  const fs::path log = ladder.folder() / fmt::format("incoming/trial-{}.jsonl", id);
  UploadCheck check;
  CacheScope cache;
  const auto require_room = [&](std::string_view stage) {
    // The bytes of an upload that has a version are counted already.
    if (row["version"] == 0 && exceeds_disk_quota(database, team, check.bytes)) {
      throw InputError(fmt::format("{}, it takes the team past its {} MiB of disk.", stage,
                                   settings_of_team(database, team).team_disk_mb));
    }
  };
  try {
    std::vector<Agent> agents =
        identify_agents(settings.game->agent_home(), {"submission=" + file.string()},
                        settings.hosting, ladder.folder());
    Agent unbuilt = agents[0];
    check.bytes = unbuilt.failure.empty() ? snapshot_of(unbuilt, ladder.folder()).bytes() : 0;
    require_room("Unpacked");
    prepare_agents(agents, settings.hosting, settings.limits, ladder.folder(), Use::survey,
                   settings.game->shared_files());
    CacheScope::stop_collecting();
    check.problem = agents[0].failure;
    if (check.problem.empty()) {
      for (const fs::path& build : builds_of(agents[0])) {
        check.bytes += count_bytes(build);
      }
      require_room("Built");
      check.log = agents[0].recipe.build.empty() ? "" : "It was built without an error.\n";
      play_trial(ladder, database, agents[0], log, check);
    }
    if (check.problem.empty() || check.may_insist) {
      check.copy_record = copy_agent(unbuilt, ladder.folder());
      std::ranges::for_each(builds_of(agents[0]),
                            [&](const fs::path& build) { cache.spare(build); });
    }
  } catch (const GameError& error) {
    // The error may show the game's secrets, so only the organiser gets it.
    note_fault(ladder, fmt::format("the trial of submission {} failed: {}", id, error.what()));
    check.problem =
        "The game's referee failed in the trial match, perhaps on one of this agent's actions. The "
        "organiser has been told, and can have it checked again.";
  } catch (const InputError& error) {
    check.problem = error.what();
  }
  fs::remove(log);
  boost::replace_all(check.problem, file.parent_path().string() + '/', "");
  return check;
}

void store_check(const Ladder& ladder, Database& database, const OrderedJson& row,
                 const UploadCheck& check) {
  const std::int64_t id = row["id"];
  database.transaction([&] {
    if (ladder::current_season(database) != ladder.season()) {
      database.run("UPDATE submissions SET status = 'queued' WHERE id = ?", {id});
      return;
    }
    const std::string team = database.text("SELECT team FROM submissions WHERE id = ?", {id});
    int version = row["version"];
    const bool is_new = version == 0 && !check.copy_record.is_null();
    if (is_new) {
      version = ladder::add_version(database,
                                    {.name = fmt::format("{} v{}", team, row["number"].get<int>()),
                                     .team = team,
                                     .state = ladder::Version::State::retired},
                                    check.copy_record);
    }
    database.run(
        "UPDATE submissions SET status = ?, detail = ?, log = ?, version = ?, bytes = bytes + ?, "
        "season = ?, may_insist = ? WHERE id = ?",
        {check.problem.empty() ? "accepted" : "rejected", check.problem, check.log, version,
         is_new ? check.bytes : 0, ladder.season(), check.may_insist, id});
    settle_version(database, team);
  });
}

}  // namespace

void check_submissions(const Ladder& first, Seasons& seasons, const std::stop_token& stop) {
  Database database = first.open();
  for (std::int64_t unfinished = 0; !stop.stop_requested();) {
    try {
      // After a fault of the host, the submission waits behind the others for another try.
      if (unfinished > 0) {
        database.run(
            "UPDATE submissions SET status = 'queued', attempts = attempts + ?, detail = 'The host "
            "could not check it, and will try again.' WHERE id = ? AND status = 'checking'",
            {kAttemptsOfFailure - 1, unfinished});
        unfinished = 0;
      }
      require_disk_space(first);
      if (const OrderedJson row = take_submission(database); !row.is_null()) {
        unfinished = row["id"];
        const Ladder& ladder = seasons.current(database).ladder;
        store_check(ladder, database, row,
                    row["attempts"] < kMaxAttempts ? try_submission(ladder, database, row)
                                                   : UploadCheck{kGivenUp});
        unfinished = 0;
        continue;
      }
      ladder::sleep_unless_stopped(stop, kQueuePause);
    } catch (const Refusal&) {
      ladder::sleep_unless_stopped(stop, kPauseAfterFault);
    } catch (const std::exception& error) {
      note_fault(first,
                 fmt::format("submission {} could not be checked: {}", unfinished, error.what()));
      ladder::sleep_unless_stopped(stop, kPauseAfterFault);
    }
  }
}

}  // namespace agon::judge::contest

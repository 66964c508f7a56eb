#include "judge/match/check.hpp"
#include "judge/match/play.hpp"
#include "judge/store/identify.hpp"

#include <agon/threads/parallel.hpp>

namespace agon::judge {
namespace {

/// What is known of an agent's forfeit, beyond its verdict.
struct Fault {
  bool at_start = false;
  bool ended_cleanly = false;
  bool was_unflushed = false;       ///< It answered only when its input was closed.
  std::optional<double> answer_ms;  ///< When it answered, after running out of time.
};

std::string advise(const Codec& codec, const SeatResult& result, const Fault& fault,
                   const Limits& limits) {
  const Verdict verdict = result.verdict;
  if (fault.answer_ms) {
    return fmt::format(
        "Too slow: it answered after {} ms, and the limit is {} ms. {}", fixed(*fault.answer_ms, 0),
        fault.at_start ? limits.start_ms : limits.move_ms,
        fault.at_start
            ? "Load less before `ready`."
            : "It must think less: stop at the turn's time_ms, and do slow set-up before `ready`.");
  }
  if (fault.was_unflushed) {
    return "Its answer came out as soon as its input was closed, so it was stuck in a buffer, or "
           "the agent waits for all of its input. Read one line at a time, and flush after every "
           "line that you write: print(..., flush=True) in Python, std::endl in C++, "
           "System.out.flush() in Java.";
  }
  switch (verdict) {
    case Verdict::ok: return "";
    case Verdict::build: return "It has no program that can start in this seat.";
    case Verdict::memory:
      return "All its processes together must stay under limits.memory_mb. Keep less in tables and "
             "caches.";
    case Verdict::illegal:
      return "The game's manual says what an action looks like; for a built-in game, see "
             "docs/games/.";
    case Verdict::crash:
      // An agent that stopped without an error has misunderstood the protocol.
      if (!fault.ended_cleanly) {
        return "Mend the error above. To repeat it, play a match and give its log to `agon debug`.";
      }
      [[fallthrough]];
    default: return codec.advice(verdict);
  }
}

void find_copies(const std::vector<Agent>& agents, std::vector<CheckedAgent>& rows) {
  const std::vector<std::string> contents = list_of(agents, [](const Agent& agent) {
    const bool has_files = agent.kind != Agent::Kind::reference && !agent.hash.empty();
    return has_files ? snapshot_of(agent, {}).fingerprint() : "";
  });
  for (std::size_t one = 0; one < agents.size(); ++one) {
    for (std::size_t other = 0; other < agents.size(); ++other) {
      if (other != one && !contents[one].empty() && contents[one] == contents[other]) {
        rows[one].same_as.push_back(agents[other].name);
      }
    }
  }
}

}  // namespace

std::vector<Finding> check_agent(const MatchSettings& settings, const Agent& agent,
                                 const Agent& opponent, int turns, const fs::path& log,
                                 double most_ms) {
  const std::unique_ptr<Codec> codec =
      settings.game->codec(agent.recipe.protocol, settings.options);
  ProgramStore programs(settings);
  std::vector<Finding> findings;
  for (int seat = 0; seat < settings.game->usual_seats(); ++seat) {
    std::vector seats(settings.game->usual_seats(), programs.add(opponent));
    seats[seat] = programs.add(agent);
    Fault fault;
    const MatchHooks hooks{.after_round =
                               [&, began = Clock::now()](int turn, const auto& /*scores*/) {
                                 return turn < turns && ms_between(began, Clock::now()) < most_ms;
                               },
                           .on_late_answer =
                               [&](int late_seat, std::optional<double> ms) {
                                 if (late_seat == seat && !fault.answer_ms) {
                                   fault.was_unflushed = !ms;
                                   fault.answer_ms = ms;
                                 }
                               },
                           .on_forfeit =
                               [&](int turn, int forfeiting_seat, const Response& response) {
                                 if (forfeiting_seat == seat) {
                                   fault.at_start = turn == kStartUpTurn;
                                   fault.ended_cleanly = response.ended_cleanly;
                                 }
                               }};
    LogWriter writer(log, /*overwrite=*/true);
    const SeatResult result =
        play_until_sure(settings.spec("", settings.seed, seats), programs, writer, hooks)
            .seats.at(seat);
    findings.push_back(
        {seat, result,
         advise(*codec, result, fault, settings.hosting.limits_of(agent.name, settings.limits))});
    if (result.verdict != Verdict::ok) {
      break;
    }
  }
  return findings;
}

std::vector<CheckedAgent> check_class(const MatchSettings& settings,
                                      const std::vector<Agent>& agents, const Agent* opponent,
                                      int turns, int jobs) {
  std::vector<CheckedAgent> rows(agents.size());
  parallel_for(static_cast<int>(agents.size()), jobs, [&](int i) {
    const Agent& agent = agents[i];
    CheckedAgent& row =
        rows[i] = {agent.name, agent.recipe.language, agent.failure.empty(), {}, agent.failure};
    row.started = agent.recipe.started;
    try {
      if (row.is_built) {
        row.findings = check_agent(settings, agent, opponent != nullptr ? *opponent : agent, turns);
        row.detail = row.findings.back().result.detail;
        row.advice = row.findings.back().advice;
      }
    } catch (const InputError& error) {
      row.detail = error.what();
    } catch (const GameError& error) {
      row.detail = error.what();
      row.advice = "The game's program failed, not the agent. The organiser must mend it.";
    }
  });
  find_copies(agents, rows);
  return rows;
}

}  // namespace agon::judge

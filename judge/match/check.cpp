#include "judge/match/check.hpp"
#include "judge/match/play.hpp"

namespace agon::judge {
namespace {

std::string advise(const Codec& codec, Verdict verdict, bool unflushed) {
  if (unflushed) {
    return "Its answer came out as soon as its input was closed, so it was stuck in a buffer, or "
           "the agent waits for all of its input. Read one line at a time, and flush after every "
           "line that you write: print(..., flush=True) in Python, std::endl in C++, "
           "System.out.flush() in Java.";
  }
  switch (verdict) {
    case Verdict::ok: return "";
    case Verdict::memory:
      return "All its processes together must stay under limits.memory_mb. For Java, set -Xmx well "
             "below it.";
    case Verdict::illegal:
      return "The game's manual says what an action looks like; for a built-in game, see "
             "docs/games/.";
    default: return codec.advice(verdict);
  }
}

}  // namespace

std::vector<Finding> check_agent(const MatchSettings& settings, const Agent& agent,
                                 const Agent& opponent, int turns) {
  const std::unique_ptr<Codec> codec = settings.game->codec(agent.protocol, settings.options);
  ProgramStore programs(settings);
  std::vector<Finding> findings;
  for (int seat = 0; seat < settings.game->info().min_seats; ++seat) {
    std::vector seats(settings.game->info().min_seats, programs.add(opponent));
    seats[seat] = programs.add(agent);
    bool unflushed = false;
    const MatchHooks hooks{
        .after_round = [turns](int turn, const auto& /*scores*/) { return turn < turns; },
        .on_unflushed = [&](int late) { unflushed = unflushed || late == seat; }};
    LogWriter no_log;
    const SeatResult result =
        play_match(settings.spec("", settings.seed, seats), programs, no_log, hooks).seats.at(seat);
    findings.push_back({seat, result, advise(*codec, result.verdict, unflushed)});
    if (result.verdict != Verdict::ok) {
      break;
    }
  }
  return findings;
}

}  // namespace agon::judge

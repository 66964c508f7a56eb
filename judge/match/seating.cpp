#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/match/match.hpp"
#include "judge/match/seating.hpp"
#include "judge/saiblo/elimination_seat.hpp"
#include "judge/seat/process_seat.hpp"
#include "judge/seat/tcp_seat.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>

namespace agon {

std::unique_ptr<Seat> open_seat(EventLoop& loop, const Agent& agent, const Hosting& hosting,
                                const Limits& limits) {
  if (agent.is_process()) {
    // With neither sandbox nor clock there is nothing to keep fair, and a debugger may be attached.
    const ProcessSeat::Options options{limits.memory_mb,
                                       /*pause=*/hosting.sandbox || hosting.clock};
    return std::make_unique<ProcessSeat>(loop, agent.launch, options);
  }
  if (agent.kind == Agent::Kind::human) {
    throw InputError("a human can play only in `agon match`");
  }
  Listener listener = listen_tcp(hosting.listen, agent.port);
  const std::string token = random_token();
  report::info(cat("Waiting for ", agent.name, ". Start the agent with: --connect ",
                   listener.address, " --token ", token));
  return std::make_unique<TcpSeat>(loop, std::move(listener), token);
}

std::unique_ptr<Seat> open_json_seat(EventLoop& loop, const Agent& agent, const Hosting& hosting,
                                     const Limits& limits) {
  std::unique_ptr<Seat> seat = open_seat(loop, agent, hosting, limits);
  return agent.speaks_saiblo ? saiblo::as_elimination_agent(std::move(seat)) : std::move(seat);
}

std::string protocol_objection(const Agent& agent, const GameType& game, const Json& options) {
  if (!agent.speaks_saiblo || game.is_relayed()) {
    return "";
  }
  return saiblo::elimination_objection(game.external() == nullptr ? game.info().name : "", options);
}

void require_protocol(const Agent& agent, const GameType& game, const Json& options) {
  if (const std::string objection = protocol_objection(agent, game, options); !objection.empty()) {
    throw InputError(cat(agent.name, ": ", objection));
  }
}

ForfeitRecord forfeit_of(const Agent& agent, ForfeitRecord forfeit, const std::string& deed,
                         const std::string& reason, const std::string& last_output) {
  std::string& detail = forfeit.detail;
  detail =
      cat(deed, forfeit.turn == kStartUpTurn ? " during start-up" : cat(" on turn ", forfeit.turn),
          reason.empty() ? "" : ": ", reason, '.');
  detail.front() = static_cast<char>(std::toupper(detail.front()));
  if (!last_output.empty()) {
    const std::string hint =
        forfeit.verdict == Verdict::crash ? sandbox_hint(agent, last_output) : "";
    detail += cat(kLastOutputHeading, last_output, hint.empty() ? "" : "\n", hint);
  }
  return forfeit;
}

void await_arrival(EventLoop& loop, std::span<Seat* const> seats,
                   std::span<const Agent* const> agents, int connect_ms) {
  const Instant give_up = after_ms(Clock::now(), connect_ms);
  while (true) {
    const Instant now = Clock::now();
    bool waiting = false;
    for (std::size_t i = 0; i < seats.size(); ++i) {
      if (seats[i] != nullptr && !seats[i]->arrived() &&
          (agents[i]->is_process() || now < give_up)) {
        waiting = true;
      }
    }
    if (!waiting) {
      return;
    }
    loop.wait_until(after_ms(now, 50));
  }
}

std::string sandbox_hint(const Agent& agent, std::string_view last_output) {
  const auto mentions = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(
        signs, [&](auto sign) { return last_output.find(sign) != std::string_view::npos; });
  };
  if (!agent.is_process() || !agent.launch.sandboxed) {
    return "";
  }
  if (mentions({"Read-only file system", "EROFS"})) {
    return "In the sandbox an agent can write only to /tmp.";
  }
  // It does not look whether the host has the file, for that would tell a stranger.
  if (!mentions({"No such file", "No module named", "Cannot find module", "ENOENT", "NoSuchFile",
                 ": not found", "command not found"})) {
    return "";
  }
  return cat(
      "The sandbox may be hiding a file that it wants: it shows only the system's programs and ",
      agent.kind == Agent::Kind::folder ? "the agent's folder. Put the file in that folder"
                                        : "this one file. Put the agent's files in a folder with a "
                                          "main.py or an agent.toml and give the folder",
      ", or add --mount DIR and use the file's full path.");
}

}  // namespace agon

#include "judge/match/play.hpp"
#include "judge/match/process_pool.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/player/tcp_channel.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/process_channel.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge {
namespace {

HeaderRecord header_of(const MatchSpec& spec, const MatchContext& match) {
  HeaderRecord header{
      match.game->info().name, spec.seed, spec.options, spec.limits, {}, utc_now(), spec.labels};
  header.context.update(match.game->recall_fields());
  if (!has_sandbox()) {
    header.context["system"] = kSystemName;
  }
  for (const Agent& agent : match.agents) {
    AgentRecord record = agent_record(agent, match.hosting);
    record.limits = spec.seats.at(header.agents.size()).limits;
    header.agents.push_back(std::move(record));
  }
  return header;
}

/// `channel` is that of a process from an earlier match, or null.
void add_player(MatchContext& match, int seat, std::unique_ptr<Channel> channel) {
  const Agent& agent = match.agents[seat];
  const Player::Options options{seat, match.header.limits_of(seat),
                                match.header.agents[seat].clocked};
  if (agent.kind == Agent::Kind::human && match.hooks.add_human) {
    match.hooks.add_human(match, options);
    return;
  }
  const bool can_play = agent.failure.empty();
  if (can_play && agent.recipe.protocol != kDefaultProtocol &&
      match.header.context.contains("position")) {
    throw InputError(fmt::format("{} speaks the protocol {}, which cannot tell it of a --position",
                                 agent.name, agent.recipe.protocol));
  }
  auto codec =
      match.game->codec(can_play ? agent.recipe.protocol : kDefaultProtocol, match.header.options);
  match.header.agents[seat].reused = channel != nullptr;
  if (can_play && !channel) {
    channel = open_channel(match.loop, agent, match.hosting, options.limits);
  }
  match.players.emplace_back(match.loop, std::move(channel), std::move(codec), options);
}

}  // namespace

AgentRecord agent_record(const Agent& agent, const Hosting& hosting) {
  return {.name = agent.name,
          .spec = agent.spec,
          .hash = agent.hash,
          .sandboxed = agent.is_process() && hosting.sandbox,
          .clocked = hosting.clock && (agent.kind != Agent::Kind::human || hosting.clock_humans),
          .remote = !agent.is_process(),
          .timing = agent.is_process() ? process_timing() : "wall"};
}

std::unique_ptr<Channel> open_channel(EventLoop& loop, const Agent& agent, const Hosting& hosting,
                                      const Limits& limits) {
  if (agent.kind == Agent::Kind::human) {
    throw InputError("a human can play only in `agon match`");
  }
  if (agent.kind == Agent::Kind::tcp) {
    return open_tcp_channel(loop, hosting.listen, agent.port, agent.name);
  }
  // With neither sandbox nor clock there is nothing to keep fair, and a debugger may be attached.
  const ProgramOptions options{limits.memory_mb,
                               /*pause=*/hosting.sandbox || hosting.clock,
                               /*is_timed=*/true, /*is_repeated=*/hosting.sandbox};
  return start_program(loop, agent.launch, options);
}

void await_arrival(EventLoop& loop, std::span<Player* const> players, std::span<const Agent> agents,
                   int connect_ms) {
  const Instant give_up = after_ms(loop.now(), connect_ms);
  while (true) {
    bool is_waiting = false;
    for (std::size_t i = 0; i < players.size(); ++i) {
      if (players[i]->is_present() && !players[i]->has_arrived()) {
        is_waiting = true;
        if (!agents[i].is_process() && loop.now() >= give_up) {
          players[i]->dismiss();
        }
      }
    }
    if (!is_waiting) {
      return;
    }
    loop.wait_until(after_ms(loop.now(), 50));
  }
}

ResultRecord play_match(const MatchSpec& spec, const ProgramStore& programs, LogWriter& log,
                        const MatchHooks& hooks) {
  std::optional<EventLoop> own_loop;
  EventLoop& loop =
      hooks.process_pool != nullptr ? hooks.process_pool->loop() : own_loop.emplace(hooks.stop);
  MatchContext match{.game = programs.game(spec.game),
                     .hosting = programs.hosting(),
                     .log = log,
                     .hooks = hooks,
                     .loop = loop};
  for (const SeatSpec& seat : spec.seats) {
    match.agents.push_back(match.game->seated(programs.agent(seat), match.seats()));
  }
  match.header = header_of(spec, match);
  const std::unique_ptr<GameDriver> driver = match.game->driver(match);
  auto channels = hooks.process_pool != nullptr
                      ? hooks.process_pool->take(spec.seats)
                      : std::vector<std::unique_ptr<Channel>>(spec.seats.size());
  for (int seat = 0; seat < match.seats(); ++seat) {
    add_player(match, seat, std::move(channels[seat]));
  }
  await_arrival(match.loop, match.all_players(), match.agents, match.hosting.connect_ms);
  for (int seat = 0; seat < match.seats(); ++seat) {
    if (match.players[seat].is_present()) {
      match.header.agents[seat].system_limits = match.players[seat].system_limits();
    }
  }
  log.add(match.header);
  log.flush();

  ResultRecord result = driver->play();
  std::ranges::for_each(match.agents, require_intact);

  for (const int seat : match.staying) {
    hooks.process_pool->put_back(spec.seats[seat], match.players[seat].release());
  }
  std::ranges::for_each(match.players, &Player::dismiss);
  match.log_output();
  for (Player& player : match.players) {
    log.add_all(player.output().take_end());
  }
  log.add(result);
  log.flush();
  for (const auto& watcher : match.watchers) {
    watcher->on_result(result);
  }
  return result;
}

ResultRecord play_until_sure(const MatchSpec& spec, const ProgramStore& programs, LogWriter& log,
                             const MatchHooks& hooks) {
  constexpr int kAttempts = 3;
  for (int attempt = 1;; ++attempt) {
    try {
      return play_match(spec, programs, log, hooks);
    } catch (const TimingDoubt& doubt) {
      if (attempt == kAttempts) {
        throw HostError(
            fmt::format("{}. That happened {} times, so there is no result. Play it on an idle "
                        "machine, or allow the counters (see `agon doctor`)",
                        doubt.what(), kAttempts));
      }
      report::warning(fmt::format("{}. That match is not scored; playing it again", doubt.what()));
      log.restart();
    }
  }
}

}  // namespace agon::judge

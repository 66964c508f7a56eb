#include "judge/event/tournament/entry.hpp"
#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/scheduler.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge::tournament {
namespace {

constexpr int kDefaultGames = 10;
constexpr int kDefaultSoloGames = 20;
/// A shorter typed seed is taken to be guessable.
constexpr std::size_t kSafeSeedLength = 24;

std::vector<Entrant> entrants_of(const std::vector<Agent>& agents, const EntryRequest& request) {
  std::vector<Entrant> entrants;
  for (const Agent& agent : agents) {
    if (agent.kind == Agent::Kind::human) {
      throw InputError("a human cannot enter a tournament; use `agon match`");
    }
    if (agent.kind == Agent::Kind::tcp && !request.allow_tcp) {
      throw InputError(fmt::format(
          "{} would play outside the sandbox and on wall time. To accept that, add --allow-tcp",
          agent.spec));
    }
    entrants.push_back({.name = agent.name,
                        .spec = agent.spec,
                        .base = real_path(request.base / "."),
                        .hash = agent.hash,
                        .failure = agent.failure,
                        .remote = !agent.is_process()});
  }
  return entrants;
}

/// Fills in what the organiser left open.
Plan with_defaults(Plan plan, const std::optional<Plan>& stored) {
  const bool resumes =
      stored && stored->format == plan.format && stored->game().name == plan.game().name;
  if (plan.match.seed.empty()) {
    plan.match.seed = stored ? stored->match.seed : random_token();
  }
  if (plan.table_size == 0) {
    const int fitting =
        std::clamp(plan.format == Format::knockout ? 2 : static_cast<int>(plan.entrants.size()),
                   plan.game().min_seats, plan.game().max_seats);
    plan.table_size = resumes ? stored->seats() : fitting;
  }
  if (plan.games == 0 && resumes) {
    plan.games = stored->games;
  } else if (plan.games == 0) {
    const int usual = plan.is_solo()
                          ? kDefaultSoloGames
                          : (kDefaultGames + plan.seats() - 1) / plan.seats() * plan.seats();
    plan.games = plan.boards.empty() ? usual : static_cast<int>(plan.boards.size());
  }
  if (plan.rounds == 0 && plan.format == Format::swiss) {
    // Enough to leave one agent unbeaten, and one more to sort the rest.
    const auto entrants = static_cast<int>(plan.entrants.size());
    plan.rounds = resumes ? stored->rounds
                          : std::max(1, std::min(knockout_rounds(entrants) + 1, entrants - 1));
  }
  validate(plan);
  plan.deciding_games = plan.games;
  plan.id = identify(plan);
  return plan;
}

/// Why the agent's protocol keeps it from playing; empty if it does not.
std::string protocol_objection(const Agent& agent, const MatchSettings& match) {
  try {
    static_cast<void>(match.game->codec(agent.recipe.protocol, match.options));
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

Entry enter(const EntryRequest& request, const Folder& folder) {
  Plan wanted = request.plan;
  const std::vector<Agent> agents =
      identify_agents(wanted.match.game->agent_home(), request.agents, wanted.match.hosting,
                      folder.path(), request.base);
  wanted.entrants = entrants_of(agents, request);
  // Check the settings first, so that a mistake in them leaves no folder behind.
  if (!folder.has_plan()) {
    const Plan trial = with_defaults(wanted, std::nullopt);
    const MatchSpec first = match_of(trial, {}, {});
    trial.match.game->try_setup({first.options, first.seed, trial.seats()});
  }
  if (wanted.game().secret_seed && !wanted.match.seed.empty() &&
      wanted.match.seed.size() < kSafeSeedLength) {
    report::warning(
        fmt::format("{} has secrets, and an agent could guess so short a seed. Leave out the seed "
                    "to get a safe one",
                    wanted.game().name));
  }

  Entry entry{.lock = folder.claim()};
  const std::optional<Plan> stored =
      folder.has_plan() ? std::optional(folder.read_plan()) : std::nullopt;
  // Until a match has been played, any setting may still change.
  const bool begun = stored && folder.has_logs();
  wanted = with_defaults(std::move(wanted), stored);
  entry.plan = begun ? extend(*stored, wanted, request.game_may_change) : wanted;
  entry.agents = ready_entrants(entry.plan, folder, begun ? stored->entrants.size() : 0);
  folder.write_plan(entry.plan);
  for (const Entrant& entrant : entry.plan.entrants) {
    if (!entrant.failure.empty()) {
      report::warning(fmt::format("{} forfeits its games: {}", entrant.name, entrant.failure));
    }
  }
  return entry;
}

std::vector<Agent> ready_entrants(Plan& plan, const Folder& folder, std::size_t already_entered) {
  plan.match.game->prepare();
  std::vector<Agent> agents;
  for (const Entrant& entrant : plan.entrants) {
    Agent& agent =
        agents.emplace_back(identify_agents(plan.match.game->agent_home(), {entrant.spec},
                                            plan.match.hosting, folder.path(), entrant.base)
                                .front());
    if (agent.hash != entrant.hash) {
      throw InputError(
          fmt::format("the agent {} has changed since it entered the tournament", entrant.name));
    }
    agent.name = entrant.name;
    agent.failure =
        entrant.failure.empty() ? protocol_objection(agent, plan.match) : entrant.failure;
  }
  prepare_agents(agents, plan.match.hosting, plan.match.limits, folder.path(), Use::event);
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (i >= already_entered) {
      plan.entrants[i].failure = agents[i].failure;
    } else if (agents[i].failure != plan.entrants[i].failure) {
      throw HostError(fmt::format("{} was built when it entered the tournament, but here {}",
                                  agents[i].name, agents[i].failure));
    }
  }
  return agents;
}

}  // namespace agon::judge::tournament

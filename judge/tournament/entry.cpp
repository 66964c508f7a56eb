#include "judge/agent/roster.hpp"
#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/tournament/entry.hpp"
#include "judge/tournament/formats/knockout.hpp"
#include "judge/tournament/stage.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon::tournament {
namespace {

constexpr int kDefaultGames = 10;
constexpr int kDefaultSoloGames = 20;
/// A shorter typed seed is taken to be guessable.
constexpr std::size_t kSafeSeedLength = 24;

std::vector<Entrant> entrants_of(const std::vector<Agent>& agents, const Request& request) {
  std::vector<Entrant> entrants;
  for (const Agent& agent : agents) {
    if (agent.kind == Agent::Kind::human) {
      throw InputError("a human cannot enter a tournament; use `agon match`");
    }
    if (agent.kind == Agent::Kind::tcp && !request.allow_tcp) {
      throw InputError(
          cat(agent.spec,
              " would play outside the sandbox and on wall time. To accept that, add --allow-tcp"));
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
Plan settle(Plan plan, const std::optional<Plan>& stored) {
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

/// An external game must build, and its referee accept the options.
void try_game(const Plan& plan) {
  const GameType& game = *plan.match.game;
  if (game.external() != nullptr) {
    game.is_relayed() ? void(game.external()->prepare())
                      : void(game.start(plan.match.options, seed_of(plan, {}), plan.seats()));
  }
}

}  // namespace

Entry enter(const Request& request, const Folder& folder) {
  Plan wanted = request.plan;
  const std::vector<Agent> agents =
      identify_agents(wanted.match.game->agent_home(), request.agents, folder.path(), request.base);
  wanted.entrants = entrants_of(agents, request);
  // All that can be refused without the folder is, before the folder is made.
  if (!folder.has_plan()) {
    try_game(settle(wanted, std::nullopt));
  }
  if (wanted.game().secret_seed && !wanted.match.seed.empty() &&
      wanted.match.seed.size() < kSafeSeedLength) {
    report::warning(cat(wanted.game().name,
                        " has secrets, and an agent could guess so short a seed. Leave out the "
                        "seed to get a safe one"));
  }

  Entry entry{.lock = folder.claim()};
  const std::optional<Plan> stored =
      folder.has_plan() ? std::optional(folder.read_plan()) : std::nullopt;
  // Until a match has been played, any setting may still change.
  const bool begun = stored && folder.has_logs();
  wanted = settle(std::move(wanted), stored);
  entry.plan = begun ? extend(*stored, wanted, request.game_may_change) : wanted;
  entry.agents = ready_entrants(entry.plan, folder, begun ? stored->entrants.size() : 0);
  folder.write_plan(entry.plan);
  for (const Entrant& entrant : entry.plan.entrants) {
    if (!entrant.failure.empty()) {
      report::warning(cat(entrant.name, " forfeits its games: ", entrant.failure));
    }
  }
  return entry;
}

}  // namespace agon::tournament

#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/entrants.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge::tournament {
namespace {

Hosting hosting_of(const TournamentPlan& plan, const Folder& folder) {
  return with_copied_languages(plan.match.hosting, folder.path());
}

Agent agent_as_typed(const Entrant& entrant, const TournamentPlan& plan, const Folder& folder) {
  try {
    Agent agent = identify_agents(plan.match.game->agent_home(), {entrant.spec},
                                  hosting_of(plan, folder), folder.path(), entrant.base)
                      .front();
    agent.name = entrant.name;
    return agent;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}. This folder has no copy of {}. Put it back, or see `agon amend --help`",
                    error.what(), entrant.name));
  }
}

void require_unchanged(const Agent& agent, const Entrant& entrant) {
  if (agent.hash != entrant.hash) {
    throw InputError(
        fmt::format("the agent {} has changed since it entered, and this folder has no copy of it. "
                    "Put it back, or see `agon amend --help`",
                    entrant.name));
  }
}

}  // namespace

Entrant entrant_of(const Agent& agent, const fs::path& base, bool allow_tcp) {
  if (agent.kind == Agent::Kind::human) {
    throw InputError("a human cannot enter a tournament; use `agon match`");
  }
  if (agent.kind == Agent::Kind::tcp && !allow_tcp) {
    throw InputError(fmt::format(
        "{} would play outside the sandbox and on wall time. To accept that, add --allow-tcp",
        agent.spec));
  }
  return {.name = agent.name,
          .spec = agent.spec,
          .base = real_path(base / "."),
          .hash = agent.hash,
          .failure = agent.failure,
          .remote = !agent.is_process(),
          .is_plain_reference =
              agent.kind == Agent::Kind::reference && !agent.parameters.contains("file")};
}

Agent agent_of(const Entrant& entrant, const TournamentPlan& plan, const Folder& folder) {
  if (!entrant.failure.empty()) {
    return {.spec = entrant.spec,
            .name = entrant.name,
            .hash = entrant.hash,
            .copy_record = entrant.copy_record.is_null() ? "" : dump(entrant.copy_record),
            .failure = entrant.failure};
  }
  if (entrant.copy_record.is_null()) {
    Agent agent = agent_as_typed(entrant, plan, folder);
    require_unchanged(agent, entrant);
    return agent;
  }
  return agent_from_copy(entrant.copy_record, folder.path(), hosting_of(plan, folder));
}

void require_unknown_seeds(const std::string& agent, const TournamentPlan& plan,
                           const Folder& folder, bool plays_old_seeds, bool accepts) {
  if (fs::exists(folder.seed())) {
    throw InputError(fmt::format(
        "this tournament's seed is published, so {} could know its games in advance. Play a new "
        "tournament on a new seed: agon tournament GAME --from {} AGENT --out DIR",
        agent, shell_quote(folder.path().string())));
  }
  if (plays_old_seeds && !accepts && fs::exists(folder.shown()) &&
      (plan.is_solo() || plan.match.game->may_have_secrets())) {
    throw InputError(fmt::format(
        "replays of this tournament have been shown, so {} could know the games that it would "
        "play. Play a new tournament; or, if its author has seen none, add --accept-known-seeds",
        agent));
  }
}

void build_entering(std::vector<Agent>& agents, const TournamentPlan& plan, const Folder& folder) {
  plan.match.game->prepare();
  for (Agent& agent : agents) {
    try {
      if (agent.failure.empty()) {
        static_cast<void>(plan.match.game->codec(agent.recipe.protocol, plan.match.options));
      }
    } catch (const InputError& error) {
      agent.failure = error.what();
    }
  }
  prepare_agents(agents, hosting_of(plan, folder), plan.match.limits, folder.path(), Use::event,
                 plan.match.game->shared_files());
  require_known_parameters(agents, hosting_of(plan, folder), plan.match.limits, folder.path(),
                           plan.match.game->shared_files());
}

std::vector<Agent> ready_entrants(const Record& record) {
  const Rulings& rulings = record.tournament().rulings;
  std::vector<Entrant> entrants = rulings.entrants();
  if (!record.plan().is_built) {
    throw InputError(
        "this tournament was stopped while its agents were being built. Go on with `agon resume`");
  }
  if (const auto remote = std::ranges::find(entrants, true, &Entrant::remote);
      remote != entrants.end()) {
    require_unknown_seeds(remote->name, record.plan(), record.folder(), /*plays_old_seeds=*/false,
                          /*accepts=*/false);
  }
  std::vector<Agent> agents;
  for (Entrant& entrant : entrants) {
    entrant.failure =
        rulings.is_absent(static_cast<int>(agents.size())) ? "it plays no more" : entrant.failure;
    agents.push_back(agent_of(entrant, record.plan(), record.folder()));
  }
  MatchSettings settings = record.plan().match;
  settings.hosting = hosting_of(record.plan(), record.folder());
  return rebuild_agents(std::move(agents), settings, record.folder().path());
}

void complete_archive(Record& record) {
  const Folder& folder = record.folder();
  const Rulings rulings = record.tournament().rulings;
  const bool is_finished = record.tournament().is_finished();
  const auto attempt = [&](const std::function<void()>& copy) {
    try {
      copy();
    } catch (const InputError& error) {
      if (!is_finished) {
        throw;
      }
      report::warning(fmt::format("the folder is not a complete archive: {}", error.what()));
    }
  };
  TournamentPlan plan = record.plan();
  attempt([&] { plan.match.game->copy_into(folder.path()); });
  bool has_more = false;
  for (int number = 0; std::cmp_less(number, plan.entrants.size()); ++number) {
    Entrant& entrant = plan.entrants[number];
    if (!rulings.entrants()[number].copy_record.is_null() || !entrant.failure.empty() ||
        rulings.is_absent(number)) {
      continue;
    }
    attempt([&] {
      Agent agent = agent_as_typed(entrant, plan, folder);
      if (agent.hash == entrant.hash || agent.kind != Agent::Kind::reference) {
        require_unchanged(agent, entrant);
        entrant.copy_record = copy_agent(agent, folder.path());
        has_more = true;
      } else if (!is_finished) {
        Entrant version = entrant_of(agent, entrant.base, /*allow_tcp=*/false);
        version.copy_record = copy_agent(agent, folder.path());
        report::warning(add_amendment(record, {.kind = Amendment::Kind::upgrade,
                                               .why = "Agon was upgraded",
                                               .agent = entrant.name,
                                               .version = version,
                                               .old_games_count = true})
                            .text());
      }
    });
  }
  if (has_more) {
    folder.write_plan(plan);
    record.refresh();
  }
}

}  // namespace agon::judge::tournament

#include "judge/agent/roster.hpp"
#include "judge/host/secrets.hpp"
#include "judge/match/exchange.hpp"
#include "judge/match/seating.hpp"
#include "judge/tournament/pool.hpp"
#include "judge/tournament/stage.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <mutex>

namespace agon::tournament {
namespace {

MatchSettings settings_of(const Stage& stage, const Schedule& schedule, const Slot& slot) {
  const Plan& plan = stage.plan;
  MatchSettings settings = plan.match;
  settings.seed = seed_of(plan, slot);
  if (!plan.boards.empty()) {
    Assignments options = plan.boards.at(slot.game);
    options.merge(to_assignments(plan.match.options));
    settings.options = plan.match.game->resolve_options(options);
  }
  for (const int agent : seats_of(schedule, slot)) {
    settings.agents.push_back(&stage.agents.at(agent));
  }
  settings.context["tournament"] = {
      {"id", plan.id}, {"round", slot.round}, {"pairing", slot.pairing}, {"game", slot.game}};
  return settings;
}

void play_slot(const Stage& stage, const Schedule& schedule, const Slot& slot) {
  const fs::path part = stage.folder.running() /
                        cat(Folder::log_name(slot), '.', random_token().substr(0, 8), ".part");
  try {
    LogWriter log(part, /*overwrite=*/false);
    play_match(settings_of(stage, schedule, slot), log);
    log.sync();
    if (fs::exists(replay_file_of(part)) && !fs::exists(stage.folder.log(slot))) {
      fs::rename(replay_file_of(part), replay_file_of(stage.folder.log(slot)));
    }
    stage.folder.place(part, slot);
  } catch (...) {
    ::unlink(replay_file_of(part).c_str());
    ::unlink(part.c_str());
    throw;
  }
}

}  // namespace

std::vector<Agent> ready_entrants(Plan& plan, const Folder& folder, std::size_t veterans) {
  if (const ExternalGame* external = plan.match.game->external()) {
    external->prepare();
  }
  std::vector<Agent> agents;
  for (const Entrant& entrant : plan.entrants) {
    Agent& agent = agents.emplace_back(
        identify_agents(plan.match.game->agent_home(), {entrant.spec}, folder.path(), entrant.base)
            .front());
    if (agent.hash != entrant.hash) {
      throw InputError(
          cat("the agent ", entrant.name, " has changed since it entered the tournament"));
    }
    agent.name = entrant.name;
    agent.failure = entrant.failure.empty()
                        ? protocol_objection(agent, *plan.match.game, plan.match.options)
                        : entrant.failure;
  }
  prepare_agents(agents, plan.match.hosting, plan.match.limits, folder.path());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (i >= veterans) {
      plan.entrants[i].failure = agents[i].failure;
    } else if (agents[i].failure != plan.entrants[i].failure) {
      throw HostError(cat(agents[i].name, " was built when it entered the tournament, but here ",
                          agents[i].failure));
    }
  }
  return agents;
}

std::string seed_of(const Plan& plan, const Slot& slot) {
  return derived_seed(*plan.match.game, plan.match.seed,
                      plan.is_solo() ? cat("game ", slot.game)
                                     : cat("round ", slot.round, " pairing ", slot.pairing,
                                           " pair ", slot.game / plan.seats()));
}

void Stage::play(const Schedule& schedule, const std::vector<Slot>& slots, int jobs,
                 const std::function<void(const Slot&)>& done) const {
  std::mutex mutex;
  run_pool(slots.size(), jobs, [&](std::size_t index) {
    if (!fs::exists(folder.log(slots[index]))) {
      play_slot(*this, schedule, slots[index]);
    }
    const std::scoped_lock lock(mutex);
    done(slots[index]);
    return true;
  });
}

std::vector<Slot> missing_slots(const Plan& plan, const Schedule& schedule, const Results& results,
                                int round, int shard, int shards) {
  const std::vector<Slot> all = slots_of(plan, schedule, round);
  std::vector<Slot> missing;
  for (auto i = static_cast<std::size_t>(shard); i < all.size();
       i += static_cast<std::size_t>(shards)) {
    if (!results.contains(all[i])) {
      missing.push_back(all[i]);
    }
  }
  return missing;
}

}  // namespace agon::tournament

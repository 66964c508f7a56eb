#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/entrants.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/store/copies.hpp"

namespace agon::judge::tournament {
namespace {

constexpr std::size_t kMaxReasonBytes = 4000;

void name_agent(Amendment& amendment, const Tournament& tournament, const std::string& name) {
  const int agent = tournament.plan.number_of(name);
  const Rulings& rulings = tournament.rulings;
  if (amendment.kind == Amendment::Kind::reinstate) {
    if (!rulings.is_absent(agent)) {
      throw InputError(fmt::format("{} has not withdrawn, and is not disqualified", name));
    }
  } else if (rulings.is_disqualified(agent) ||
             (rulings.is_absent(agent) && amendment.kind != Amendment::Kind::disqualify)) {
    throw InputError(
        fmt::format("{} {} already, and plays no more", name,
                    rulings.is_disqualified(agent) ? "is disqualified" : "has withdrawn"));
  }
  amendment.agent = name;
}

void name_match(Amendment& amendment, const Tournament& tournament, const std::string& typed) {
  const std::string file = fs::path(typed).filename();
  amendment.match = Slot::from_id(lower_case(file.substr(0, file.find('.'))));
  const std::vector<int> seats = amendment.match ? tournament.seats_of(*amendment.match) : Lineup();
  if (!amendment.match || seats.empty()) {
    throw InputError(fmt::format(
        "this tournament has no match {}. A match is named like its log, as in r01-p0000-g0001",
        excerpt(typed)));
  }
  const bool is_void = tournament.rulings.is_void(*amendment.match, seats);
  if (amendment.kind == Amendment::Kind::void_match && is_void) {
    throw InputError(fmt::format("{} is void already", amendment.match->id()));
  }
  if (amendment.kind == Amendment::Kind::rejudge && tournament.rulings.any_absent(seats) &&
      !is_void) {
    throw InputError(fmt::format(
        "an agent of {} plays no more, so it cannot be played again. You can make it void",
        amendment.match->id()));
  }
  amendment.seats = tournament.plan.names_of(seats);
}

Entrant new_version(const Record& record, const AmendRequest& request, const std::string& name) {
  const TournamentPlan& plan = record.plan();
  const fs::path& folder = record.folder().path();
  require_unknown_seeds("a new version", plan, record.folder(), !request.old_games_count,
                        request.accepts_known_seeds);
  std::vector<Agent> agents =
      identify_agents(plan.match.game->agent_home(), {request.replacement.value_or("")},
                      with_copied_languages(plan.match.hosting, folder), folder);
  Agent agent = agents[0];
  agent.name = name;
  Entrant version = entrant_of(agent, {}, request.allow_tcp);
  build_entering(agents, plan, record.folder());
  agents[0].throw_if_failed(name + " is not replaced, because the new version cannot play");
  version.copy_record = copy_agent(agent, folder);
  return version;
}

/// An agent that is disqualified from one stage must not play on in a later one.
void disqualify_in_next_stage(const Folder& folder, const AmendRequest& request) {
  if (const std::vector<Folder> later = stages_after(folder);
      !later.empty() && later[0].has_begun()) {
    Record next(later[0]);
    const auto& entrants = next.plan().entrants;
    const auto entrant = std::ranges::find(entrants, request.agent.value_or(""), &Entrant::name);
    if (entrant != entrants.end() &&
        !next.tournament().rulings.is_disqualified(static_cast<int>(entrant - entrants.begin()))) {
      amend(next, request);
    }
  }
}

}  // namespace

Amendment amend(Record& record, const AmendRequest& request) {
  const Tournament& tournament = record.tournament();
  if (tournament.plan.is_public) {
    throw InputError(
        "this is a copy for the public. Amend the original folder, and publish it again");
  }
  Amendment amendment{.kind = request.kind,
                      .why = std::string(trim(request.why)),
                      .old_games_count = request.old_games_count};
  if (amendment.why.empty() || amendment.why.size() > kMaxReasonBytes) {
    throw InputError(fmt::format(
        "give the reason with --why TEXT, in at most {} bytes. It is shown with the standings",
        kMaxReasonBytes));
  }
  if (request.agent) {
    name_agent(amendment, tournament, *request.agent);
  }
  if (request.match) {
    name_match(amendment, tournament, *request.match);
  }
  if (request.kind == Amendment::Kind::replace) {
    amendment.version = new_version(record, request, amendment.agent);
  }
  // In a knockout, a changed result may change who advances, so later rounds are paired again.
  if (tournament.plan.is_knockout() && request.kind != Amendment::Kind::withdraw &&
      !request.old_games_count) {
    amendment.reopens = amendment.match ? amendment.match->round : 1;
  }
  amendment = add_amendment(record, std::move(amendment));
  store_standings(record);
  if (request.kind == Amendment::Kind::disqualify) {
    disqualify_in_next_stage(record.folder(), request);
  }
  return amendment;
}

Amendment add_amendment(Record& record, Amendment amendment) {
  // The rounds that have begun must stand as they were paired. A folder of version 1 has no record
  // of them yet.
  record.record_rounds();
  amendment.time = utc_now();
  for (bool is_added = false; !is_added; record.refresh()) {
    amendment.number = record.tournament().rulings.count() + 1;
    is_added = record.folder().add_amendment(amendment, record.plan());
  }
  return amendment;
}

}  // namespace agon::judge::tournament

#include "judge/event/ladder/standings.hpp"
#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/entrants.hpp"
#include "judge/event/tournament/entry.hpp"
#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/scheduler.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge::tournament {
namespace {

constexpr int kDefaultGames = 10;
constexpr int kDefaultSoloGames = 20;
constexpr int kDefaultSeparatingRounds = 10;

void require_playable(const TournamentPlan& plan, const Folder& folder) {
  if (plan.is_public) {
    throw InputError(fmt::format(
        "{} is a copy for the public, so it has no agents to play. Use the original folder",
        folder.path().string()));
  }
}

void report_tie_at_cut(const Tournament& earlier, const std::vector<int>& best) {
  const std::vector<Standing> rows = standings_of(earlier).rows;
  const int rank = std::ranges::find(rows, best.back(), &Standing::agent)->rank;
  for (const Standing& row : rows) {
    if (row.rank == rank && std::ranges::count(best, row.agent) == 0) {
      report::info(fmt::format("{0} and {1} share rank {2}. {0} goes on, by the tie-breaks",
                               earlier.plan.entrants[best.back()].name,
                               earlier.plan.entrants[row.agent].name, rank));
    }
  }
}

std::vector<Agent> tournament_qualifiers(const EntryRequest& request) {
  const Record earlier(find_tournament(request.from));
  const Tournament& tournament = earlier.tournament();
  const std::string path = earlier.folder().path();
  require_playable(earlier.plan(), earlier.folder());
  if (!tournament.is_finished()) {
    throw InputError(fmt::format("{} is not finished. Finish it first: agon resume {}", path,
                                 shell_quote(path)));
  }
  if (earlier.plan().game().name != request.plan.game().name) {
    report::warning(
        fmt::format("{} is a tournament of another game, {}", path, earlier.plan().game().name));
  }
  const std::vector<int> best = qualifiers_of(tournament, request.top);
  if (std::ssize(best) < request.top) {
    report::warning(fmt::format("only {} agents of {} can go on", best.size(), path));
  } else if (request.top > 0) {
    report_tie_at_cut(tournament, best);
  }
  return list_of(best, [&](int agent) {
    return agent_of(tournament.rulings.entrants()[agent], earlier.plan(), earlier.folder());
  });
}

std::vector<Agent> agents_of(const EntryRequest& request, const Folder& folder) {
  const MatchSettings& match = request.plan.match;
  std::vector<Agent> agents = qualified_agents(request);
  for (Agent& agent : identify_agents(match.game->agent_home(), request.agents, match.hosting,
                                      folder.path(), request.base)) {
    if (!request.from.empty() && std::ranges::count(agents, agent.name, &Agent::name) > 0) {
      throw InputError(
          fmt::format("an agent called {} comes from --from already. Name this one, as in NAME={}",
                      agent.name, agent.spec));
    }
    agents.push_back(std::move(agent));
  }
  if (request.from.empty()) {  // A later stage has the limits of agents that have dropped out.
    require_limited_agents(agents, match.hosting);
  }
  return agents;
}

void copy_entrants(std::vector<Agent> typed, TournamentPlan& plan, const Folder& folder) {
  for (Entrant& entrant : plan.entrants) {
    const auto agent = std::ranges::find(typed, entrant.name, &Agent::name);
    if (agent != typed.end() && agent->hash == entrant.hash) {
      entrant.copy_record = copy_agent(*agent, folder.path());
    }
  }
}

/// Builds the entrants from number `first_new` on, and notes those that cannot play.
void build_entrants(TournamentPlan& plan, std::size_t first_new, const Folder& folder) {
  std::vector<Agent> entering;
  for (const Entrant& entrant : plan.entrants | std::views::drop(first_new)) {
    entering.push_back(agent_of(entrant, plan, folder));
  }
  build_entering(entering, plan, folder);
  for (std::size_t i = 0; i < entering.size(); ++i) {
    plan.entrants[first_new + i].failure = entering[i].failure;
  }
  plan.is_built = true;
}

/// Stores the plan, whose game was `old_game` until now, and opens the tournament.
Entry open_entry(Fd lock, const Folder& folder, const TournamentPlan& plan,
                 const std::string& old_game) {
  folder.write_plan(plan);
  Entry entry{std::move(lock), Record(folder, {.to_play = true})};
  if (plan.match.game->hash() != old_game) {
    add_amendment(entry.record, {.kind = Amendment::Kind::change_game,
                                 .why = "The organiser accepted the change"});
  }
  complete_archive(entry.record);
  entry.record.tidy();
  return entry;
}

}  // namespace

TournamentPlan with_defaults(TournamentPlan plan, const std::optional<TournamentPlan>& stored) {
  const bool resumes =
      stored && stored->format == plan.format && stored->game().name == plan.game().name;
  if (plan.match.seed.empty()) {
    plan.match.seed = stored ? stored->match.seed : random_token();
  }
  if (plan.table_size == 0) {
    const int fitting = std::clamp(plan.is_knockout() ? 2 : static_cast<int>(plan.entrants.size()),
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
  // Each pairing plays each map from each seat.
  if (const int pass = static_cast<int>(plan.match.maps.size()) * plan.seats(); pass > 0) {
    plan.games = (plan.games + pass - 1) / pass * pass;
  }
  if (plan.rounds == 0 && plan.format == Format::swiss) {
    // Enough to leave one agent unbeaten, and one more to sort the rest.
    const auto entrants = static_cast<int>(plan.entrants.size());
    plan.rounds = resumes ? stored->rounds
                          : std::max(1, std::min(knockout_rounds(entrants) + 1, entrants - 1));
  }
  if (plan.rounds == 0 && plan.separate > 0) {
    plan.rounds = resumes && stored->separate > 0 ? stored->rounds : kDefaultSeparatingRounds;
  }
  validate(plan);
  plan.deciding_games = plan.games;
  plan.id = identify(plan);
  return plan;
}

std::vector<Agent> qualified_agents(const EntryRequest& request) {
  if (request.from.empty()) {
    return request.qualified;
  }
  const EventFolder from = EventFolder::open(request.from);
  if (from.is_ladder()) {
    return ladder::best_agents(ladder::Ladder(request.from), request.top);
  }
  if (!from.is_tournament()) {
    from.refuse("a tournament, a league or a contest");
  }
  return tournament_qualifiers(request);
}

std::vector<int> qualifiers_of(const Tournament& tournament, int top) {
  std::vector<int> agents;
  const TournamentPlan& plan = tournament.plan;
  std::vector<Standing> rows = standings_of(tournament).rows;
  // Before version 3 the order of entry decided, and a later stage may have begun in that order.
  if (plan.version >= 3) {
    std::ranges::sort(rows, {}, [&](const Standing& row) {
      const double mean = row.games > 0 ? row.mean_score() : 0;
      return std::tuple(row.rank, row.forfeits, plan.game().higher_is_better ? -mean : mean,
                        derive_number(plan.match.seed, "lot " + plan.entrants[row.agent].name));
    });
  }
  for (const Standing& row : rows) {
    const bool can_play = !tournament.rulings.is_absent(row.agent) &&
                          tournament.rulings.entrants()[row.agent].failure.empty();
    if (can_play && (top == 0 || std::ssize(agents) < top)) {
      agents.push_back(row.agent);
    }
  }
  return agents;
}

Entry enter(const EntryRequest& request, const Folder& folder) {
  TournamentPlan wanted = request.plan;
  std::vector<Agent> agents = agents_of(request, folder);
  for (const Agent& agent : agents) {
    wanted.entrants.push_back(entrant_of(agent, request.base, request.allow_tcp));
  }
  // Check the settings first, so that a mistake in them leaves no folder behind.
  if (!folder.has_settings()) {
    const TournamentPlan complete = with_defaults(wanted, std::nullopt);
    MatchSettings first = complete.match;
    first.options = match_of(complete, {}, {}).options;
    first.try_setup(complete.seats());
  }
  if (wanted.game().secret_seed && !wanted.match.seed.empty() &&
      wanted.match.seed.size() < kSafeSeedLength) {
    report::warning(
        fmt::format("{} has secrets, and an agent could guess so short a seed. Leave out the seed "
                    "to get a safe one",
                    wanted.game().name));
  }

  Fd lock = folder.claim();
  const std::optional<TournamentPlan> stored =
      folder.has_settings() ? std::optional(folder.read_plan()) : std::nullopt;
  const bool has_begun = stored && folder.has_begun();
  TournamentPlan plan = with_defaults(std::move(wanted), stored);
  if (has_begun) {
    require_playable(*stored, folder);
    plan = extend(*stored, folder.read_rulings(*stored), plan, request.game_change.is_accepted);
    for (const Entrant& late : plan.entrants | std::views::drop(stored->entrants.size())) {
      require_unknown_seeds(late.name, plan, folder, plan.is_solo(), request.accepts_known_seeds);
    }
  } else {
    folder.clear_rounds();
  }
  folder.copy_programs(plan.match, {});
  if (stored && plan.match.hosting.languages == real_path(folder.path() / "languages.toml")) {
    plan.match.hosting.languages = stored->match.hosting.languages;
  }
  copy_entrants(std::move(agents), plan, folder);
  if (!has_begun) {
    plan.is_built = false;
    folder.write_plan(plan);  // So that `agon resume` works if this run ends during the builds.
  }
  build_entrants(plan, has_begun && plan.is_built ? stored->entrants.size() : 0, folder);
  Entry entry =
      open_entry(std::move(lock), folder, plan, (has_begun ? *stored : plan).match.game->hash());
  for (const Entrant& entrant : entry.record.tournament().rulings.entrants()) {
    if (!entrant.failure.empty()) {
      report::warning(fmt::format("{} forfeits its games: {}", entrant.name, entrant.failure));
    }
  }
  return entry;
}

void adopt_game(const Folder& folder, const GamePtr& game) {
  Fd lock = folder.claim();
  TournamentPlan plan = folder.read_plan({.to_play = true});
  if (const std::string old = plan.match.game->hash(); old != game->hash()) {
    game->copy_into(folder.path());
    plan.match.game = game;
    open_entry(std::move(lock), folder, plan, old);
  }
}

Entry reenter(const Folder& folder, const GameChange& change) {
  require_playable(folder.read_plan(), folder);
  Fd lock = folder.claim();
  const TournamentPlan stored = folder.read_plan({.to_play = true});
  TournamentPlan plan = stored;
  if (change.folder || change.is_accepted) {
    plan.match = with_present_game(stored.match, change.folder);
    plan = extend(stored, folder.read_rulings(stored), plan, change.is_accepted);
    plan.match.game->copy_into(folder.path());
  }
  if (!plan.is_built) {
    build_entrants(plan, 0, folder);
  }
  return open_entry(std::move(lock), folder, plan, stored.match.game->hash());
}

}  // namespace agon::judge::tournament

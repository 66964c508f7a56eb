// Which settings may change once a tournament has begun.
#include "judge/event/tournament/entry.hpp"

#include <algorithm>

namespace agon::judge::tournament {
namespace {

void compare_settings(const TournamentPlan& stored, const TournamentPlan& wanted,
                      std::vector<std::string>& differences) {
  std::ranges::move(differences_between(fixed_settings(stored), fixed_settings(wanted)),
                    std::back_inserter(differences));
  if (stored.boards.empty() != wanted.boards.empty() ||
      std::ranges::mismatch(stored.boards, wanted.boards).in1 != stored.boards.end()) {
    differences.emplace_back("the boards differ");
  }
  if (wanted.games < stored.games || (wanted.games > stored.games && stored.is_knockout())) {
    differences.push_back(
        fmt::format("games was {} and is now {}{}", stored.games, wanted.games,
                    wanted.games < stored.games ? "" : ", but a knockout's ties are settled"));
  }
  if (wanted.rounds < stored.rounds) {
    differences.push_back(fmt::format("rounds was {} and is now {}", stored.rounds, wanted.rounds));
  }
}

/// Whether `typed` is a version of the entrant that the tournament knows, or one whose changed hash
/// does not matter.
bool is_known_version(const Entrant& typed, const Entrant& old, const TournamentPlan& stored,
                      const Rulings& rulings) {
  // Version 1 refused some submissions that are now unpacked, and so have a different hash.
  const bool was_refused = stored.version == 1 && !old.failure.empty();
  // A reference agent changes with Agon. The folder has a copy, or else complete_archive() says so.
  const bool is_reference = typed.spec == old.spec && typed.is_plain_reference;
  return typed.hash == old.hash || was_refused || is_reference ||
         rulings.has_added_version(old.name, typed.hash);
}

void merge_entrants(TournamentPlan& stored, const Rulings& rulings, std::vector<Entrant> wanted,
                    std::vector<std::string>& differences) {
  std::vector<std::string> order;
  for (int number = 0; Entrant& old : stored.entrants) {
    auto same = std::ranges::find(wanted, old.name, &Entrant::name);
    if (same == wanted.end() && stored.version == 1) {
      // Version 1 gave other names to archives, and to agents that ask for the same name.
      same = std::ranges::find(wanted, old.spec, &Entrant::spec);
    }
    if (rulings.is_absent(number++)) {
      wanted.erase(same, same == wanted.end() ? same : same + 1);
      continue;
    }
    order.push_back(old.name);
    if (same == wanted.end()) {
      differences.push_back(fmt::format(
          "the agent {} is missing; if it has left, see `agon amend DIR withdraw`", old.name));
      continue;
    }
    same->name = old.name;
    if (!is_known_version(*same, old, stored, rulings)) {
      differences.push_back(fmt::format(
          "the agent {} has changed; for a new version, see `agon amend DIR replace`", old.name));
    } else if (same->hash == old.hash) {
      old.spec = same->spec;
      old.base = same->base;
    }
  }
  const bool takes_late = stored.format == Format::round_robin;
  if (!takes_late && differences.empty() && wanted.size() == order.size() &&
      !std::ranges::equal(order, wanted, {}, {}, &Entrant::name)) {
    differences.emplace_back("the order of the agents, which seeds them, differs");
  }
  for (Entrant& entrant : wanted) {
    if (std::ranges::count(order, entrant.name) == 0) {
      if (!takes_late) {
        differences.push_back(fmt::format(
            "the agent {} is new, and only a round robin takes late agents", entrant.name));
      }
      entrant.late = true;
      stored.entrants.push_back(std::move(entrant));
    }
  }
}

}  // namespace

TournamentPlan extend(TournamentPlan stored, const Rulings& rulings, const TournamentPlan& wanted,
                      bool game_may_change) {
  std::vector<std::string> differences =
      setting_changes(stored.match, wanted.match, game_may_change);
  compare_settings(stored, wanted, differences);
  merge_entrants(stored, rulings, wanted.entrants, differences);
  require_no_differences(EventKind::tournament, differences);
  stored.games = wanted.games;
  stored.rounds = wanted.rounds;
  stored.boards = wanted.boards;
  stored.anchor = wanted.anchor ? wanted.anchor : stored.anchor;
  stored.match.game = wanted.match.game;
  stored.match.options = wanted.match.options;
  stored.match.hosting = wanted.match.hosting;
  validate(stored);
  return stored;
}

}  // namespace agon::judge::tournament

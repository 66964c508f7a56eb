#include "judge/event/tournament/formats/tables.hpp"
#include "judge/event/tournament/plan.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/platform/secrets.hpp"

#include <algorithm>

namespace agon::judge::tournament {
namespace {

const std::vector<std::string> kFormatNames{"round-robin", "gauntlet", "swiss", "knockout",
                                            "double-knockout"};

/// The most pairings that the tournament can have.
double pairings_of(const TournamentPlan& plan) {
  const auto entrants = static_cast<int>(plan.entrants.size());
  if (plan.has_fixed_pairings()) {
    return count_tables(entrants, plan.seats(), plan.format == Format::gauntlet) *
           std::max(1, plan.rounds);
  }
  return entrants * (plan.format == Format::double_knockout
                         ? 2
                         : std::max(1.0, 1.0 * plan.rounds / plan.seats()));
}

void validate_rounds(const TournamentPlan& plan) {
  if (plan.separate == 0 && (plan.format == Format::swiss) != (plan.rounds > 0)) {
    throw InputError("only a Swiss has rounds, or a final with --separate; see --format");
  }
  require_range("rounds", plan.rounds, plan.separate > 0 ? 1 : 0, kMaxRounds);
  require_range("separate", plan.separate, 0, std::ssize(plan.entrants) - 1);
  if (plan.separate > 0 && (plan.format != Format::round_robin || !plan.boards.empty())) {
    throw InputError(
        "--separate adds rounds of all against all on new seeds, so leave out --format and "
        "--boards");
  }
}

void validate_seats(const TournamentPlan& plan) {
  const int seats = plan.seats();
  require_range("seats", seats, plan.game().min_seats, plan.game().max_seats);
  if (seats > 2 && std::ssize(plan.entrants) < seats) {
    throw InputError(
        fmt::format("a match of {} has {} seats, and there are {} agents. Add more; an agent may "
                    "be listed twice",
                    plan.game().name, seats, plan.entrants.size()));
  }
  if (seats > 2 && plan.format == Format::double_knockout) {
    throw InputError(
        fmt::format("a double knockout is for games of two, and these have {} seats. Use --format "
                    "knockout or --format swiss",
                    seats));
  }
  if (plan.games % seats != 0) {
    throw InputError(fmt::format(
        "each seed is played from {}: try {}",
        seats == 2 ? "both seats, so games must be even"
                   : fmt::format("every seat, so games must be a multiple of {}", seats),
        (plan.games / seats + 1) * seats));
  }
}

}  // namespace

std::string to_string(Format format) { return kFormatNames.at(static_cast<std::size_t>(format)); }

Format parse_format(std::string_view name) {
  std::string word = lower_case(trim(name));
  std::ranges::replace_if(word, [](char letter) { return letter == '_' || letter == ' '; }, '-');
  const auto found = std::ranges::find(kFormatNames, word);
  if (found == kFormatNames.end()) {
    throw InputError(unknown_choice_message("format", name, kFormatNames));
  }
  return static_cast<Format>(found - kFormatNames.begin());
}

void validate(const TournamentPlan& plan) {
  if (!plan.boards.empty() && !plan.match.positions.empty()) {
    throw InputError("--boards and --position both say where games start; give one of them");
  }
  const std::string& game = plan.game().name;
  require_range("the number of agents", std::ssize(plan.entrants), plan.is_solo() ? 1 : 2,
                kMaxEntrants);
  require_range("games", plan.games, 1, kMaxGames);
  require_range("deciding_games", plan.deciding_games, 0, plan.games);
  if (plan.is_solo() && plan.format != Format::round_robin) {
    throw InputError(fmt::format(
        "{} is a solo game, in which all agents meet the same seeds; leave out the format", game));
  }
  validate_seats(plan);
  if (!plan.boards.empty() && std::cmp_greater(plan.games, plan.boards.size())) {
    throw InputError(fmt::format("games is {}, and the boards file has only {}", plan.games,
                                 plan.boards.size()));
  }
  validate_rounds(plan);
  if (plan.anchor && plan.is_solo()) {
    throw InputError(fmt::format("{} is a solo game, so it has no Elo scale to anchor", game));
  }
  if (plan.anchor) {
    static_cast<void>(plan.number_of(plan.anchor->agent));
  }
  if (pairings_of(plan) * plan.games > kMaxGames) {
    throw InputError(
        fmt::format("that makes over {} matches; play fewer games, or a Swiss", kMaxGames));
  }
}

std::string identify(const TournamentPlan& plan) {
  Hasher hasher;
  hasher.add(plan.match.seed)
      .add(dump(judge::fixed_settings(plan.match)))
      .add(dump(plan.match.options))
      .add(dump(fixed_settings(plan)))
      .add(dump(plan.boards))
      .add(fmt::to_string(plan.games));
  for (const Entrant& entrant : plan.entrants) {
    hasher.add(entrant.name).add(entrant.hash);
  }
  return hasher.hex().substr(0, 16);
}

SettingsTable plan_table(TournamentPlan& plan) {
  return {{"games", "--games N", &plan.games,
           "For each pairing (default 10); in a solo game, for each agent (default 20)", 1,
           kMaxGames, Storage::published, /*may_change=*/true},
          {"rounds", "--rounds N", &plan.rounds,
           "Of a Swiss (default: by the number of agents); with --separate, the most (default 10)",
           1, kMaxRounds, Storage::published, /*may_change=*/true},
          {"separate", "--separate N", &plan.separate,
           "Play more rounds until each of the top N places is clearly ahead of the next", 1,
           kMaxEntrants},
          {"seats", "--seats N", &plan.table_size,
           "Of each match, if the game leaves a choice (default: as many as the agents fill)", 1,
           kMaxSeats}};
}

Assignments fixed_settings(TournamentPlan plan) {
  plan.table_size = plan.seats();
  Assignments settings = fixed_values(plan_table(plan));
  settings.insert({{"format", to_string(plan.format)},
                   {"higher_is_better", dump(plan.game().higher_is_better)},
                   {"secrets", dump(plan.game().secret_seed)}});
  return settings;
}

int TournamentPlan::number_of(std::string_view name) const {
  const auto found = std::ranges::find(entrants, name, &Entrant::name);
  if (found == entrants.end()) {
    throw InputError(unknown_choice_message("agent", name, list_of(entrants, &Entrant::name),
                                            /*most_listed=*/40));
  }
  return static_cast<int>(found - entrants.begin());
}

std::vector<std::string> TournamentPlan::names_of(const std::vector<int>& agents) const {
  return list_of(agents, [this](int agent) { return entrants[agent].name; });
}

EntrantNumbers TournamentPlan::numbers() const {
  EntrantNumbers numbers;
  for (const Entrant& entrant : entrants) {
    numbers.emplace(entrant.name, numbers.size());
  }
  return numbers;
}

OrderedJson entrant_json(const Entrant& entrant) {
  return {{"name", entrant.name}, {"spec", entrant.spec},       {"base", entrant.base},
          {"hash", entrant.hash}, {"failure", entrant.failure}, {"remote", entrant.remote},
          {"late", entrant.late}, {"kept", entrant.copy_record}};
}

Entrant read_entrant(const Json& json) {
  return {string_field(json, "name"), string_field(json, "spec"),    string_field(json, "base"),
          string_field(json, "hash"), string_field(json, "failure"), bool_field(json, "remote"),
          bool_field(json, "late"),   json.value("kept", Json())};
}

OrderedJson plan_json(TournamentPlan plan) {
  OrderedJson json{{"version", plan.version}, {"id", plan.id}};
  json.update(settings_json(plan.match));
  json.update(table_json(plan_table(plan)));
  json.update(OrderedJson{{"format", to_string(plan.format)},
                          {"deciding_games", plan.deciding_games},
                          {"boards", plan.boards},
                          {"agents", json_list(plan.entrants, entrant_json)},
                          {"public", plan.is_public},
                          {"withholds_options", plan.withholds_options},
                          {"built", plan.is_built}});
  if (plan.anchor) {
    json["anchor"] = {{"agent", plan.anchor->agent}, {"elo", plan.anchor->elo}};
  }
  return json;
}

TournamentPlan read_plan(const Json& json, const GameSearch& search) {
  require_version(json, info_of(EventKind::tournament).version);
  TournamentPlan plan{.id = string_field(json, "id"),
                      .match = read_settings(json, search),
                      .format = parse_format(string_field(json, "format")),
                      .deciding_games = int_field(json, "deciding_games"),
                      .version = int_field(json, "version"),
                      .is_public = field_or(json, "public", bool_field, false),
                      .withholds_options = field_or(json, "withholds_options", bool_field, false),
                      .is_built = field_or(json, "built", bool_field, true)};
  read_table(plan_table(plan), json);
  plan.boards = list_of(array_field(json, "boards"), to_assignments);
  plan.entrants = list_of(array_field(json, "agents"), read_entrant);
  if (has_field(json, "anchor")) {
    plan.anchor = {string_field(json["anchor"], "agent"), number_field(json["anchor"], "elo")};
  }
  return plan;
}

}  // namespace agon::judge::tournament

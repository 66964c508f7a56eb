#include "judge/event/tournament/formats/tables.hpp"
#include "judge/event/tournament/plan.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/kept_settings.hpp"

#include <algorithm>

namespace agon::judge::tournament {
namespace {

const std::vector<std::string> kFormatNames{"round-robin", "gauntlet", "swiss", "knockout",
                                            "double-knockout"};

std::vector<std::string> mount_names(const Hosting& hosting) {
  return {hosting.mounts.begin(), hosting.mounts.end()};
}

/// The most pairings that the tournament can have.
double pairings_of(const Plan& plan) {
  const auto entrants = static_cast<int>(plan.entrants.size());
  if (plan.has_fixed_pairings()) {
    return count_tables(entrants, plan.seats(), plan.format == Format::gauntlet) *
           std::max(1, plan.rounds);
  }
  return entrants * (plan.format == Format::double_knockout
                         ? 2
                         : std::max(1.0, 1.0 * plan.rounds / plan.seats()));
}

void validate_rounds(const Plan& plan) {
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

void validate_seats(const Plan& plan) {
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
    throw InputError(unknown_choice("format", name, kFormatNames));
  }
  return static_cast<Format>(found - kFormatNames.begin());
}

void validate(const Plan& plan) {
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

std::string identify(const Plan& plan) {
  Hasher hasher;
  hasher.add(plan.match.seed)
      .add(dump(fixed_settings(plan)))
      .add(dump(plan.boards))
      .add(fmt::to_string(plan.games));
  for (const Entrant& entrant : plan.entrants) {
    hasher.add(entrant.name).add(entrant.hash);
  }
  return hasher.hex().substr(0, 16);
}

Assignments fixed_settings(const Plan& plan) {
  Assignments settings = plan.match.by_name();
  for (const auto& [name, value] : to_assignments(plan.match.options)) {
    settings["option " + name] = value;
  }
  settings["format"] = to_string(plan.format);
  settings["separate"] = fmt::to_string(plan.separate);
  settings["mounts"] = dump(mount_names(plan.match.hosting));
  if (!plan.match.game->hash().empty()) {
    settings.insert({{"seats", fmt::to_string(plan.seats())},
                     {"higher_is_better", plan.game().higher_is_better ? "true" : "false"},
                     {"secrets", plan.game().secret_seed ? "true" : "false"}});
  }
  return settings;
}

int Plan::number_of(std::string_view name) const {
  const auto found = std::ranges::find(entrants, name, &Entrant::name);
  if (found == entrants.end()) {
    constexpr std::size_t kMaxListed = 40;
    std::vector<std::string> names(entrants.size());
    std::ranges::transform(entrants, names.begin(), &Entrant::name);
    const std::string text = unknown_choice("agent", name, names);
    throw InputError(names.size() <= kMaxListed ? text
                                                : text.substr(0, text.find("Choices:")) +
                                                      "`agon standings` lists the agents");
  }
  return static_cast<int>(found - entrants.begin());
}

std::vector<std::string> Plan::names_of(const std::vector<int>& agents) const {
  std::vector<std::string> names(agents.size());
  std::ranges::transform(agents, names.begin(), [this](int agent) { return entrants[agent].name; });
  return names;
}

OrderedJson entrant_json(const Entrant& entrant) {
  return {{"name", entrant.name}, {"spec", entrant.spec},       {"base", entrant.base},
          {"hash", entrant.hash}, {"failure", entrant.failure}, {"remote", entrant.remote},
          {"late", entrant.late}, {"kept", entrant.kept}};
}

Entrant read_entrant(const Json& json) {
  return {string_field(json, "name"), string_field(json, "spec"),    string_field(json, "base"),
          string_field(json, "hash"), string_field(json, "failure"), bool_field(json, "remote"),
          bool_field(json, "late"),   json.value("kept", Json())};
}

std::string plan_text(const Plan& plan) {
  const Hosting& hosting = plan.match.hosting;
  OrderedJson json{{"version", plan.version}, {"id", plan.id}, {"game", plan.game().name}};
  if (const OrderedJson fields = plan.match.game->recall_fields(); !fields.empty()) {
    json.update(fields);
    json["seats"] = plan.table_size;
  }
  json.update(OrderedJson{{"seed", plan.match.seed},
                          {"format", to_string(plan.format)},
                          {"games", plan.games},
                          {"deciding_games", plan.deciding_games},
                          {"rounds", plan.rounds},
                          {"options", plan.match.options},
                          {"limits", plan.match.limits},
                          {"sandbox", hosting.sandbox},
                          {"clock", hosting.clock},
                          {"mounts", mount_names(hosting)},
                          {"build_ms", hosting.build_ms},
                          {"languages", hosting.languages.string()},
                          {"packages", hosting.packages.string()},
                          {"encoding", hosting.encoding},
                          {"boards", plan.boards},
                          {"agents", json_list(plan.entrants, entrant_json)},
                          {"separate", plan.separate},
                          {"public", plan.is_public}});
  json.update(plan.match.optional_fields());
  if (plan.withholds_options) {
    json["withholds_options"] = true;
  }
  if (!plan.is_built) {
    json["built"] = false;
  }
  if (plan.anchor) {
    json["anchor"] = {{"agent", plan.anchor->agent}, {"elo", plan.anchor->elo}};
  }
  return json_line(json);
}

Plan read_plan(const Json& json, const GameSearch& search) {
  const int version = int_field(json, "version");
  if (version < 1 || version > kPlanFormat) {
    throw InputError(
        fmt::format("it has version {} and this Agon reads versions up to {}; use a newer Agon",
                    version, kPlanFormat));
  }
  const GamePtr game = recall_game(string_field(json, "game"), json, search);
  Plan plan{.id = string_field(json, "id"),
            .match = {.game = game,
                      .seed = string_field(json, "seed"),
                      .options = game->resolve_options(to_assignments(field(json, "options"))),
                      .limits = read_limits(field(json, "limits")),
                      .hosting = read_hosting(json)},
            .format = parse_format(string_field(json, "format")),
            .games = int_field(json, "games"),
            .deciding_games = int_field(json, "deciding_games"),
            .rounds = int_field(json, "rounds"),
            .table_size = json.contains("seats") ? int_field(json, "seats") : 0,
            .separate = field_or(json, "separate", int_field, 0),
            .version = version,
            .is_public = field_or(json, "public", bool_field, false),
            .withholds_options = field_or(json, "withholds_options", bool_field, false),
            .is_built = field_or(json, "built", bool_field, true)};
  plan.match.read_optional_fields(json);
  std::ranges::transform(array_field(json, "boards"), std::back_inserter(plan.boards),
                         to_assignments);
  std::ranges::transform(array_field(json, "agents"), std::back_inserter(plan.entrants),
                         read_entrant);
  if (has_field(json, "anchor")) {
    plan.anchor = {string_field(json["anchor"], "agent"), number_field(json["anchor"], "elo")};
  }
  return plan;
}

}  // namespace agon::judge::tournament

#include "judge/event/tournament/plan.hpp"
#include "judge/platform/secrets.hpp"

#include <algorithm>

namespace agon::judge::tournament {
namespace {

constexpr std::size_t kMaxEntrants = 2000;
constexpr double kMaxMatches = 5e6;

const std::vector<std::string> kFormatNames{"round-robin", "gauntlet", "swiss", "knockout"};

std::vector<std::string> mount_names(const Hosting& hosting) {
  return {hosting.mounts.begin(), hosting.mounts.end()};
}

/// What may not change once a match has been played, by the name that a user knows it by.
Assignments fixed_settings(const Plan& plan) {
  Assignments settings = plan.match.by_name();
  for (const auto& [name, value] : to_assignments(plan.match.options)) {
    settings["option " + name] = value;
  }
  settings["format"] = to_string(plan.format);
  settings["mounts"] = dump(mount_names(plan.match.hosting));
  if (!plan.match.game->hash().empty()) {
    settings.insert({{"seats", fmt::to_string(plan.seats())},
                     {"higher_is_better", plan.game().higher_is_better ? "true" : "false"},
                     {"secrets", plan.game().secret_seed ? "true" : "false"}});
  }
  return settings;
}

/// The ways to choose `chosen` of `all`.
double choices(double all, int chosen) {
  return chosen == 0 ? 1 : choices(all - 1, chosen - 1) * all / chosen;
}

double pairings_of(const Plan& plan) {
  const auto entrants = static_cast<double>(plan.entrants.size());
  if (plan.format == Format::round_robin) {
    return choices(entrants, plan.seats());
  }
  return plan.format == Format::gauntlet
             ? choices(entrants - 1, plan.seats() - 1)
             : entrants * std::max(1.0, 1.0 * plan.rounds / plan.seats());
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
  if (seats > 2 && plan.format == Format::knockout) {
    throw InputError(
        fmt::format("a knockout is for games of two, and these have {} seats. For a large field, "
                    "use --format swiss",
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

void compare_settings(const Plan& stored, const Plan& wanted,
                      std::vector<std::string>& differences) {
  const Assignments before = fixed_settings(stored);
  for (const auto& [name, value] : fixed_settings(wanted)) {
    if (const auto old = before.find(name); old != before.end() && old->second != value) {
      differences.push_back(fmt::format("{} was {} and is now {}", name, old->second, value));
    }
  }
  if (stored.match.seed != wanted.match.seed) {
    differences.emplace_back("the seed differs");
  }
  if (stored.boards.empty() != wanted.boards.empty() ||
      std::ranges::mismatch(stored.boards, wanted.boards).in1 != stored.boards.end()) {
    differences.emplace_back("the boards differ");
  }
  if (wanted.games < stored.games ||
      (wanted.games > stored.games && stored.format == Format::knockout)) {
    differences.push_back(
        fmt::format("games was {} and is now {}{}", stored.games, wanted.games,
                    wanted.games < stored.games ? "" : ", but a knockout's ties are settled"));
  }
  if (wanted.rounds < stored.rounds) {
    differences.push_back(fmt::format("rounds was {} and is now {}", stored.rounds, wanted.rounds));
  }
}

void merge_entrants(Plan& stored, const Plan& wanted, std::vector<std::string>& differences) {
  const std::size_t known_differences = differences.size();
  for (Entrant& old : stored.entrants) {
    const auto same = std::ranges::find(wanted.entrants, old.name, &Entrant::name);
    if (same == wanted.entrants.end()) {
      differences.push_back(fmt::format("the agent {} is missing", old.name));
    } else if (same->hash != old.hash) {
      differences.push_back(fmt::format("the agent {} has changed", old.name));
    } else {
      old.spec = same->spec;
      old.base = same->base;
    }
  }
  for (Entrant entrant : wanted.entrants) {
    if (std::ranges::count(stored.entrants, entrant.name, &Entrant::name) == 0) {
      if (stored.format != Format::round_robin) {
        differences.push_back(fmt::format(
            "the agent {} is new, and only a round robin takes late agents", entrant.name));
      }
      entrant.late = true;
      stored.entrants.push_back(std::move(entrant));
    }
  }
  if (stored.format != Format::round_robin && differences.size() == known_differences &&
      !std::ranges::equal(stored.entrants, wanted.entrants, {}, &Entrant::name, &Entrant::name)) {
    differences.emplace_back("the order of the agents, which seeds them, differs");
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
  const std::string& game = plan.game().name;
  require_range("the number of agents", std::ssize(plan.entrants), plan.is_solo() ? 1 : 2,
                kMaxEntrants);
  require_range("games", plan.games, 1, static_cast<int>(kMaxMatches));
  if (plan.is_solo() && plan.format != Format::round_robin) {
    throw InputError(fmt::format(
        "{} is a solo game, in which all agents meet the same seeds; leave out the format", game));
  }
  validate_seats(plan);
  if (!plan.boards.empty() && std::cmp_greater(plan.games, plan.boards.size())) {
    throw InputError(fmt::format("games is {}, and the boards file has only {}", plan.games,
                                 plan.boards.size()));
  }
  if ((plan.format == Format::swiss) != (plan.rounds > 0)) {
    throw InputError("a Swiss has rounds, and no other format has; see --format");
  }
  if (pairings_of(plan) * plan.games > kMaxMatches) {
    throw InputError(fmt::format("that makes over {} matches; play fewer games, or a Swiss",
                                 number_text(kMaxMatches)));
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

Plan extend(Plan stored, const Plan& wanted, bool game_may_change) {
  std::vector<std::string> differences;
  if (const std::string before = stored.match.game->hash(), now = wanted.match.game->hash();
      before != now && (!game_may_change || before.empty() || now.empty())) {
    differences.emplace_back(
        "the game's files have changed; if the rules have not, add --accept-changed-game");
  }
  compare_settings(stored, wanted, differences);
  merge_entrants(stored, wanted, differences);
  if (!differences.empty()) {
    throw InputError(
        fmt::format("this folder holds a tournament with other settings:\n  {}\nUse the same ones "
                    "to resume it, or another --out folder for a new one",
                    join(differences, "\n  ")));
  }
  stored.games = wanted.games;
  stored.rounds = wanted.rounds;
  stored.boards = wanted.boards;
  stored.match.game = wanted.match.game;
  stored.match.options = wanted.match.options;
  stored.match.hosting = wanted.match.hosting;
  return stored;
}

std::string plan_text(const Plan& plan) {
  const auto entrant = [](const Entrant& each) {
    return OrderedJson{{"name", each.name}, {"spec", each.spec},       {"base", each.base},
                       {"hash", each.hash}, {"failure", each.failure}, {"remote", each.remote},
                       {"late", each.late}};
  };
  const Hosting& hosting = plan.match.hosting;
  OrderedJson json{{"version", kPlanFormat}, {"id", plan.id}, {"game", plan.game().name}};
  if (const OrderedJson fields = plan.match.game->recall_fields(); !fields.empty()) {
    json.update(fields);
    json["seats"] = plan.seats();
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
                          {"agents", json_list(plan.entrants, entrant)}});
  return json_line(json);
}

Plan read_plan(const Json& json, const GameSearch& search) {
  if (const int version = int_field(json, "version"); version != kPlanFormat) {
    throw InputError(
        fmt::format("it has version {} and this Agon reads version {}; use a newer Agon", version,
                    kPlanFormat));
  }
  const GamePtr game = recall_game(string_field(json, "game"), json, search);
  const std::vector<std::string> mounts = strings_field(json, "mounts");
  const auto text = [&](const char* key) {
    return field_or(json, key, string_field, std::string());
  };
  Plan plan{.id = string_field(json, "id"),
            .match = {.game = game,
                      .seed = string_field(json, "seed"),
                      .options = game->resolve_options(to_assignments(field(json, "options"))),
                      .limits = read_limits(field(json, "limits")),
                      .hosting = {.sandbox = bool_field(json, "sandbox"),
                                  .clock = bool_field(json, "clock"),
                                  .mounts = {mounts.begin(), mounts.end()},
                                  .build_ms = int_field(json, "build_ms"),
                                  .languages = text("languages"),
                                  .packages = text("packages"),
                                  .encoding = text("encoding")}},
            .format = parse_format(string_field(json, "format")),
            .games = int_field(json, "games"),
            .deciding_games = int_field(json, "deciding_games"),
            .rounds = int_field(json, "rounds"),
            .table_size = json.contains("seats") ? int_field(json, "seats") : 0};
  std::ranges::transform(array_field(json, "boards"), std::back_inserter(plan.boards),
                         to_assignments);
  for (const Json& agent : array_field(json, "agents")) {
    plan.entrants.push_back({string_field(agent, "name"), string_field(agent, "spec"),
                             string_field(agent, "base"), string_field(agent, "hash"),
                             string_field(agent, "failure"), bool_field(agent, "remote"),
                             bool_field(agent, "late")});
  }
  validate(plan);
  return plan;
}

}  // namespace agon::judge::tournament

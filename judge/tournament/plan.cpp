#include "judge/host/secrets.hpp"
#include "judge/tournament/plan.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>

namespace agon::tournament {
namespace {

constexpr std::size_t kMaxEntrants = 2000;
constexpr double kMaxMatches = 5e6;

const std::vector<std::string> kFormatNames{"round-robin", "gauntlet", "swiss", "knockout"};

std::vector<std::string> mount_names(const Hosting& hosting) {
  return {hosting.mounts.begin(), hosting.mounts.end()};
}

/// What may not change once a match has been played, by the name that a user knows it by.
Assignments fixed_settings(const Plan& plan) {
  Assignments settings = to_assignments(parse_json(limits_json(plan.match.limits)));
  for (const auto& [name, value] : to_assignments(plan.match.options)) {
    settings["option " + name] = value;
  }
  const Hosting& hosting = plan.match.hosting;
  settings.insert({{"game", plan.game().name},
                   {"format", to_string(plan.format)},
                   {"sandbox", hosting.sandbox ? "on" : "off"},
                   {"clock", hosting.clock ? "on" : "off"},
                   {"mounts", dump(mount_names(hosting))}});
  if (plan.match.game->external() != nullptr) {
    settings.insert({{"seats", cat(plan.seats())},
                     {"higher_is_better", plan.game().higher_is_better ? "true" : "false"},
                     {"secrets", plan.game().secret_seed ? "true" : "false"}});
  }
  return settings;
}

std::string game_hash(const Plan& plan) {
  const ExternalGame* external = plan.match.game->external();
  return external != nullptr ? external->origin().hash : "";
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
    throw InputError(cat("a match of ", plan.game().name, " has ", seats, " seats, and there are ",
                         plan.entrants.size(), " agents. Add more; an agent may be listed twice"));
  }
  if (seats > 2 && plan.format == Format::knockout) {
    throw InputError(cat("a knockout is for games of two, and these have ", seats,
                         " seats. For a large field, use --format swiss"));
  }
  if (plan.games % seats != 0) {
    throw InputError(cat("each seed is played from ",
                         seats == 2 ? "both seats, so games must be even"
                                    : cat("every seat, so games must be a multiple of ", seats),
                         ": try ", (plan.games / seats + 1) * seats));
  }
}

void compare_settings(const Plan& stored, const Plan& wanted,
                      std::vector<std::string>& differences) {
  const Assignments before = fixed_settings(stored);
  for (const auto& [name, value] : fixed_settings(wanted)) {
    if (const auto old = before.find(name); old != before.end() && old->second != value) {
      differences.push_back(cat(name, " was ", old->second, " and is now ", value));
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
        cat("games was ", stored.games, " and is now ", wanted.games,
            wanted.games < stored.games ? "" : ", but a knockout's ties are settled"));
  }
  if (wanted.rounds < stored.rounds) {
    differences.push_back(cat("rounds was ", stored.rounds, " and is now ", wanted.rounds));
  }
}

void merge_entrants(Plan& stored, const Plan& wanted, std::vector<std::string>& differences) {
  const std::size_t known_differences = differences.size();
  for (Entrant& old : stored.entrants) {
    const auto same = std::ranges::find(wanted.entrants, old.name, &Entrant::name);
    if (same == wanted.entrants.end()) {
      differences.push_back(cat("the agent ", old.name, " is missing"));
    } else if (same->hash != old.hash) {
      differences.push_back(cat("the agent ", old.name, " has changed"));
    } else {
      old.spec = same->spec;
      old.base = same->base;
    }
  }
  for (Entrant entrant : wanted.entrants) {
    if (std::ranges::count(stored.entrants, entrant.name, &Entrant::name) == 0) {
      if (stored.format != Format::round_robin) {
        differences.push_back(
            cat("the agent ", entrant.name, " is new, and only a round robin takes late agents"));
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
    throw InputError(cat(
        game, " is a solo game, in which all agents meet the same seeds; leave out the format"));
  }
  validate_seats(plan);
  if (!plan.boards.empty() && std::cmp_greater(plan.games, plan.boards.size())) {
    throw InputError(
        cat("games is ", plan.games, ", and the boards file has only ", plan.boards.size()));
  }
  if ((plan.format == Format::swiss) != (plan.rounds > 0)) {
    throw InputError("a Swiss has rounds, and no other format has; see --format");
  }
  if (pairings_of(plan) * plan.games > kMaxMatches) {
    throw InputError(cat("that makes over ", number_text(kMaxMatches),
                         " matches; play fewer games, or a Swiss"));
  }
}

std::string identify(const Plan& plan) {
  Hasher hasher;
  hasher.add(plan.match.seed)
      .add(dump(fixed_settings(plan)))
      .add(dump(plan.boards))
      .add(cat(plan.games));
  for (const Entrant& entrant : plan.entrants) {
    hasher.add(entrant.name).add(entrant.hash);
  }
  return hasher.hex().substr(0, 16);
}

Plan extend(Plan stored, const Plan& wanted, bool game_may_change) {
  std::vector<std::string> differences;
  if (const std::string before = game_hash(stored), now = game_hash(wanted);
      before != now && (!game_may_change || before.empty() || now.empty())) {
    differences.emplace_back(
        "the game's files have changed; if the rules have not, add --accept-changed-game");
  }
  compare_settings(stored, wanted, differences);
  merge_entrants(stored, wanted, differences);
  if (!differences.empty()) {
    throw InputError(
        cat("this folder holds a tournament with other settings:\n  ", join(differences, "\n  "),
            "\nUse the same ones to resume it, or another --out folder for a new one"));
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
    return "\n  " + JsonWriter()
                        .text("name", each.name)
                        .text("spec", each.spec)
                        .text("base", each.base)
                        .text("hash", each.hash)
                        .text("failure", each.failure)
                        .flag("remote", each.remote)
                        .flag("late", each.late)
                        .object();
  };
  const Hosting& hosting = plan.match.hosting;
  JsonWriter out;
  out.number("version", kPlanFormat).text("id", plan.id).text("game", plan.game().name);
  if (const ExternalGame* external = plan.match.game->external()) {
    out.value("external", external->record()).number("seats", plan.seats());
  }
  return out.text("seed", plan.match.seed)
      .text("format", to_string(plan.format))
      .number("games", plan.games)
      .number("deciding_games", plan.deciding_games)
      .number("rounds", plan.rounds)
      .value("options", plan.match.options)
      .raw("limits", limits_json(plan.match.limits))
      .flag("sandbox", hosting.sandbox)
      .flag("clock", hosting.clock)
      .value("mounts", mount_names(hosting))
      .number("build_ms", hosting.build_ms)
      .value("boards", plan.boards)
      .raw("agents", json_array(plan.entrants, entrant))
      .line();
}

Plan read_plan(const Json& json, const GameSearch& search) {
  if (const int version = int_field(json, "version"); version != kPlanFormat) {
    throw InputError(cat("it has version ", version, " and this Agon reads version ", kPlanFormat,
                         "; use a newer Agon"));
  }
  const GamePtr game = recall_game(string_field(json, "game"), json, search);
  const std::vector<std::string> mounts = strings_field(json, "mounts");
  Plan plan{.id = string_field(json, "id"),
            .match = {.game = game,
                      .seed = string_field(json, "seed"),
                      .options = game->resolve_options(to_assignments(field(json, "options"))),
                      .limits = read_limits(field(json, "limits")),
                      .hosting = {.sandbox = bool_field(json, "sandbox"),
                                  .clock = bool_field(json, "clock"),
                                  .mounts = {mounts.begin(), mounts.end()},
                                  .build_ms = int_field(json, "build_ms")}},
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

}  // namespace agon::tournament

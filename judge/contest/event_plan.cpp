#include "judge/contest/accounts.hpp"
#include "judge/contest/events.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/match/settings.hpp"
#include "judge/platform/secrets.hpp"

#include <agon/protocol/text_file.hpp>

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::contest {
namespace {

using namespace tournament;

constexpr int kMaxEvents = 1000;

SettingsTable rows_of_event(TournamentPlan& plan) {
  SettingsTable table = plan_table(plan);
  std::ranges::copy(limits_table(plan.match.limits), std::back_inserter(table));
  return table;
}

/// Each is the name of one of the season's maps, or a secret map with its `name` and `text`.
std::vector<Json> maps_of_event(const MatchSettings& season, const Json& given) {
  if (season.game->folder_with_maps().empty()) {
    throw InputError(season.game->info().name + " takes no maps");
  }
  std::map<std::string, Json> by_name;
  for (const Json& each : given) {
    Json map = each;
    if (each.is_string()) {
      const auto found =
          std::ranges::find_if(season.maps, [&](const Json& own) { return own["name"] == each; });
      if (found == season.maps.end()) {
        throw InputError(
            fmt::format("this season has no map {}", excerpt(each.get<std::string>())));
      }
      map = *found;
    } else {
      map = {{"name", checked_name("map's name", string_field(each, "name"))},
             {"text", boost::replace_all_copy(std::string(without_bom(string_field(each, "text"))),
                                              "\r\n", "\n")},
             {"secret", true}};
    }
    if (!by_name.emplace(map["name"], map).second) {
      throw InputError(
          fmt::format("two maps are called {}. Rename one", excerpt(string_field(map, "name"))));
    }
  }
  const auto maps = std::views::values(by_name);
  return {maps.begin(), maps.end()};
}

/// Finds now what would stop the event later.
void try_event(const Ladder& ladder, Database& database, const Event& event) {
  const std::vector<Stage> stages = stages_of(ladder, event);
  const std::vector<std::string> named =
      field_or(event.settings, "agents", strings_field, Command());
  const int top = field_or(event.settings, "top", int_field, 0);
  require_range("top", top, 0, kMaxEntrants);
  const std::int64_t freeze = event.freeze > 0 ? event.freeze : read_settings(database).deadline;
  auto teams = static_cast<int>(
      named.empty() ? database.number("SELECT count(DISTINCT team) FROM submissions WHERE received "
                                      "<= ? OR team IN (SELECT team FROM allowances WHERE hours)",
                                      {freeze})
                    : std::ssize(named));
  // Teams may still come before a later freeze.
  teams = event.is_before_freeze(database) ? std::max({teams, top, kMaxSeats}) : teams;
  if (teams < stages[0].plan.seats()) {
    throw InputError(fmt::format(
        "only {} teams had uploaded by the freeze, which is too few. Choose a later time", teams));
  }
  TournamentPlan first = stages[0].plan;
  first.entrants.resize(top > 0 ? std::min(top, teams) : teams);
  first = with_defaults(first, std::nullopt);
  check_stages(stages, static_cast<int>(first.entrants.size()));
  try {
    first.match.try_setup(first.seats());
  } catch (const GameError& error) {
    throw InputError(fmt::format("the game fails with these settings: {}", error.what()));
  }
}

}  // namespace

std::vector<Stage> stages_of(const Ladder& ladder, const Event& event) {
  const Json& settings = event.settings;
  TournamentPlan plan{.match = ladder.settings(),
                      .format = parse_format(
                          field_or(settings, "format", string_field, std::string("round-robin"))),
                      .table_size = ladder.seats()};
  apply_given(rows_of_event(plan), settings);
  MatchSettings& match = plan.match;
  match.seed = derive_text(match.seed, event.folder);
  match.hosting.agent_limits.clear();  // They are for reference agents, which stay out.
  if (has_field(settings, "options")) {
    Assignments options = to_assignments(settings["options"]);
    options.merge(to_assignments(match.options));
    match.options = match.game->resolve_options(options);
  }
  if (has_field(settings, "maps") && !array_field(settings, "maps").empty()) {
    match.maps = maps_of_event(match, settings["maps"]);
  }
  if (!has_field(settings, "stage")) {
    return {{.plan = plan}};
  }
  require_range("the number of stages", std::ssize(array_field(settings, "stage")), 1, kMaxStages);
  return tournament::stages_of(settings["stage"], plan);
}

std::string finals_seed_hash(const Ladder& ladder) {
  return seed_hash(stages_of(ladder, {.settings = Json::object(), .folder = kFinals})[0].plan);
}

void require_event_keys(const Json& request) {
  TournamentPlan any;
  std::vector<std::string> keys = keys_of(rows_of_event(any));
  keys.insert(keys.end(), {"name", "freeze", "announced", "agents", "top", "format", "options",
                           "maps", "stage"});
  require_known_keys(request, keys);
}

std::int64_t add_event(const Ladder& ladder, Database& database, Json request) {
  require_event_keys(request);
  request = without_nulls(request);
  Event event{.name = checked_name("event's name", string_field(request, "name")),
              .settings = request,
              .freeze = unix_now()};
  if (event.name.starts_with('.') || event.name.find_first_of("/\\") != std::string::npos) {
    throw InputError(
        "an event's name is part of an address, so it has no slash and does not start with a dot");
  }
  if (request.value("freeze", Json()) == "deadline") {
    event.freeze = 0;
  } else if (request.contains("freeze")) {
    event.freeze = std::llround(std::clamp(number_field(request, "freeze"), 1.0, 1e11));
  }
  for (const std::string& team : field_or(request, "agents", strings_field, Command())) {
    find_team(database, team);
  }
  try_event(ladder, database, event);
  database.transaction([&] {
    if (find_event(database, "name = ?", {event.name})) {
      throw Refusal(409, fmt::format("there is an event called {} already. Choose another name, "
                                     "or play that one again",
                                     excerpt(event.name)));
    }
    event.id = database.number("SELECT max(id) FROM events") + 1;
    require_range("the number of events", event.id, 1, kMaxEvents);
    database.run(
        "INSERT INTO events VALUES (?,?,?,?,?,'scheduled',0,?,0,?,0,'')",
        {event.id, event.name, dump(request), event.freeze,
         request.contains("freeze") ? INT64_MAX : database.number("SELECT max(id) FROM choices"),
         field_or(request, "announced", bool_field, false),
         event.name == kFinals ? event.name : fmt::format("events/{}", event.id)});
  });
  return event.id;
}

}  // namespace agon::judge::contest

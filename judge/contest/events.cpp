#include "judge/contest/accounts.hpp"
#include "judge/contest/choices.hpp"
#include "judge/contest/events.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/store/copies.hpp"

namespace agon::judge::contest {
namespace {

using namespace tournament;

struct Interrupted : std::exception {};

/// When the event takes the team's version; far in the future while there is no deadline.
std::int64_t freeze_of(Database& database, const Event& event, const std::string& team) {
  return std::min(event.freeze > 0 ? event.freeze : INT64_MAX,
                  settings_of_team(database, team).closing_time());
}

bool is_due(Database& database, const Event& event) {
  const auto may_change = [&](const std::string& team) {
    const std::int64_t freeze = freeze_of(database, event, team);
    return !is_disqualified(database, team) &&
           (freeze > unix_now() || awaits_check(database, team, freeze));
  };
  const std::string teams =
      "SELECT team FROM allowances UNION SELECT team FROM submissions WHERE status IN ('queued', "
      "'checking')";
  return !event.is_before_freeze(database) &&
         std::ranges::none_of(database.texts(teams), may_change);
}

void freeze_event(const Ladder& ladder, Database& database, const Event& event) {
  const ladder::LadderStandings standings = standings_of(ladder);
  auto teams = list_of(standings.order, [&](int id) { return standings.versions[id].team; });
  // A team that has no version now may have had one at the freeze.
  for (const std::string& team :
       database.texts("SELECT name FROM teams WHERE NOT is_disqualified ORDER BY name")) {
    if (std::ranges::count(teams, team) == 0) {
      teams.push_back(team);
    }
  }
  const auto named = list_of(field_or(event.settings, "agents", strings_field, Command()),
                             [](const std::string& name) { return lower_case(trim(name)); });
  const int top = field_or(event.settings, "top", int_field, 0);
  for (int count = 0; const std::string& team : teams) {
    const std::int64_t freeze = freeze_of(database, event, team);
    database.run("INSERT INTO members SELECT ?, id, team FROM users WHERE team = ? AND joined <= ?",
                 {event.id, team, freeze});
    if (const int version = version_at(database, team, freeze, event.last_choice); version > 0) {
      const bool plays = (named.empty() || std::ranges::count(named, lower_case(team)) > 0) &&
                         (top == 0 || count < top);
      count += plays ? 1 : 0;
      database.run(
          "INSERT INTO entrants VALUES (?1,?2,?2,?3,?4,?5)",
          {event.id, team, version, plays, json_text(ladder_figures(ladder, standings, version))});
    }
  }
  database.run(
      "INSERT INTO members SELECT ?, id, team FROM users WHERE team IN (SELECT name FROM teams "
      "WHERE is_disqualified)",
      {event.id});
  database.run("UPDATE events SET state = 'playing', edition = ? WHERE id = ?",
               {ladder.edition(), event.id});
}

/// Makes the event's folder, and builds its agents.
void start_event(const Ladder& ladder, Database& database, const Event& event) {
  const std::vector<Stage> stages = stages_of(ladder, event);
  EntryRequest request{.plan = stages[0].plan};
  database.run("UPDATE entrants SET name = team WHERE event = ?", {event.id});
  for (const OrderedJson& row : database.rows(
           "SELECT entrants.name, version, versions.name AS spec FROM entrants JOIN versions ON id "
           "= version WHERE event = ? AND plays AND state != 'struck' ORDER BY entrants.rowid",
           {event.id})) {
    Agent& agent = request.qualified.emplace_back(
        agent_from_copy(ladder::copy_record(database, row["version"]), ladder.folder(),
                        request.plan.match.hosting));
    agent.name = row["name"];
    agent.spec = row["spec"];
  }
  if (stages[0].name.empty()) {
    enter(request, Folder(ladder.folder() / event.folder));
  } else {
    start_stages(ladder.folder() / event.folder, stages, request,
                 [](Entry& /*entry*/) { return false; });
  }
  // A disqualification that came while the agents were copied has not reached the event.
  for (const std::string& team : database.texts("SELECT name FROM teams WHERE is_disqualified")) {
    amend_event(
        ladder, database, event_numbered(database, event.id),
        {.kind = Amendment::Kind::disqualify, .why = "The team is disqualified", .agent = team});
  }
}

}  // namespace

bool Event::has_begun(const Ladder& ladder) const {
  return tournaments_in(ladder.folder() / folder)[0].has_settings();
}

bool Event::is_before_freeze(Database& database) const {
  return freeze > 0 ? freeze > unix_now() : !read_settings(database).is_frozen();
}

std::vector<Event> read_events(Database& database, const std::string& where, SqlValues values) {
  std::vector<Event> events;
  for (const OrderedJson& row :
       database.rows("SELECT * FROM events WHERE " + where + " ORDER BY id", values)) {
    // The finals' switch is a setting, which can be turned on before they exist.
    const bool is_revealed =
        row["name"] == kFinals ? read_settings(database).finals_revealed : row["is_revealed"] != 0;
    events.push_back({row["id"], row["name"], parse_json(row["settings"].get<std::string>()),
                      row["freeze"], row["last_choice"], row["state"], row["orders"],
                      row["is_announced"] != 0, is_revealed, row["folder"], row["edition"],
                      row["problem"]});
  }
  return events;
}

std::optional<Event> find_event(Database& database, const std::string& where, SqlValues values) {
  const std::vector<Event> found = read_events(database, where, values);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

Event event_numbered(Database& database, std::int64_t id) {
  const std::optional<Event> event = find_event(database, "id = ?", {id});
  if (!event) {
    throw Refusal(404, "There is no such event.");
  }
  return *event;
}

std::map<std::string, std::string> new_names_in(Database& database, const Event& event) {
  std::map<std::string, std::string> names;
  for (const OrderedJson& row : database.rows(
           "SELECT name, team FROM entrants WHERE event = ? AND name != team", {event.id})) {
    names[row["name"]] = row["team"];
  }
  return names;
}

void play_event_again(Database& database, const Event& event) {
  database.transaction([&] {
    database.run("DELETE FROM entrants WHERE event = ?", {event.id});
    database.run("DELETE FROM members WHERE event = ?", {event.id});
    set_state(database, event, "scheduled");
    database.run(
        "UPDATE events SET edition = 0, is_revealed = 0, folder = 'events/' || id || '-' || orders "
        "WHERE id = ?",
        {event.id});
    if (event.name == kFinals) {
      change_settings(database, {{"finals_revealed", false}});
    }
  });
}

void set_state(Database& database, const Event& event, const char* state) {
  database.run("UPDATE events SET state = ?, orders = orders + 1, problem = '' WHERE id = ?",
               {state, event.id});
}

bool amend_event(const Ladder& ladder, Database& database, const Event& event,
                 AmendRequest request) {
  if (!event.has_begun(ladder)) {
    return false;
  }
  const std::vector<Folder> stages = tournaments_in(ladder.folder() / event.folder);
  if (request.agent) {
    request.agent = database.text("SELECT name FROM entrants WHERE event = ? AND team = ?",
                                  {event.id, *request.agent});
  }
  bool is_amended = false;
  bool is_finished = event.state == "finished";
  for (const Folder& stage : stages | std::views::drop(request.agent ? 0 : stages.size() - 1)) {
    Record record(stage);
    const std::vector<Entrant>& entrants = record.plan().entrants;
    const auto agent = static_cast<int>(
        std::ranges::find(entrants, request.agent.value_or(""), &Entrant::name) - entrants.begin());
    const Rulings& rulings = record.tournament().rulings;
    const auto applies = [&] {
      return request.kind == Amendment::Kind::disqualify
                 ? !rulings.is_disqualified(agent)
                 : rulings.is_absent(agent) == (request.kind == Amendment::Kind::reinstate);
    };
    if (!request.agent || (agent < std::ssize(entrants) && applies())) {
      amend(record, request);
      is_amended = true;
      is_finished = is_finished && record.tournament().is_finished();
    }
  }
  if (is_amended && !is_finished && event.state != "cancelled") {
    set_state(database, event, "playing");
  }
  return is_amended;
}

void freeze_due_events(const Ladder& ladder, Database& database) {
  const auto is_ready = [&](const Event& event) {
    return ladder::current_edition(database) == ladder.edition() && event.state == "scheduled" &&
           is_due(database, event);
  };
  for (const Event& event :
       read_events(database, "state = 'scheduled' AND freeze <= ?", {unix_now()})) {
    if (is_ready(event)) {
      database.transaction([&] {
        if (const Event newest = event_numbered(database, event.id); is_ready(newest)) {
          freeze_event(ladder, database, newest);
        }
      });
    }
  }
}

void adopt_old_finals(const Ladder& ladder, Database& database) {
  const Folder folder(ladder.folder() / kFinals);
  const auto order = [&] {
    return database.text("SELECT value FROM settings WHERE name = 'finals'");
  };
  const auto is_needed = [&] {
    return (folder.has_settings() || !order().empty()) &&
           !find_event(database, "name = ?", {kFinals});
  };
  if (!is_needed()) {
    return;
  }
  database.transaction([&] {
    if (!is_needed()) {
      return;
    }
    const std::string ordered = order();
    const std::int64_t id = database.insert(
        "INSERT INTO events VALUES (NULL,?1,?2,0,?3,'scheduled',0,0,0,?1,0,'')",
        {kFinals, ordered.empty() ? "{}" : dump(without_nulls(parse_json(ordered))), INT64_MAX});
    database.run("DELETE FROM settings WHERE name = 'finals'");
    if (folder.has_settings()) {
      // Its teams are those that played then, whatever the deadline was.
      Event event = event_numbered(database, id);
      database.run("UPDATE choices SET time = min(time, ?)", {read_settings(database).deadline});
      freeze_event(ladder, database, event);
      if (ordered.empty()) {
        set_state(database, event, was_finished(folder) ? "finished" : "failed");
      }
    }
  });
}

void play_event(const Ladder& ladder, const Event& event, const Execution& execution,
                const std::function<bool(long done, long total)>& may_play) {
  Database database = ladder.open();
  const StageFunction play = [&](Entry& entry) {
    play_tournament(entry.record, execution, [&](long done, long total) {
      if (!may_play(done, total) || event_numbered(database, event.id).orders != event.orders) {
        throw Interrupted();
      }
    });
    return entry.record.tournament().is_finished();
  };
  std::string problem;
  try {
    const Ladder frozen(ladder.folder(), event.edition);
    const fs::path folder = ladder.folder() / event.folder;
    if (!event.has_begun(ladder)) {
      start_event(frozen, database, event);
    }
    // A mend that kept the ratings lets the event go on with the mended game.
    const bool is_mended =
        frozen.season() == ladder.season() && !was_finished(find_tournament(folder));
    for (const Folder& stage : is_mended ? tournaments_in(folder) : std::vector<Folder>()) {
      adopt_game(stage, ladder.settings().game);
    }
    resume_stages(folder, {}, play);
  } catch (const Interrupted&) {
    return;
  } catch (const std::exception& error) {
    problem = error.what();
    note_fault(ladder, fmt::format("the event {} has stopped: {}", event.name, problem));
  }
  database.run("UPDATE events SET state = ?, problem = ? WHERE id = ? AND orders = ?",
               {problem.empty() ? "finished" : "failed", problem, event.id, event.orders});
}

}  // namespace agon::judge::contest

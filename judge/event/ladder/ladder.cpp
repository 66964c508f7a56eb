#include "judge/event/ladder/ladder.hpp"
#include "judge/game/catalog.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge::ladder {
namespace {

constexpr int kSetsInFolder = 1000;
constexpr int kMaxVersions = 200'000;
constexpr int kStoredFaults = 200;
constexpr std::array kStateNames{"active", "retired", "struck"};

const std::vector<std::string> kLadderSchema{R"(
  CREATE TABLE versions (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, team TEXT NOT NULL, state TEXT NOT NULL,
    is_reference INTEGER NOT NULL, kept TEXT NOT NULL, added INTEGER NOT NULL);
  CREATE INDEX versions_by_team ON versions (team);
  CREATE TABLE sets (
    id INTEGER PRIMARY KEY, seed INTEGER NOT NULL, lineup TEXT NOT NULL, challenger TEXT NOT NULL,
    state TEXT NOT NULL, time INTEGER NOT NULL, finished INTEGER UNIQUE);
  CREATE INDEX open_sets ON sets (id) WHERE state = 'open';
  CREATE INDEX challenges ON sets (challenger, time) WHERE challenger != '';
  CREATE TABLE seats (
    set_id INTEGER NOT NULL, leg INTEGER NOT NULL, seat INTEGER NOT NULL, version INTEGER NOT NULL,
    rank INTEGER NOT NULL, score REAL NOT NULL, verdict TEXT NOT NULL, think_ms REAL NOT NULL,
    PRIMARY KEY (set_id, leg, seat)) WITHOUT ROWID;
  CREATE INDEX seats_by_version ON seats (version, set_id);
  CREATE TABLE history (
    version INTEGER NOT NULL, games INTEGER NOT NULL, time INTEGER NOT NULL, elo REAL, error REAL,
    PRIMARY KEY (version, games)) WITHOUT ROWID;
  CREATE TABLE comparisons (
    id INTEGER PRIMARY KEY, team TEXT NOT NULL, newer INTEGER NOT NULL, older INTEGER NOT NULL,
    time INTEGER NOT NULL, is_open INTEGER NOT NULL, result TEXT NOT NULL);
  CREATE TABLE faults (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE TABLE revision (changes INTEGER NOT NULL, strikes INTEGER NOT NULL);
  INSERT INTO revision VALUES (1, 0);
)",
                                             R"(
  CREATE TABLE failures (set_id INTEGER PRIMARY KEY, by_referee INTEGER NOT NULL, movers TEXT NOT NULL);
  INSERT INTO failures SELECT id, 1, '[]' FROM sets WHERE state = 'failed';
  ALTER TABLE revision ADD COLUMN finished_at_mend INTEGER NOT NULL DEFAULT 0;
)",
                                             R"(
  CREATE TABLE editions (
    id INTEGER PRIMARY KEY, season INTEGER NOT NULL, time INTEGER NOT NULL, why TEXT NOT NULL,
    file TEXT NOT NULL, first_set INTEGER NOT NULL, seeding TEXT NOT NULL);
  INSERT INTO editions VALUES (1, 1, coalesce((SELECT min(added) FROM versions), strftime('%s')), '', 'ladder.json', 1, '[]');
  CREATE TABLE points (
    season INTEGER NOT NULL, version INTEGER NOT NULL, games INTEGER NOT NULL, time INTEGER NOT NULL,
    elo REAL, error REAL, PRIMARY KEY (season, version, games)) WITHOUT ROWID;
  INSERT INTO points SELECT 1, version, games, time, elo, error FROM history;
  DROP TABLE history;
  ALTER TABLE points RENAME TO history;
  CREATE TABLE forfeits (
    version INTEGER NOT NULL, set_id INTEGER NOT NULL, leg INTEGER NOT NULL, turn INTEGER NOT NULL,
    detail TEXT NOT NULL, PRIMARY KEY (version, set_id, leg)) WITHOUT ROWID;
)"};

}  // namespace

std::optional<MatchId> MatchId::parse(std::string_view text) {
  const std::size_t dash = text.find("-g");
  if (!text.starts_with('s') || dash == std::string_view::npos) {
    return std::nullopt;
  }
  const MatchId id{parse_number<std::uint32_t>(text.substr(1, dash - 1)).value_or(0),
                   parse_number<std::uint8_t>(text.substr(dash + 2)).value_or(0)};
  return id.text() == text ? std::optional(id) : std::nullopt;
}

int checked_seats(const MatchSettings& settings, int seats) {
  const GameInfo& game = settings.game->info();
  seats = seats > 0 ? seats : std::clamp(2, game.min_seats, game.max_seats);
  require_range("seats", seats, game.min_seats, game.max_seats);
  if (settings.has_secret_maps()) {
    throw InputError(
        "a ladder shows its replays, so its maps cannot be secret. Put them in the game's maps/, "
        "or play a tournament");
  }
  settings.try_setup(seats);
  return seats;
}

void require_playable(const std::vector<Agent>& agents, const MatchSettings& settings,
                      const fs::path& folder) {
  std::vector<Agent> built = agents;
  settings.game->prepare();
  prepare_agents(built, settings.hosting, settings.limits, folder, Use::event,
                 settings.game->shared_files());
  for (const Agent& agent : built) {
    if (!agent.is_process()) {
      throw InputError(agent.name + " cannot play: a ladder takes only programs");
    }
    agent.throw_if_failed(agent.name + " cannot play");
    static_cast<void>(settings.game->codec(agent.recipe.protocol, settings.options));
  }
  require_known_parameters(built, settings.hosting, settings.limits, folder,
                           settings.game->shared_files());
}

Ladder Ladder::create(const fs::path& folder, MatchSettings settings, int seats,
                      std::vector<Agent> references, bool has_teams,
                      const std::function<void(Database&)>& fill) {
  settings.seed = settings.seed.empty() ? random_token() : settings.seed;
  seats = checked_seats(settings, seats);
  require_playable(references, settings, folder);
  const EventFolder event(folder, has_teams ? EventKind::contest : EventKind::league);
  if (event.has_settings()) {
    throw InputError(fmt::format("{} is not empty: it holds a ladder. Give a new or empty folder",
                                 folder.string()));
  }
  const Fd lock = event.claim();
  fs::permissions(folder, fs::perms::owner_all);
  event.copy_programs(settings, references);
  // Under this name, a database that a failed attempt leaves cannot be mistaken for a real one.
  const fs::path draft = folder / "ladder.json.sqlite";
  for (const char* ending : {"", "-journal"}) {
    fs::remove(draft.string() + ending);
  }
  {
    Database database(draft, Database::Mode::create);
    database.migrate("ladder", kLadderSchema);
    for (const Agent& agent : references) {
      add_version(database, {.name = agent.name, .team = agent.name, .is_reference = true},
                  parse_json(agent.copy_record));
    }
    if (fill) {
      fill(database);
    }
    database.run("PRAGMA journal_mode = WAL");
  }
  OrderedJson json{{"id", random_token().substr(0, 16)}, {"teams", has_teams}, {"seats", seats}};
  json.update(settings_json(settings));
  event.write(json);
  fs::rename(draft, folder / "ladder.sqlite");
  return Ladder(folder);
}

void Ladder::change_game(const fs::path& folder, const GameChange& change) {
  if (!change.is_accepted && !change.folder) {
    return;
  }
  const Ladder old(folder);
  const Fd lock = old.event().claim();
  old.event().change_game(change);
  fs::remove_all(folder / "matches");  // So that one version of the game judges all of a set.
  Database database = old.open();
  database.transaction([&] {
    if (Ladder(folder).settings().game->hash() != old.settings().game->hash()) {
      database.run(
          "UPDATE revision SET finished_at_mend = (SELECT coalesce(max(finished), 0) FROM sets)");
    }
    reopen_failed_sets(database, /*all=*/true);
  });
}

Ladder::Ladder(const fs::path& folder, int edition) : event_(EventFolder::open(real_path(folder))) {
  if (!event_.is_ladder()) {
    event_.refuse("a league or a contest");
  }
  event_.read(
      [](const Json& /*json*/) {});  // A later version must be refused before any migration.
  require_database();
  Database database = open();
  database.migrate("ladder", kLadderSchema);
  const Edition own = read_edition(database, edition > 0 ? edition : current_edition(database));
  edition_ = own.id;
  season_ = own.season;
  event_.use_settings_in(own.file);
  event_.read_settings(settings_, {.to_play = true}, {}, [&](const Json& json) {
    id_ = string_field(json, "id");
    seats_ = int_field(json, "seats");
  });
  games_ = std::make_shared<const GameVersions>(event_, GameSearch());
}

void Ladder::require_database() const {
  const fs::path file = folder() / "ladder.sqlite";
  // SQLite would take an empty file for a new database, and delete its write-ahead log.
  std::string problem =
      file_status(file).value_or(FileStatus()).size == 0 ? "it is missing or empty" : "";
  try {
    problem = problem.empty() && open().version_of("ladder") == 0 ? "it holds no ladder" : problem;
  } catch (const DamagedDatabase& error) {
    problem = error.what();
  }
  if (!problem.empty()) {
    throw InputError(
        fmt::format("{} is damaged: {}. Nothing has been changed. Restore that file from a backup. "
                    "Without one, start a ladder in a new folder; the logs in logs/ and the "
                    "versions in agents/ "
                    "are still whole",
                    file.string(), problem));
  }
}

Database Ladder::open() const {
  Database database(folder() / "ladder.sqlite", Database::Mode::write);
  database.serialise_writes(folder() / "ladder.sqlite-lock");
  return database;
}

std::set<std::int64_t> Ladder::logged_sets() const {
  std::set<std::int64_t> sets;
  std::error_code none;
  for (const fs::path& file : fs::recursive_directory_iterator(folder() / "logs", none)) {
    if (const auto match = MatchId::parse(file.stem().stem().string())) {
      sets.insert(match->set);
    }
  }
  return sets;
}

MatchSpec Ladder::spec_of(const MatchId& match, std::int64_t seed) const {
  MatchSpec spec = settings_.spec(match.text(), seed_of(seed), {}, seed);
  spec.labels["ladder"] = {{"id", id_}, {"set", match.set}, {"game", match.leg}};
  return spec;
}

fs::path Ladder::log(const MatchId& match) const {
  return folder() / fmt::format("logs/{:04}/{}.jsonl.gz", match.set / kSetsInFolder, match.text());
}

Lineup seats_in(const Lineup& lineup, const MatchId& match, bool is_solo) {
  return is_solo ? Lineup{lineup.at(match.leg)}
                 : tournament::seated(lineup, {1, static_cast<int>(match.set), match.leg});
}

std::string Ladder::seed_of(std::int64_t number) const {
  return settings_.game->derive_seed(settings_.seed, fmt::format("set {}", number));
}

std::vector<Version> read_versions(Database& database) {
  std::vector<Version> versions{{.state = Version::State::struck}};
  for (Statement rows =
           database.prepare("SELECT id, name, team, state, is_reference FROM versions ORDER BY id");
       rows.step();) {
    versions.resize(rows.integer(0), versions[0]);
    const auto state = std::ranges::find(kStateNames, rows.text(3)) - kStateNames.begin();
    versions.push_back({rows.integer(0), std::string(rows.text(1)), std::string(rows.text(2)),
                        static_cast<Version::State>(state), rows.integer(4) != 0});
  }
  return versions;
}

Version find_version(Database& database, const std::string& name) {
  const std::vector<Version> all = read_versions(database);
  const auto versions = std::span(all).subspan(1);
  const auto found = std::ranges::find(versions, name, &Version::name);
  if (found == versions.end()) {
    throw InputError(unknown_choice_message("version", name, list_of(versions, &Version::name)));
  }
  return *found;
}

Json copy_record(Database& database, std::int64_t version) {
  return parse_json(database.text("SELECT kept FROM versions WHERE id = ?", {version}));
}

int add_version(Database& database, const Version& version, const Json& record) {
  return database.transaction([&] {
    if (database.number("SELECT id FROM versions WHERE name = ?", {version.name}) > 0) {
      throw InputError(fmt::format(
          "there is a version called {} already. Give the new one another name, as in v2=AGENT",
          excerpt(version.name)));
    }
    const std::int64_t id = database.insert(
        "INSERT INTO versions (name, team, state, is_reference, kept, added) VALUES (?,?,?,?,?,?)",
        {version.name, version.team, kStateNames.at(static_cast<std::size_t>(version.state)),
         version.is_reference, dump(record), unix_now()});
    require_range("the number of versions", id, 1, kMaxVersions);
    revise(database);
    return static_cast<int>(id);
  });
}

void set_state(Database& database, int version, Version::State state) {
  database.transaction([&] {
    const bool was_struck =
        database.number("SELECT state = 'struck' FROM versions WHERE id = ?", {version}) != 0;
    database.run("UPDATE versions SET state = ? WHERE id = ?",
                 {kStateNames.at(static_cast<std::size_t>(state)), version});
    revise(database, was_struck != (state == Version::State::struck));
  });
}

std::int64_t add_set(Database& database, const Lineup& lineup, const std::string& challenger,
                     std::int64_t seed) {
  return database.transaction([&] {
    const std::int64_t id = database.number("SELECT max(id) FROM sets") + 1;
    database.run("INSERT INTO sets VALUES (?,?,?,?,'open',?,NULL)",
                 {id, seed > 0 ? seed : id, dump(lineup), challenger, unix_now()});
    if (!challenger.empty() || seed > 0) {
      revise(database);
    }
    return id;
  });
}

bool void_set(Database& database, std::int64_t set, bool play_again) {
  return database.transaction([&] {
    if (database.run("UPDATE sets SET state = 'void' WHERE id = ? AND state != 'void'", {set}) ==
        0) {
      return false;
    }
    revise(database, /*strikes=*/true);
    if (play_again) {
      const OrderedJson old = database.row("SELECT * FROM sets WHERE id = ?", {set});
      add_set(database, parse_json(old["lineup"].get<std::string>()).get<Lineup>(),
              old["challenger"], old["seed"]);
    }
    return true;
  });
}

void restore_set(Database& database, std::int64_t set) {
  database.transaction([&] {
    if (database.number("SELECT state = 'void' AND finished FROM sets WHERE id = ?", {set}) != 0) {
      database.run(
          "UPDATE sets SET state = CASE id WHEN ?1 THEN 'done' ELSE 'void' END WHERE id >= ?1 AND "
          "seed = (SELECT seed FROM sets WHERE id = ?1)",
          {set});
      revise(database, /*strikes=*/true);
    }
  });
}

void fail_set(Database& database, std::int64_t set, const std::optional<RefereeFailure>& failure) {
  database.transaction([&] {
    if (database.run("UPDATE sets SET state = 'failed' WHERE id = ? AND state = 'open'", {set}) >
        0) {
      database.run("INSERT OR REPLACE INTO failures VALUES (?,?,?)",
                   {set, failure.has_value(), dump(failure.value_or(RefereeFailure()).movers)});
      revise(database);
    }
  });
}

void reopen_failed_sets(Database& database, bool all) {
  const std::string chosen =
      "FROM failures WHERE (? OR NOT by_referee) AND set_id >= (SELECT max(first_set) FROM "
      "editions)";
  database.transaction([&] {
    database.run("UPDATE sets SET state = 'open' WHERE state = 'failed' AND id IN (SELECT set_id " +
                     chosen + ")",
                 {all});
    if (database.run("DELETE " + chosen, {all}) > 0) {
      revise(database, /*strikes=*/true);
    }
  });
}

std::int64_t add_comparison(Database& database, const std::string& team, int newer, int older) {
  return database.transaction([&] {
    const std::int64_t id = database.insert(
        "INSERT INTO comparisons VALUES (NULL,?,?,?,?,1,'null')", {team, newer, older, unix_now()});
    revise(database);
    return id;
  });
}

void revise(Database& database, bool strikes) {
  database.run("UPDATE revision SET changes = changes + 1, strikes = strikes + ?", {strikes});
}

Revision revision(Database& database) {
  Statement row = database.prepare("SELECT changes, strikes FROM revision");
  return row.step() ? Revision{row.wide(0), row.wide(1)} : Revision{};
}

void note_fault(const Ladder& ladder, const std::string& text) {
  constexpr std::size_t kMaxFaultBytes = 4000;
  constexpr int kRepeatSeconds = 600;
  report::warning_once(text);
  try {
    Database database = ladder.open();
    if (database.number("SELECT count(*) FROM faults WHERE text = ? AND time > ?",
                        {head(text, kMaxFaultBytes), unix_now() - kRepeatSeconds}) > 0) {
      return;
    }
    const std::int64_t id = database.insert("INSERT INTO faults VALUES (NULL,?,?)",
                                            {unix_now(), head(text, kMaxFaultBytes)});
    database.run("DELETE FROM faults WHERE id <= ?", {id - kStoredFaults});
  } catch (const HostError&) {  // NOLINT(bugprone-empty-catch)
    // The disk may be full. The warning above has reported the fault.
  }
}

}  // namespace agon::judge::ladder

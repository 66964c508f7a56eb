#include "judge/event/ladder/ladder.hpp"
#include "judge/game/catalog.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/kept_settings.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge::ladder {
namespace {

constexpr int kLadderFormat = 1;
constexpr const char* kLadderFile = "ladder.json";
constexpr int kSetsInFolder = 1000;
constexpr int kMaxVersions = 200'000;
constexpr int kKeptFaults = 200;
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
)"};

void revise(Database& database, bool strikes = false) {
  database.run("UPDATE revision SET changes = changes + 1, strikes = strikes + ?", {strikes});
}

Version version_of(const Statement& row) {
  const auto state = std::ranges::find(kStateNames, row.text(3)) - kStateNames.begin();
  return {row.integer(0), std::string(row.text(1)), std::string(row.text(2)),
          static_cast<Version::State>(state), row.integer(4) != 0};
}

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

bool Ladder::is_in(const fs::path& folder) {
  std::error_code none;
  return fs::exists(folder / kLadderFile, none);
}

void require_playable(const std::vector<Agent>& agents, const MatchSettings& settings,
                      const fs::path& folder) {
  std::vector<Agent> built = agents;
  settings.game->prepare();
  prepare_agents(built, settings.hosting, settings.limits, folder, Use::event);
  for (const Agent& agent : built) {
    if (!agent.failure.empty() || !agent.is_process()) {
      throw InputError(
          fmt::format("{} cannot play: {}", agent.name,
                      agent.is_process() ? agent.failure : "a ladder takes only programs"));
    }
    static_cast<void>(settings.game->codec(agent.recipe.protocol, settings.options));
  }
}

Ladder Ladder::create(const fs::path& folder, MatchSettings settings, int seats,
                      std::vector<Agent> references, bool has_teams,
                      const std::function<void(Database&)>& fill) {
  const GameInfo& game = settings.game->info();
  seats = seats > 0 ? seats : std::clamp(2, game.min_seats, game.max_seats);
  require_range("seats", seats, game.min_seats, game.max_seats);
  settings.seed = settings.seed.empty() ? random_token() : settings.seed;
  settings.game->try_setup(
      {settings.options, settings.game->derive_seed(settings.seed, "trial"), seats});
  require_playable(references, settings, folder);
  if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
    throw InputError(fmt::format("{} is not empty. Give a new or empty folder", folder.string()));
  }
  create_folders(folder);
  fs::permissions(folder, fs::perms::owner_all);
  keep_programs(settings, references, folder);
  Database database(folder / "ladder.sqlite", Database::Mode::create);
  database.run("PRAGMA journal_mode = WAL");
  database.migrate("ladder", kLadderSchema);
  for (const Agent& agent : references) {
    add_version(database, {.name = agent.name, .team = agent.name, .is_reference = true},
                parse_json(agent.kept));
  }
  if (fill) {
    fill(database);
  }
  OrderedJson json{{"version", kLadderFormat},
                   {"id", random_token().substr(0, 16)},
                   {"teams", has_teams},
                   {"seats", seats}};
  json.update(settings_json(settings));
  write_settings_file(folder / kLadderFile, json, /*overwrite=*/false);
  return Ladder(folder);
}

Ladder::Ladder(const fs::path& folder) : folder_(real_path(folder)) {
  if (!is_in(folder)) {
    throw InputError(
        fmt::format("{} holds no ladder. Make one with `agon league init` or `agon contest init`",
                    folder.string()));
  }
  read_settings_file(folder / kLadderFile, kLadderFormat, [&](const Json& json) {
    id_ = string_field(json, "id");
    settings_ = read_settings(json, folder_);
    shown_game_ = recall_game(string_field(json, "game"), json, {.event = folder_});
    seats_ = int_field(json, "seats");
    require_range("seats", seats_, shown_game_->info().min_seats, shown_game_->info().max_seats);
    has_teams_ = bool_field(json, "teams");
  });
  open().migrate("ladder", kLadderSchema);
}

Database Ladder::open() const { return {folder_ / "ladder.sqlite", Database::Mode::write}; }

Fd Ladder::claim() const {
  Fd lock = lock_file(folder_ / "lock", /*wait=*/false);
  if (!lock) {
    throw InputError(fmt::format("another run is playing in {}. Stop it first", folder_.string()));
  }
  return lock;
}

fs::path Ladder::log(const MatchId& match) const {
  return folder_ / fmt::format("logs/{:04}/{}.jsonl.gz", match.set / kSetsInFolder, match.text());
}

Lineup Ladder::seats_of(const Lineup& lineup, const MatchId& match) const {
  return seats_ == 1 ? Lineup{lineup.at(match.leg)}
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
    versions.push_back(version_of(rows));
  }
  return versions;
}

Version find_version(Database& database, const std::string& name) {
  std::vector<std::string> names;
  for (const std::vector<Version> all = read_versions(database);
       const Version& version : all | std::views::drop(1)) {
    if (version.name == name) {
      return version;
    }
    names.push_back(version.name);
  }
  throw InputError(unknown_choice("version", name, names));
}

Json kept_record(Database& database, std::int64_t version) {
  const OrderedJson row = database.row("SELECT kept FROM versions WHERE id = ?", {version});
  return parse_json(row.at("kept").get<std::string>());
}

int add_version(Database& database, const Version& version, const Json& kept) {
  std::int64_t id = 0;
  database.transaction([&] {
    if (database.number("SELECT id FROM versions WHERE name = ?", {version.name}) > 0) {
      throw InputError(fmt::format(
          "there is a version called {} already. Give the new one another name, as in v2=AGENT",
          excerpt(version.name)));
    }
    id = database.insert(
        "INSERT INTO versions (name, team, state, is_reference, kept, added) VALUES (?,?,?,?,?,?)",
        {version.name, version.team, kStateNames.at(static_cast<std::size_t>(version.state)),
         version.is_reference, dump(kept), unix_now()});
    require_range("the number of versions", id, 1, kMaxVersions);
    revise(database);
  });
  return static_cast<int>(id);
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
  std::int64_t id = 0;
  database.transaction([&] {
    id = database.number("SELECT max(id) FROM sets") + 1;
    database.run("INSERT INTO sets VALUES (?,?,?,?,'open',?,NULL)",
                 {id, seed > 0 ? seed : id, dump(lineup), challenger, unix_now()});
    if (!challenger.empty() || seed > 0) {
      revise(database);
    }
  });
  return id;
}

bool void_set(Database& database, std::int64_t set, bool play_again) {
  OrderedJson old;
  database.transaction([&] {
    old = database.row("SELECT seed, lineup, challenger FROM sets WHERE id = ? AND state != 'void'",
                       {set});
    if (!old.is_null()) {
      database.run("UPDATE sets SET state = 'void' WHERE id = ?", {set});
      revise(database, /*strikes=*/true);
    }
    if (!old.is_null() && play_again) {
      add_set(database, parse_json(old["lineup"].get<std::string>()).get<Lineup>(),
              old["challenger"], old["seed"]);
    }
  });
  return !old.is_null();
}

std::int64_t add_comparison(Database& database, const std::string& team, int newer, int older) {
  std::int64_t id = 0;
  database.transaction([&] {
    id = database.insert("INSERT INTO comparisons VALUES (NULL,?,?,?,?,1,'null')",
                         {team, newer, older, unix_now()});
    revise(database);
  });
  return id;
}

Revision revision(Database& database) {
  Statement row = database.prepare("SELECT changes, strikes FROM revision");
  return row.step() ? Revision{row.wide(0), row.wide(1)} : Revision{};
}

void note_fault(const Ladder& ladder, const std::string& text) {
  constexpr std::size_t kMaxFaultBytes = 4000;
  report::warning(text);
  try {
    Database database = ladder.open();
    const std::int64_t id = database.insert("INSERT INTO faults VALUES (NULL,?,?)",
                                            {unix_now(), head(text, kMaxFaultBytes)});
    database.run("DELETE FROM faults WHERE id <= ?", {id - kKeptFaults});
  } catch (const HostError&) {  // NOLINT(bugprone-empty-catch)
    // The disk may be full. The warning above has reported the fault.
  }
}

}  // namespace agon::judge::ladder

#include "judge/contest/contest.hpp"

namespace agon::judge::contest {
namespace {

const std::vector<std::string> kContestSchema{R"(
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE teams (name TEXT PRIMARY KEY COLLATE NOCASE, is_disqualified INTEGER NOT NULL);
  CREATE TABLE users (
    id INTEGER PRIMARY KEY, login TEXT NOT NULL UNIQUE COLLATE NOCASE, password TEXT NOT NULL,
    is_organiser INTEGER NOT NULL, team TEXT NOT NULL, name TEXT NOT NULL, class TEXT NOT NULL);
  CREATE INDEX users_by_team ON users (team);
  CREATE TABLE tokens (
    hash TEXT PRIMARY KEY, kind TEXT NOT NULL, user INTEGER NOT NULL, team TEXT NOT NULL, expires INTEGER NOT NULL);
  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, team TEXT NOT NULL, number INTEGER NOT NULL, received INTEGER NOT NULL,
    status TEXT NOT NULL, attempts INTEGER NOT NULL, version INTEGER NOT NULL, bytes INTEGER NOT NULL,
    folder TEXT NOT NULL, filename TEXT NOT NULL, detail TEXT NOT NULL, log TEXT NOT NULL);
  CREATE INDEX submissions_by_team ON submissions (team, id);
  CREATE INDEX submissions_by_status ON submissions (status, id);
  CREATE TABLE announcements (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, is_public INTEGER NOT NULL, text TEXT NOT NULL);
)",
                                              R"(
  ALTER TABLE users ADD COLUMN is_listed INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE users ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE users ADD COLUMN joined INTEGER NOT NULL DEFAULT 0;
  UPDATE users SET is_listed = name != '' OR class != '' OR password = '';
  ALTER TABLE submissions ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE submissions ADD COLUMN may_insist INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE choices (
    id INTEGER PRIMARY KEY, team TEXT NOT NULL, time INTEGER NOT NULL, submission INTEGER NOT NULL,
    insists INTEGER NOT NULL);
  CREATE INDEX choices_by_team ON choices (team, id);
  INSERT INTO choices SELECT NULL, team, time, id, 0 FROM (
    SELECT team, received AS time, id, id * 2 AS place FROM submissions UNION ALL
    SELECT own.team, max(later.received), own.id, max(later.id) * 2 + 1 FROM submissions AS own
      JOIN versions ON versions.id = own.version AND state = 'active'
      JOIN submissions AS later ON later.team = own.team AND later.status = 'accepted' GROUP BY own.id)
    ORDER BY place;
  CREATE TABLE allowances (
    team TEXT PRIMARY KEY, hours INTEGER NOT NULL, uploads INTEGER NOT NULL, mb INTEGER NOT NULL);
  CREATE TABLE rulings (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL, who TEXT NOT NULL, text TEXT NOT NULL,
    why TEXT NOT NULL, undo TEXT NOT NULL);
  INSERT INTO rulings SELECT id, time, '', text, '', 'null' FROM announcements WHERE NOT is_public;
  DELETE FROM announcements WHERE NOT is_public;
  ALTER TABLE announcements ADD COLUMN team TEXT NOT NULL DEFAULT '';
  UPDATE announcements SET team = coalesce((SELECT name FROM teams WHERE instr(text, name || ' is disqualified, ') = 1), '');
  CREATE TABLE events (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, settings TEXT NOT NULL,
    freeze INTEGER NOT NULL, last_choice INTEGER NOT NULL, state TEXT NOT NULL, orders INTEGER NOT NULL,
    is_announced INTEGER NOT NULL, is_revealed INTEGER NOT NULL, folder TEXT NOT NULL,
    edition INTEGER NOT NULL, problem TEXT NOT NULL);
  CREATE TABLE entrants (
    event INTEGER NOT NULL, name TEXT NOT NULL, team TEXT NOT NULL, version INTEGER NOT NULL,
    plays INTEGER NOT NULL, on_ladder TEXT NOT NULL);
  CREATE INDEX entrants_by_event ON entrants (event);
  CREATE TABLE members (event INTEGER NOT NULL, user INTEGER NOT NULL, team TEXT NOT NULL, PRIMARY KEY (event, user));
)"};

}  // namespace

void migrate_contest(Database& database) { database.migrate("contest", kContestSchema); }

}  // namespace agon::judge::contest

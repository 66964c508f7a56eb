#include "judge/contest/submissions.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::contest {

std::string checked_filename(const std::string& given) {
  constexpr std::size_t kMaxFilenameBytes = 200;
  const std::string name = given.substr(given.find_last_of("/\\") + 1);
  if (name.empty() || name.starts_with('.') || name.size() > kMaxFilenameBytes ||
      printable(name) != name) {
    throw InputError(
        "the file needs a plain name that does not start with a dot, such as bot.zip. A script "
        "gives it as ?filename=");
  }
  return name;
}

bool exceeds_disk_quota(Database& database, const std::string& team, std::uintmax_t bytes) {
  const auto used = database.number("SELECT sum(bytes) FROM submissions WHERE team = ?", {team});
  return std::cmp_greater(used + bytes, settings_of_team(database, team).team_disk_mb << 20U);
}

void require_may_upload(const Ladder& ladder, Database& database, const std::string& team,
                        std::uintmax_t bytes) {
  const Settings settings = settings_of_team(database, team);
  require_not_disqualified(database, team);
  if (settings.is_frozen()) {
    throw Refusal(403, "The deadline has passed, so no more uploads are taken.");
  }
  if (std::cmp_greater(bytes, settings.upload_mb << 20U)) {
    throw Refusal(413, fmt::format("An upload may have at most {} MiB.", settings.upload_mb));
  }
  if (database.number("SELECT count(*) FROM submissions WHERE team = ? AND received > ?",
                      {team, unix_now() - kDaySeconds}) >= settings.uploads_per_day) {
    throw Refusal(429, fmt::format("A team may upload {} times in 24 hours. Try again later.",
                                   settings.uploads_per_day));
  }
  if (exceeds_disk_quota(database, team, bytes)) {
    throw Refusal(
        413, fmt::format("A team's uploads may take {} MiB in all. Ask the organiser for more.",
                         settings.team_disk_mb));
  }
  require_disk_space(ladder, bytes);
}

std::int64_t receive_submission(const Ladder& ladder, Database& database, const std::string& team,
                                const std::string& filename, const fs::path& file) {
  const std::string name = checked_filename(filename);
  const std::uintmax_t bytes = fs::file_size(file);
  const std::int64_t received = unix_now();
  if (bytes == 0) {
    throw InputError("the file is empty");
  }
  require_may_upload(ladder, database, team, bytes);
  const std::string token = random_token();
  const fs::path folder = ladder.folder() / "submissions" / token;
  try {
    create_folders(folder);
    fs::rename(file, folder / name);
    for (const fs::path& path : {folder / name, folder, folder.parent_path()}) {
      sync_file(open_file(path), path);
    }
    return database.transaction([&] {
      find_team(database, team);  // It may have been renamed during the upload.
      const std::int64_t number =
          database.number("SELECT count(*) FROM submissions WHERE team = ?", {team}) + 1;
      const std::int64_t id = database.insert(
          "INSERT INTO submissions VALUES (NULL,?,?,?,'queued',0,0,?,?,?,'','',?,0)",
          {team, number, received, bytes, token, name, ladder::current_season(database)});
      database.run("INSERT INTO choices VALUES (NULL,?,?,?,0)", {team, received, id});
      return id;
    });
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    throw;
  }
}

OrderedJson submission_json(Database& database, std::int64_t id, const Actor& actor) {
  OrderedJson row = database.row(
      "SELECT id, team, number, filename, received, status, detail, log, version, may_insist, "
      "season, CASE WHEN status = 'queued' THEN "
      "(SELECT count(*) FROM submissions WHERE status = 'queued' AND id <= own.id) END "
      "AS place_in_queue FROM submissions AS own WHERE id = ? AND (team = ? OR ?)",
      {id, actor.team, actor.is_organiser});
  if (row.is_null()) {
    throw Refusal(404, "Your team has no such submission.");
  }
  return row;
}

fs::path submission_file(const Ladder& ladder, Database& database, std::int64_t id) {
  return ladder.folder() / "submissions" /
         database.text("SELECT folder || '/' || filename FROM submissions WHERE id = ?", {id});
}

}  // namespace agon::judge::contest

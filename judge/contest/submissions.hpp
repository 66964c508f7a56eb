// Uploads, from their receipt to a version on the ladder.
#pragma once

#include "judge/contest/accounts.hpp"
#include "judge/contest/seasons.hpp"

#include <stop_token>

namespace agon::judge::contest {

/// The last part of a name that a client gave, which may become the name of a file.
std::string checked_filename(const std::string& given);

/// Whether so many more bytes would take the team past its share of the disk.
bool exceeds_disk_quota(Database& database, const std::string& team, std::uintmax_t bytes);

/// Throws a Refusal unless the team may now upload a file of that size: for the deadline, its
/// quotas, and the room on the disk.
void require_may_upload(const Ladder& ladder, Database& database, const std::string& team,
                        std::uintmax_t bytes);

/// Moves an uploaded `file` into the contest and queues it. It returns the submission's id once
/// that is safely on the disk. The time of this call is the time of receipt.
std::int64_t receive_submission(const Ladder& ladder, Database& database, const std::string& team,
                                const std::string& filename, const fs::path& file);

/// What its team may know of a submission. Throws a Refusal unless `actor` is of that team or an
/// organiser.
OrderedJson submission_json(Database& database, std::int64_t id, const Actor& actor);
/// The file as it was sent.
fs::path submission_file(const Ladder& ladder, Database& database, std::int64_t id);

/// Builds and tries queued submissions until a stop is requested. Several threads may run it; they
/// never work for the same team at once. `first` is the ladder of any season.
void check_submissions(const Ladder& first, Seasons& seasons, const std::stop_token& stop);

}  // namespace agon::judge::contest

// DIR/results.sqlite: a copy of what the logs say, so that standings need not read them all.
// docs/results.md has the schema. It is only a cache: if it is missing, damaged or out of date, the
// logs are read instead.
#pragma once

#include "judge/event/tournament/plan.hpp"
#include "judge/event/tournament/results.hpp"
#include "judge/platform/files.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace agon::judge::tournament {

/// A log whose size or time has changed is read again.
struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;

  bool operator==(const FileStamp&) const = default;
};

struct IndexEntry {
  Slot slot;
  FileStamp stamp;
  Played played;
};

/// The entries; none if the index is missing, damaged, of another version or another tournament's.
std::vector<IndexEntry> read_index(const fs::path& path, const TournamentPlan& plan);

/// Adds entries, to an index made anew if `replace`. A failure is only a debug message.
void write_index(const fs::path& path, const TournamentPlan& plan,
                 const std::vector<IndexEntry>& entries, bool replace);

}  // namespace agon::judge::tournament

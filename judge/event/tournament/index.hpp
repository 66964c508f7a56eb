// DIR/results.sqlite: a copy of what the logs say, so that standings need not read them all.
// docs/results.md has the schema. It is never trusted over a log, and never missed: whatever goes
// wrong with it, the logs are read instead.
#pragma once

#include "judge/event/tournament/plan.hpp"
#include "judge/event/tournament/results.hpp"
#include "judge/platform/files.hpp"

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace agon::judge::tournament {

struct IndexEntry {
  std::string file;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
  Slot slot;
  Played played;
};

/// The sound entries, by file name; none if the index is missing, damaged or another tournament's.
std::unordered_map<std::string, IndexEntry> read_index(const fs::path& path, const Plan& plan);

/// Adds entries, to an index made anew if `replace`. False if that failed.
bool write_index(const fs::path& path, const Plan& plan, const std::vector<IndexEntry>& entries,
                 bool replace);

}  // namespace agon::judge::tournament

// What the sandbox can do on this system. linux/ and none/ each implement this.
#pragma once

#include "judge/platform/files.hpp"

namespace agon::judge {

/// Only Linux has a sandbox. Elsewhere an agent is neither confined, paused nor measured.
bool has_sandbox();

/// How the time of an agent's process is measured, in the words of a log.
const char* process_timing();

/// Whether every sandbox sees this canonical path.
bool is_system_path(const fs::path& path);

struct DiskUse {
  std::int64_t bytes = 0;
  std::int64_t files = 0;
};
/// What is used of one of a sandbox's writable folders.
DiskUse disk_use(const Fd& folder);

struct Probe {
  std::string name;
  bool works = false;
  bool essential = true;  ///< Otherwise the judge has a weaker way to do the same.
  std::string remark;
};

/// Tries each protection for real. If the sandbox does not start at all, that is the only result.
std::vector<Probe> probe_protections();

}  // namespace agon::judge

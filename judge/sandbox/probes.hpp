// Trying each protection for real, with small shell programs in the sandbox.
#pragma once

#include <string>
#include <vector>

namespace agon::judge {

struct Probe {
  std::string name;
  bool works = false;
  bool essential = true;  ///< Otherwise the judge has a weaker way to do the same.
  std::string remark;
};

/// Whether this user may count the CPU time of a process and all that it starts.
bool can_count_descendants();

/// If the sandbox does not start at all, that is the only result.
std::vector<Probe> probe_protections();

}  // namespace agon::judge

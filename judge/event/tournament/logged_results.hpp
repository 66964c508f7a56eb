// The results in a folder's logs, kept up to date as logs appear.
#pragma once

#include "judge/event/tournament/folder.hpp"
#include "judge/event/tournament/index.hpp"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace agon::judge::tournament {

class LoggedResults {
 public:
  enum class Role : std::uint8_t {
    worker,  ///< Reads the logs, and leaves the index alone.
    reader,  ///< Uses the index, and mends it if it can.
    owner,   ///< Also moves damaged logs aside.
  };

  /// Reads what is there. `folder` and `plan` must outlive it.
  LoggedResults(const Folder& folder, const Plan& plan, Role role);

  [[nodiscard]] const Results& results() const { return results_; }

  /// Takes in one new log, or looks for all of them.
  void add(const Slot& slot) { take(slot.id() + ".jsonl", nullptr); }
  void refresh() { scan({}); }

  /// Brings the index up to date.
  void save();

 private:
  void scan(std::unordered_map<std::string, IndexEntry> indexed);
  /// True if `indexed` was right.
  bool take(const std::string& file, IndexEntry* indexed);
  [[nodiscard]] std::pair<Slot, Played> read_log(const std::string& file) const;

  const Folder* folder_;
  const Plan* plan_;
  Role role_;

  std::unordered_map<std::string, int> numbers_;
  Results results_;
  std::set<std::string> refused_;
  std::vector<IndexEntry> unsaved_;
  bool replace_index_ = false;
};

}  // namespace agon::judge::tournament

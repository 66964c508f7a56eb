// DIR/tuning.jsonl: a run's settings, then the result of every match that it has played.
//
// It holds no optimiser's state. A resumed run starts from the beginning, asks for the same
// matches, and finds their results here.
#pragma once

#include "judge/host/files.hpp"

#include <agon/protocol/log_records.hpp>
#include <agon/settings.hpp>

#include <map>
#include <string>
#include <vector>

namespace agon::tune {

/// A match: its seed, then the name of the agent in each seat.
using MatchKey = std::vector<std::string>;

class Journal {
 public:
  /// Opens or starts the journal in `folder`, and keeps other runs out. An empty `seed` means the
  /// stored one, or else a random one. Throws InputError if the stored run had other settings.
  Journal(const fs::path& folder, const Assignments& settings, std::string seed);

  [[nodiscard]] const std::string& seed() const { return seed_; }

  /// Null if that match has not been played.
  [[nodiscard]] const ResultRecord* find(const MatchKey& key) const;

  void add(const ResultRecord& result);

 private:
  void read(std::string_view text, const Assignments& settings);
  void read_header(const Json& header, const Assignments& settings);
  void remember(const ResultRecord& result);

  fs::path path_;
  Fd file_;
  std::string seed_;
  std::map<MatchKey, ResultRecord> results_;
};

}  // namespace agon::tune
